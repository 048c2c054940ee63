// z = x + y in the three stages of an Ascend C vector kernel. Each core's share is cut into tileNum tiles, whose size
// does not depend on BUFFER_NUM. As in most first kernels, a length that does not divide evenly loses its remainder.
#include "kernel_operator.h"

#ifndef BUFFER_NUM
#define BUFFER_NUM 2
#endif
#ifndef DTYPE_X
#define DTYPE_X half
#endif

using namespace AscendC;

struct AddTiling {
    uint32_t totalLength;
    uint32_t tileNum;
};

template <typename T>
class AddKernel {
public:
    __aicore__ inline void Init(TPipe& pipe, GM_ADDR x, GM_ADDR y, GM_ADDR z, const AddTiling& tiling) {
        const int64_t share = tiling.totalLength / GetBlockNum();
        const int64_t start = share * GetBlockIdx();
        tiles_ = tiling.tileNum;
        length_ = static_cast<int32_t>(share / tiles_);

        x_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(x) + start, share);
        y_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(y) + start, share);
        z_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(z) + start, share);
        pipe.InitBuffer(xQueue_, BUFFER_NUM, length_ * sizeof(T));
        pipe.InitBuffer(yQueue_, BUFFER_NUM, length_ * sizeof(T));
        pipe.InitBuffer(zQueue_, BUFFER_NUM, length_ * sizeof(T));
    }

    __aicore__ inline void Process() {
        for (int64_t tile = 0; tile < tiles_; ++tile) {
            CopyIn(tile);
            Compute();
            CopyOut(tile);
        }
    }

private:
    __aicore__ inline void CopyIn(int64_t tile) {
        LocalTensor<T> x = xQueue_.AllocTensor<T>();
        LocalTensor<T> y = yQueue_.AllocTensor<T>();
        DataCopy(x, x_[tile * length_], length_);
        DataCopy(y, y_[tile * length_], length_);
        xQueue_.EnQue(x);
        yQueue_.EnQue(y);
    }

    __aicore__ inline void Compute() {
        LocalTensor<T> x = xQueue_.DeQue<T>();
        LocalTensor<T> y = yQueue_.DeQue<T>();
        LocalTensor<T> z = zQueue_.AllocTensor<T>();
        Add(z, x, y, length_);
        zQueue_.EnQue(z);
        xQueue_.FreeTensor(x);
        yQueue_.FreeTensor(y);
    }

    __aicore__ inline void CopyOut(int64_t tile) {
        LocalTensor<T> z = zQueue_.DeQue<T>();
        DataCopy(z_[tile * length_], z, length_);
        zQueue_.FreeTensor(z);
    }

    GlobalTensor<T> x_, y_, z_;
    TQue<TPosition::VECIN, BUFFER_NUM> xQueue_, yQueue_;
    TQue<TPosition::VECOUT, BUFFER_NUM> zQueue_;
    int64_t tiles_ = 0;
    int32_t length_ = 0;
};

extern "C" __global__ __aicore__ void add_custom(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR workspace, GM_ADDR tiling) {
    REGISTER_TILING_DEFAULT(AddTiling);
    GET_TILING_DATA(tilingData, tiling);
    TPipe pipe;
    AddKernel<DTYPE_X> kernel;
    kernel.Init(pipe, x, y, z, tilingData);
    kernel.Process();
}
