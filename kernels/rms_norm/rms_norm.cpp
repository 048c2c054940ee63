// RMS normalisation of each row, y = x / sqrt(mean(x^2) + epsilon) * gamma, of halves by way of floats. Mean and
// Broadcast find their scratch space in the UB that InitBuffer leaves free. A row must take a multiple of 32 bytes.
#include "kernel_operator.h"

using namespace AscendC;

struct NormTiling {
    uint32_t rows;
    uint32_t columns;
    uint32_t rowsPerTile;
    float epsilon;
};

class RmsNormKernel {
public:
    __aicore__ inline void Init(TPipe& pipe, GM_ADDR x, GM_ADDR gamma, GM_ADDR y, const NormTiling& tiling) {
        tiling_ = tiling;
        x_.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(x), uint64_t{tiling.rows} * tiling.columns);
        gamma_.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(gamma), tiling.columns);
        y_.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(y), uint64_t{tiling.rows} * tiling.columns);
        const uint32_t rowBytes = tiling.columns * sizeof(half);
        pipe.InitBuffer(gammaQueue_, 1, rowBytes);
        pipe.InitBuffer(xQueue_, 2, tiling.rowsPerTile * rowBytes);
        pipe.InitBuffer(yQueue_, 2, tiling.rowsPerTile * rowBytes);
        pipe.InitBuffer(wide_, 2 * tiling.rowsPerTile * rowBytes);
        pipe.InitBuffer(terms_, 2 * tiling.rowsPerTile * rowBytes);
        pipe.InitBuffer(roots_, tiling.rowsPerTile * sizeof(float));
    }

    /// The cores take the tiles in turn, and each keeps gamma throughout.
    __aicore__ inline void Process() {
        LocalTensor<half> gamma = Load(gammaQueue_, gamma_, 1);
        const int64_t tile = tiling_.rowsPerTile;
        for (int64_t row = GetBlockIdx() * tile; row < tiling_.rows; row += GetBlockNum() * tile) {
            const auto rows = static_cast<uint32_t>(tiling_.rows - row < tile ? tiling_.rows - row : tile);
            LocalTensor<half> x = Load(xQueue_, x_[row * tiling_.columns], rows);
            Compute(x, gamma, rows);
            xQueue_.FreeTensor(x);
            CopyOut(row, rows);
        }
        gammaQueue_.FreeTensor(gamma);
    }

private:
    using InputQueue = TQue<TPosition::VECIN, 1>;

    __aicore__ inline LocalTensor<half> Load(InputQueue& queue, const GlobalTensor<half>& from, uint32_t rows) const {
        LocalTensor<half> tensor = queue.AllocTensor<half>();
        DataCopy(tensor, from, rows * tiling_.columns);
        queue.EnQue(tensor);
        return queue.DeQue<half>();
    }

    __aicore__ inline void Compute(const LocalTensor<half>& x, const LocalTensor<half>& gamma, uint32_t rows) {
        const uint32_t columns = tiling_.columns;
        const auto count = static_cast<int32_t>(rows * columns);
        const LocalTensor<float> wide = wide_.Get<float>();
        const LocalTensor<float> terms = terms_.Get<float>();
        const LocalTensor<float> roots = roots_.Get<float>();
        Cast(wide, x, RoundMode::CAST_NONE, count);
        Mul(terms, wide, wide, count);
        Mean(roots, terms, {rows, columns, columns});
        Adds(roots, roots, tiling_.epsilon, static_cast<int32_t>(rows));
        Sqrt(roots, roots, static_cast<int32_t>(rows));

        const uint32_t matrix[] = {rows, columns};
        const uint32_t column[] = {rows, 1};
        const uint32_t row[] = {1, columns};
        Broadcast<float, 2, 1>(terms, roots, matrix, column);
        Div(wide, wide, terms, count);
        const LocalTensor<half> scales = terms.ReinterpretCast<half>();
        Broadcast<half, 2, 0>(scales, gamma, matrix, row);
        LocalTensor<half> y = yQueue_.AllocTensor<half>();
        Cast(y, wide, RoundMode::CAST_NONE, count);
        Mul(y, y, scales, count);
        yQueue_.EnQue(y);
    }

    __aicore__ inline void CopyOut(int64_t row, uint32_t rows) {
        LocalTensor<half> y = yQueue_.DeQue<half>();
        DataCopy(y_[row * tiling_.columns], y, rows * tiling_.columns);
        yQueue_.FreeTensor(y);
    }

    GlobalTensor<half> x_, gamma_, y_;
    InputQueue xQueue_, gammaQueue_;
    TQue<TPosition::VECOUT, 1> yQueue_;
    TBuf<TPosition::VECCALC> wide_, terms_, roots_;
    NormTiling tiling_ = {};
};

extern "C" __global__ __aicore__ void rms_norm_custom(GM_ADDR x, GM_ADDR gamma, GM_ADDR y, GM_ADDR workspace,
                                                      GM_ADDR tiling) {
    REGISTER_TILING_DEFAULT(NormTiling);
    GET_TILING_DATA(tilingData, tiling);
    TPipe pipe;
    RmsNormKernel kernel;
    kernel.Init(pipe, x, gamma, y, tilingData);
    kernel.Process();
}
