// The softmax of each row of a matrix, through the high-level API. Rows may have any length: DataCopyPad pads them to
// whole blocks in UB, and SoftMax is told how many columns are real.
#include "kernel_operator.h"

#ifndef DTYPE_X
#define DTYPE_X half
#endif

using namespace AscendC;

struct SoftmaxTiling {
    uint32_t rows;
    uint32_t columns;
    uint32_t rowsPerTile;
    /// With less, SoftMax works in smaller pieces and takes longer.
    uint32_t scratchBytes;
};

template <typename T>
class SoftmaxKernel {
public:
    __aicore__ inline void Init(TPipe& pipe, GM_ADDR x, GM_ADDR y, const SoftmaxTiling& tiling) {
        tiling_ = tiling;
        pitch_ = AlignUp(tiling.columns, ONE_BLK_SIZE / sizeof(T));
        x_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(x), uint64_t{tiling.rows} * tiling.columns);
        y_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(y), uint64_t{tiling.rows} * tiling.columns);
        pipe.InitBuffer(xQueue_, 2, tiling.rowsPerTile * pitch_ * sizeof(T));
        pipe.InitBuffer(yQueue_, 2, tiling.rowsPerTile * pitch_ * sizeof(T));
        pipe.InitBuffer(scratch_, tiling.scratchBytes);
    }

    /// The cores take the tiles in turn.
    __aicore__ inline void Process() {
        const int64_t tile = tiling_.rowsPerTile;
        for (int64_t row = GetBlockIdx() * tile; row < tiling_.rows; row += GetBlockNum() * tile) {
            const auto rows = static_cast<uint16_t>(tiling_.rows - row < tile ? tiling_.rows - row : tile);
            const DataCopyExtParams shape(rows, tiling_.columns * sizeof(T), 0, 0, 0);
            CopyIn(row, shape);
            Compute(rows);
            CopyOut(row, shape);
        }
    }

private:
    __aicore__ inline void CopyIn(int64_t row, const DataCopyExtParams& shape) {
        LocalTensor<T> x = xQueue_.AllocTensor<T>();
        DataCopyPad(x, x_[row * tiling_.columns], shape, {});
        xQueue_.EnQue(x);
    }

    __aicore__ inline void Compute(uint32_t rows) {
        LocalTensor<T> x = xQueue_.DeQue<T>();
        LocalTensor<T> y = yQueue_.AllocTensor<T>();
        const SoftMaxShapeInfo shape{rows, pitch_, rows, tiling_.columns};
        SoftMax(y, x, scratch_.Get<uint8_t>(), SoftMaxTiling(), shape);
        yQueue_.EnQue(y);
        xQueue_.FreeTensor(x);
    }

    __aicore__ inline void CopyOut(int64_t row, const DataCopyExtParams& shape) {
        LocalTensor<T> y = yQueue_.DeQue<T>();
        DataCopyPad(y_[row * tiling_.columns], y, shape);
        yQueue_.FreeTensor(y);
    }

    GlobalTensor<T> x_, y_;
    TQue<TPosition::VECIN, 1> xQueue_;
    TQue<TPosition::VECOUT, 1> yQueue_;
    TBuf<TPosition::VECCALC> scratch_;
    SoftmaxTiling tiling_ = {};
    uint32_t pitch_ = 0;
};

extern "C" __global__ __aicore__ void softmax_custom(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
    REGISTER_TILING_DEFAULT(SoftmaxTiling);
    GET_TILING_DATA(tilingData, tiling);
    TPipe pipe;
    SoftmaxKernel<DTYPE_X> kernel;
    kernel.Init(pipe, x, y, tilingData);
    kernel.Process();
}
