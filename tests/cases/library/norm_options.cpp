// What the vendor's static checks refuse in a norm. This file is not linted.
#include "kernel_operator.h"

using namespace AscendC;

constexpr NormalizeConfig kOnlyOutput{ReducePattern::AR, -1, false, false, true};

extern "C" __global__ __aicore__ void refused(int32_t never) {
    const LocalTensor<float> x;
    const LocalTensor<half> coarse;
    if (never == 0) return;
    LayerNorm(x, x, x, x, coarse, coarse, 0.5F, {1, 8, 8}, {});                         // @gamma
    Normalize<float, float, false, kOnlyOutput>(x, x, x, x, x, x, x, 0.5F, {1, 8, 8});  // @only_output
}
