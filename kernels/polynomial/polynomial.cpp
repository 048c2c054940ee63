// y = 1 + x + x^2/2 + x^3/6 + x^4/24, by Horner's rule. A tile's arithmetic takes about as long as its load, which is
// where a second buffer gains most. The tile size does not depend on BUFFER_NUM.
#include "kernel_operator.h"

#ifndef BUFFER_NUM
#define BUFFER_NUM 2
#endif

using namespace AscendC;

/// The length must be a multiple of 8, which is one 32-byte block. The cores take the tiles in turn.
class PolynomialKernel {
public:
    __aicore__ inline void Init(TPipe& pipe, GM_ADDR x, GM_ADDR y, int64_t length, int32_t tileLength) {
        length_ = length;
        tileLength_ = tileLength;
        x_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x), length);
        y_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y), length);
        pipe.InitBuffer(xQueue_, BUFFER_NUM, tileLength * sizeof(float));
        pipe.InitBuffer(yQueue_, BUFFER_NUM, tileLength * sizeof(float));
    }

    __aicore__ inline void Process() {
        for (int64_t start = GetBlockIdx() * tileLength_; start < length_; start += GetBlockNum() * tileLength_) {
            const int32_t count = length_ - start < tileLength_ ? static_cast<int32_t>(length_ - start) : tileLength_;
            CopyIn(start, count);
            Compute(count);
            CopyOut(start, count);
        }
    }

private:
    __aicore__ inline void CopyIn(int64_t start, int32_t count) {
        LocalTensor<float> x = xQueue_.AllocTensor<float>();
        DataCopy(x, x_[start], count);
        xQueue_.EnQue(x);
    }

    __aicore__ inline void Compute(int32_t count) {
        constexpr float kCoefficients[] = {1.0F / 6, 1.0F / 2, 1.0F};
        LocalTensor<float> x = xQueue_.DeQue<float>();
        LocalTensor<float> y = yQueue_.AllocTensor<float>();
        Muls(y, x, 1.0F / 24, count);
        for (const float coefficient : kCoefficients) {
            PipeBarrier<PIPE_V>();
            Adds(y, y, coefficient, count);
            PipeBarrier<PIPE_V>();
            Mul(y, y, x, count);
        }
        PipeBarrier<PIPE_V>();
        Adds(y, y, 1.0F, count);
        yQueue_.EnQue(y);
        xQueue_.FreeTensor(x);
    }

    __aicore__ inline void CopyOut(int64_t start, int32_t count) {
        LocalTensor<float> y = yQueue_.DeQue<float>();
        DataCopy(y_[start], y, count);
        yQueue_.FreeTensor(y);
    }

    GlobalTensor<float> x_, y_;
    TQue<TPosition::VECIN, BUFFER_NUM> xQueue_;
    TQue<TPosition::VECOUT, BUFFER_NUM> yQueue_;
    int64_t length_ = 0;
    int32_t tileLength_ = 0;
};

extern "C" __global__ __aicore__ void polynomial(GM_ADDR x, GM_ADDR y, int64_t length, int32_t tileLength) {
    TPipe pipe;
    PolynomialKernel kernel;
    kernel.Init(pipe, x, y, length, tileLength);
    kernel.Process();
}
