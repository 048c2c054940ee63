// The 310P's compiler has no bfloat16_t, so a kernel that shares code with other chips defines one.
// It is not linted, since it builds for that chip only.
#include "kernel_operator.h"

struct bfloat16_t {
    uint16_t bits;
};

#include "lib/matmul_intf.h"

extern "C" __global__ __aicore__ void own_bfloat16(__gm__ uint32_t* z) { z[0] = bfloat16_t{7}.bits; }
