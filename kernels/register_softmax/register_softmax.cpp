// The softmax of each row on the Ascend 950, in one vector function. The maximum and the sum stay in registers.
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kLanes = GetVecLen() / sizeof(float);
constexpr auto kKeep = Reg::MaskMergeMode::MERGING;

__simd_vf__ inline void SoftmaxRow(__ubuf__ float* y, __ubuf__ float* x, uint32_t width, uint16_t turns) {
    Reg::MaskReg all = Reg::CreateMask<float>();
    Reg::RegTensor<float> value, largest, sum;

    Reg::Duplicate(largest, -__builtin_inff());
    uint32_t left = width;
    for (uint16_t turn = 0; turn < turns; ++turn) {
        Reg::MaskReg live = Reg::UpdateMask<float>(left);
        Reg::LoadAlign(value, x + turn * kLanes);
        Reg::Max<float, kKeep>(largest, largest, value, live);
    }
    Reg::Reduce<Reg::ReduceType::MAX>(value, largest, all);
    Reg::Duplicate(largest, value, all);

    Reg::Duplicate(sum, 0.0f);
    left = width;
    for (uint16_t turn = 0; turn < turns; ++turn) {
        Reg::MaskReg live = Reg::UpdateMask<float>(left);
        Reg::LoadAlign(value, x + turn * kLanes);
        Reg::ExpSub(value, value, largest, live);
        Reg::StoreAlign(y + turn * kLanes, value, live);
        // The lanes beyond the row are zero here.
        Reg::Add(sum, sum, value, all);
    }
    Reg::Reduce<Reg::ReduceType::SUM>(value, sum, all);
    Reg::Duplicate(sum, value, all);

    Reg::LocalMemBar<Reg::MemType::VEC_STORE, Reg::MemType::VEC_LOAD>();
    left = width;
    for (uint16_t turn = 0; turn < turns; ++turn) {
        Reg::MaskReg live = Reg::UpdateMask<float>(left);
        Reg::LoadAlign(value, y + turn * kLanes);
        Reg::Div(value, value, sum, live);
        Reg::StoreAlign(y + turn * kLanes, value, live);
    }
}

// Each core takes `rows` rows. Their width is a multiple of 8.
extern "C" __global__ __vector__ void register_softmax(GM_ADDR x, GM_ADDR y, uint32_t rows, uint32_t width) {
    const int64_t first = GetBlockIdx() * rows * width;
    GlobalTensor<float> xAll, yAll;
    xAll.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x) + first, rows * width);
    yAll.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y) + first, rows * width);

    TPipe pipe;
    TQue<TPosition::VECIN, 1> xQueue;
    TQue<TPosition::VECOUT, 1> yQueue;
    pipe.InitBuffer(xQueue, 2, width * sizeof(float));
    pipe.InitBuffer(yQueue, 2, width * sizeof(float));

    for (uint32_t row = 0; row < rows; ++row) {
        LocalTensor<float> xRow = xQueue.AllocTensor<float>();
        DataCopy(xRow, xAll[row * width], width);
        xQueue.EnQue(xRow);

        xRow = xQueue.DeQue<float>();
        LocalTensor<float> yRow = yQueue.AllocTensor<float>();
        SoftmaxRow((__ubuf__ float*)yRow.GetPhyAddr(), (__ubuf__ float*)xRow.GetPhyAddr(), width,
                   static_cast<uint16_t>((width + kLanes - 1) / kLanes));
        yQueue.EnQue(yRow);
        xQueue.FreeTensor(xRow);

        yRow = yQueue.DeQue<float>();
        DataCopy(yAll[row * width], yRow, width);
        yQueue.FreeTensor(yRow);
    }
}
