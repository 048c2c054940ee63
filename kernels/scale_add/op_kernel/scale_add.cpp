// z = alpha * x + y for any length. The last core's share and each core's last tile may be short, and DataCopyPad
// moves exactly their bytes. ScaleAddTiling and DTYPE_X come from op_host/.
#include "kernel_operator.h"

using namespace AscendC;

constexpr int32_t kBufferCount = 2;

template <typename T>
class ScaleAddKernel {
public:
    __aicore__ inline void Init(TPipe& pipe, GM_ADDR x, GM_ADDR y, GM_ADDR z, const ScaleAddTiling& tiling) {
        const uint64_t start = tiling.coreLength * GetBlockIdx();
        share_ = Smaller(tiling.coreLength, tiling.totalLength - start);
        tileLength_ = tiling.tileLength;
        alpha_ = static_cast<T>(tiling.alpha);

        x_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(x) + start, share_);
        y_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(y) + start, share_);
        z_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(z) + start, share_);
        pipe.InitBuffer(xQueue_, kBufferCount, tileLength_ * sizeof(T));
        pipe.InitBuffer(yQueue_, kBufferCount, tileLength_ * sizeof(T));
        pipe.InitBuffer(zQueue_, kBufferCount, tileLength_ * sizeof(T));
    }

    __aicore__ inline void Process() {
        for (uint64_t offset = 0; offset < share_; offset += tileLength_) {
            const auto length = static_cast<int32_t>(Smaller(tileLength_, share_ - offset));
            CopyIn(offset, length);
            Compute(length);
            CopyOut(offset, length);
        }
    }

private:
    __aicore__ static inline uint64_t Smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }
    __aicore__ static inline DataCopyExtParams OneBurst(int32_t length) {
        return {1, static_cast<uint32_t>(length * sizeof(T)), 0, 0, 0};
    }

    __aicore__ inline void CopyIn(uint64_t offset, int32_t length) {
        const DataCopyPadExtParams<T> noPadding{false, 0, 0, 0};
        LocalTensor<T> x = xQueue_.AllocTensor<T>();
        LocalTensor<T> y = yQueue_.AllocTensor<T>();
        DataCopyPad(x, x_[offset], OneBurst(length), noPadding);
        DataCopyPad(y, y_[offset], OneBurst(length), noPadding);
        xQueue_.EnQue(x);
        yQueue_.EnQue(y);
    }

    __aicore__ inline void Compute(int32_t length) {
        LocalTensor<T> x = xQueue_.DeQue<T>();
        LocalTensor<T> y = yQueue_.DeQue<T>();
        LocalTensor<T> z = zQueue_.AllocTensor<T>();
        Muls(z, x, alpha_, length);
        Add(z, z, y, length);
        zQueue_.EnQue(z);
        xQueue_.FreeTensor(x);
        yQueue_.FreeTensor(y);
    }

    __aicore__ inline void CopyOut(uint64_t offset, int32_t length) {
        LocalTensor<T> z = zQueue_.DeQue<T>();
        DataCopyPad(z_[offset], z, OneBurst(length));
        zQueue_.FreeTensor(z);
    }

    GlobalTensor<T> x_, y_, z_;
    TQue<TPosition::VECIN, 1> xQueue_, yQueue_;
    TQue<TPosition::VECOUT, 1> zQueue_;
    uint64_t share_ = 0;
    uint32_t tileLength_ = 0;
    T alpha_;
};

extern "C" __global__ __aicore__ void scale_add(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR workspace, GM_ADDR tiling) {
    GET_TILING_DATA(tilingData, tiling);
    TPipe pipe;
    ScaleAddKernel<DTYPE_X> kernel;
    kernel.Init(pipe, x, y, z, tilingData);
    kernel.Process();
}
