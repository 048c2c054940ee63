// The sum of all elements of x, over many cores. Each core leaves its own sum in the workspace; after SyncAll the first
// core adds those up. Unlike atomic adds, this gives the same rounding on every run.
#include "kernel_operator.h"

using namespace AscendC;

namespace {

constexpr uint32_t kTile = 4096;
/// Each core's sum has a 32-byte block of its own.
constexpr uint32_t kSlot = 8;

class TotalKernel {
public:
    __aicore__ inline void Init(TPipe& pipe, GM_ADDR x, GM_ADDR total, GM_ADDR workspace) {
        x_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x));
        total_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(total));
        sums_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(workspace));
        pipe.InitBuffer(inQueue_, 2, kTile * sizeof(float));
        pipe.InitBuffer(outQueue_, 1, kSlot * sizeof(float));
        pipe.InitBuffer(lanes_, kTile * sizeof(float));
        pipe.InitBuffer(work_, kTile * sizeof(float));
    }

    __aicore__ inline void Process(uint32_t length) {
        Clear();
        for (uint32_t start = GetBlockIdx() * kTile; start < length; start += GetBlockNum() * kTile) {
            Accumulate(x_[start], length - start < kTile ? length - start : kTile);
        }
        StoreSum(sums_[GetBlockIdx() * kSlot], kSlot);
        SyncAll();
        if (GetBlockIdx() != 0) return;
        Clear();
        Accumulate(sums_, GetBlockNum() * kSlot);
        StoreSum(total_, 1);
    }

private:
    __aicore__ inline void Clear() { Duplicate(lanes_.Get<float>(), 0.0F, kTile); }

    __aicore__ inline void Accumulate(const GlobalTensor<float>& from, uint32_t count) {
        LocalTensor<float> tile = inQueue_.AllocTensor<float>();
        DataCopyPad(tile, from, Bytes(count), DataCopyPadExtParams<float>());
        inQueue_.EnQue(tile);
        tile = inQueue_.DeQue<float>();
        Add(lanes_.Get<float>(), lanes_.Get<float>(), tile, count);
        inQueue_.FreeTensor(tile);
    }

    /// The sum, then zeros.
    __aicore__ inline void StoreSum(const GlobalTensor<float>& to, uint32_t count) {
        LocalTensor<float> sum = outQueue_.AllocTensor<float>();
        Duplicate(sum, 0.0F, kSlot);
        ReduceSum(sum, lanes_.Get<float>(), work_.Get<float>(), kTile);
        outQueue_.EnQue(sum);
        sum = outQueue_.DeQue<float>();
        DataCopyPad(to, sum, Bytes(count));
        outQueue_.FreeTensor(sum);
    }

    __aicore__ static inline DataCopyExtParams Bytes(uint32_t count) {
        return {1, static_cast<uint32_t>(count * sizeof(float)), 0, 0, 0};
    }

    GlobalTensor<float> x_, total_, sums_;
    TQue<TPosition::VECIN, 1> inQueue_;
    TQue<TPosition::VECOUT, 1> outQueue_;
    TBuf<TPosition::VECCALC> lanes_, work_;
};

}  // namespace

extern "C" __global__ __aicore__ void total(GM_ADDR x, GM_ADDR sum, GM_ADDR workspace, uint32_t length) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIV_1_0);
    TPipe pipe;
    TotalKernel kernel;
    kernel.Init(pipe, x, sum, workspace);
    kernel.Process(length);
}
