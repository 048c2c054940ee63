// Small kernels for the tests of the Python package. not linted: some are faulty on purpose.
#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void scale(__gm__ float* x, __gm__ float* y, float factor, uint32_t count) {
    GlobalTensor<float> input, output;
    input.SetGlobalBuffer(x);
    output.SetGlobalBuffer(y);
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, count * sizeof(float));
    LocalTensor<float> tile = buffer.Get<float>();
    DataCopy(tile, input, count);
    PipeBarrier<PIPE_ALL>();
    Muls(tile, tile, factor, count);
    PipeBarrier<PIPE_ALL>();
    DataCopy(output, tile, count);
}

extern "C" __global__ __aicore__ void widen(GM_ADDR x, GM_ADDR y) {
    GlobalTensor<bfloat16_t> input;
    GlobalTensor<float> output;
    input.SetGlobalBuffer(reinterpret_cast<__gm__ bfloat16_t*>(x));
    output.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y));
    TPipe pipe;
    TBuf<TPosition::VECCALC> narrow, wide;
    pipe.InitBuffer(narrow, 16 * sizeof(bfloat16_t));
    pipe.InitBuffer(wide, 16 * sizeof(float));
    DataCopy(narrow.Get<bfloat16_t>(), input, 16);
    PipeBarrier<PIPE_ALL>();
    Cast(wide.Get<float>(), narrow.Get<bfloat16_t>(), RoundMode::CAST_NONE, 16);
    PipeBarrier<PIPE_ALL>();
    DataCopy(output, wide.Get<float>(), 16);
}

enum Mode : int32_t { kPrint, kCrash, kSpin, kLeaveAtomicsOn };

extern "C" __global__ __aicore__ void misbehave(int32_t mode, uint64_t address) {
    if (mode == kPrint) printf("hello from block %d\n", GetBlockIdx());
    if (mode == kCrash) *reinterpret_cast<volatile int32_t*>(address) = 1;  // @crash
    for (volatile int32_t spins = mode; spins == kSpin;) {
    }
    if (mode == kLeaveAtomicsOn) SetAtomicAdd<float>();
}
