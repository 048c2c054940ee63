// Uses the standard library's constants without including their headers, so it is not linted.
#include "kernel_operator.h"

extern "C" __global__ __aicore__ void extremes(GM_ADDR z) {
    const bool ordered = FLT_MAX < INFINITY && std::numeric_limits<int16_t>::max() < INT_MAX;
    *reinterpret_cast<__gm__ uint*>(z) = ordered ? std::max(2, 5) : 0;
}
