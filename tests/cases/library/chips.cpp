// Calls that the manual gives to some chips only. Built for each chip, so it has few.
#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void listed(GM_ADDR x, GM_ADDR z) {
    GlobalTensor<float> from, to;
    from.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x));
    to.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(z));
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 128 * sizeof(float));
    const LocalTensor<float> a = buffer.Get<float>(), b = a[64];
    DataCopy(a, from, 64);
    PipeBarrier<PIPE_ALL>();
    Exp<float, 0>(b, a, 64);  // @exp
    Log(a, b, 64);            // @log
    Sigmoid(b, a, 64);        // @sigmoid
    PipeBarrier<PIPE_ALL>();
    DataCopy(to, b, 64);
}

extern "C" __global__ __aicore__ void short_column() {
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 128 * sizeof(float));
    const LocalTensor<float> a = buffer.Get<float>();
    const uint32_t to[] = {3, 8}, from[] = {3, 1};
    Duplicate(a, 1.0F, 8);
    Broadcast<float, 2, 1>(a[64], a, to, from);  // @column
}
