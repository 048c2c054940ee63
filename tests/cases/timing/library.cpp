// One library call on a tile that takes one instruction for each step.
#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void one_call(uint32_t which) {
    constexpr uint32_t kRows = 16, kColumns = 64, kCount = kRows * kColumns;
    const LocalTensor<float> x(TPosition::VECCALC, 0, kCount), y(TPosition::VECCALC, 8192, kCount);
    const LocalTensor<uint8_t> scratch(TPosition::VECCALC, 16384, 65536);
    Duplicate(x, 1.0F, kCount);
    if (which == 0) SoftMax(y, x, scratch, SoftMaxTiling(), {kRows, kColumns, kRows, kColumns});
    if (which == 1) Tanh(y, x, scratch, kCount);
    if (which == 2) Erf(y, x, scratch, kCount);
}
