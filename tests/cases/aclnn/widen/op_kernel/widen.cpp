// Converts 64 floats of 8 or 4 bits to float, and copies their bytes. It needs DTYPE_X, so it is not linted.
#include "kernel_operator.h"

using namespace AscendC;

template <typename T>
__aicore__ inline void Widen(GM_ADDR x, GM_ADDR values, GM_ADDR same) {
    constexpr bool kPairs = IsSameType<T, fp4x2_e2m1_t>::value;
    GlobalTensor<uint8_t> in, copy;
    GlobalTensor<float> out;
    in.SetGlobalBuffer(x);
    copy.SetGlobalBuffer(same);
    out.SetGlobalBuffer((__gm__ float*)values);
    const LocalTensor<uint8_t> bytes(TPosition::VECCALC, 0, 64);
    const LocalTensor<bfloat16_t> between(TPosition::VECCALC, 256, 64);
    const LocalTensor<float> wide(TPosition::VECCALC, 512, 64);
    DataCopy(bytes, in, kPairs ? 32 : 64);
    PipeBarrier<PIPE_ALL>();
    if constexpr (kPairs) {
        Cast(between, bytes.ReinterpretCast<T>(), RoundMode::CAST_NONE, 64);
        Cast(wide, between, RoundMode::CAST_NONE, 64);
    } else {
        Cast(wide, bytes.ReinterpretCast<T>(), RoundMode::CAST_NONE, 64);
    }
    PipeBarrier<PIPE_ALL>();
    DataCopy(out, wide, 64);
    DataCopy(copy, bytes, kPairs ? 32 : 64);
}

extern "C" __global__ __aicore__ void widen(GM_ADDR x, GM_ADDR values, GM_ADDR same, GM_ADDR workspace,
                                            GM_ADDR tiling) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
    Widen<DTYPE_X>(x, values, same);
}
