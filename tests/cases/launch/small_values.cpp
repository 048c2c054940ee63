// Half-precision kernels with small results, for the default tolerance. Each input has 4,096 halves.
#include "kernel_operator.h"

using namespace AscendC;

constexpr int kLength = 4096;

/// Loads the input, lets `compute` change it with a second buffer's help, and stores `stored` values.
template <class Compute>
__aicore__ inline void Transform(GM_ADDR x, GM_ADDR y, int stored, Compute compute) {
    GlobalTensor<half> from;
    GlobalTensor<half> to;
    from.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(x));
    to.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(y));
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, sizeof(half) * 2 * kLength);
    const LocalTensor<half> values = buffer.Get<half>();
    DataCopy(values, from, kLength);
    PipeBarrier<PIPE_ALL>();
    compute(values, values[kLength]);
    PipeBarrier<PIPE_ALL>();
    DataCopy(to, values, stored);
}

/// The last `lost` values are zero.
extern "C" __global__ __aicore__ void softmax(GM_ADDR x, GM_ADDR y, float scale, int lost) {
    Transform(x, y, kLength, [=](const LocalTensor<half>& values, const LocalTensor<half>& spare) {
        Exp(values, values, kLength);
        ReduceSum(spare, values, spare[16], kLength);
        PipeBarrier<PIPE_ALL>();
        const float total = spare.GetValue(0);
        Muls(values, values, static_cast<half>(scale / total), kLength);
        if (lost > 0) Duplicate(values[kLength - lost], static_cast<half>(0), lost);
    });
}

extern "C" __global__ __aicore__ void tanh_by_exp(GM_ADDR x, GM_ADDR y) {
    Transform(x, y, kLength, [](const LocalTensor<half>& values, const LocalTensor<half>& spare) {
        Add(values, values, values, kLength);
        Exp(values, values, kLength);
        Adds(spare, values, static_cast<half>(1), kLength);
        Adds(values, values, static_cast<half>(-1), kLength);
        Div(values, values, spare, kLength);
    });
}

/// Of 16 rows of 256.
extern "C" __global__ __aicore__ void column_sums(GM_ADDR x, GM_ADDR y) {
    Transform(x, y, 256, [](const LocalTensor<half>& values, const LocalTensor<half>& /*spare*/) {
        for (int first = 256; first < kLength; first += 256) Add(values, values, values[first], 256);
    });
}
