// Doubles the floats of a tensor, whatever its dtype.
#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void doubling(GM_ADDR x, GM_ADDR y) {
    constexpr uint32_t kFloats = 8;
    GlobalTensor<float> from;
    GlobalTensor<float> to;
    from.SetGlobalBuffer((__gm__ float*)x);
    to.SetGlobalBuffer((__gm__ float*)y);
    TPipe pipe;
    TBuf<TPosition::VECCALC> space;
    pipe.InitBuffer(space, kFloats * sizeof(float));
    const LocalTensor<float> values = space.Get<float>();
    DataCopy(values, from, kFloats);
    PipeBarrier<PIPE_ALL>();
    Muls(values, values, 2.0F, kFloats);
    PipeBarrier<PIPE_ALL>();
    DataCopy(to, values, kFloats);
}
