// z = x + y on the Ascend 950, with the sum in registers. A tile may end part of the way through a register.
#include "kernel_operator.h"

#ifndef BUFFER_NUM
#define BUFFER_NUM 2
#endif

using namespace AscendC;

constexpr uint32_t kLanes = GetVecLen() / sizeof(float);

__simd_vf__ inline void AddTile(__ubuf__ float* z, __ubuf__ float* x, __ubuf__ float* y, uint32_t left,
                                uint16_t turns) {
    Reg::RegTensor<float> a, b, sum;
    for (uint16_t turn = 0; turn < turns; ++turn) {
        Reg::MaskReg live = Reg::UpdateMask<float>(left);
        Reg::LoadAlign(a, x + turn * kLanes);
        Reg::LoadAlign(b, y + turn * kLanes);
        Reg::Add(sum, a, b, live);
        Reg::StoreAlign(z + turn * kLanes, sum, live);
    }
}

__aicore__ inline __ubuf__ float* Start(const LocalTensor<float>& tensor) {
    return (__ubuf__ float*)tensor.GetPhyAddr();
}

// Each core takes `share` elements, in tiles of `tile`. Both are multiples of 8.
extern "C" __global__ __vector__ void register_add(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t share, uint32_t tile) {
    const int64_t first = GetBlockIdx() * share;
    GlobalTensor<float> xAll, yAll, zAll;
    xAll.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x) + first, share);
    yAll.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y) + first, share);
    zAll.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(z) + first, share);

    TPipe pipe;
    TQue<TPosition::VECIN, BUFFER_NUM> xQueue, yQueue;
    TQue<TPosition::VECOUT, BUFFER_NUM> zQueue;
    pipe.InitBuffer(xQueue, BUFFER_NUM, tile * sizeof(float));
    pipe.InitBuffer(yQueue, BUFFER_NUM, tile * sizeof(float));
    pipe.InitBuffer(zQueue, BUFFER_NUM, tile * sizeof(float));

    for (uint32_t at = 0; at < share; at += tile) {
        const uint32_t count = share - at < tile ? share - at : tile;
        LocalTensor<float> xTile = xQueue.AllocTensor<float>();
        LocalTensor<float> yTile = yQueue.AllocTensor<float>();
        DataCopy(xTile, xAll[at], count);
        DataCopy(yTile, yAll[at], count);
        xQueue.EnQue(xTile);
        yQueue.EnQue(yTile);

        xTile = xQueue.DeQue<float>();
        yTile = yQueue.DeQue<float>();
        LocalTensor<float> zTile = zQueue.AllocTensor<float>();
        asc_vf_call<AddTile>(Start(zTile), Start(xTile), Start(yTile), count,
                             static_cast<uint16_t>((count + kLanes - 1) / kLanes));
        zQueue.EnQue(zTile);
        xQueue.FreeTensor(xTile);
        yQueue.FreeTensor(yTile);

        zTile = zQueue.DeQue<float>();
        DataCopy(zAll[at], zTile, count);
        zQueue.FreeTensor(zTile);
    }
}
