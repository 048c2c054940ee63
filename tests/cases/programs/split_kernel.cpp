// The kernel of a project whose main() is in split_main.cpp.
#include "kernel_operator.h"
#include "split_shape.h"

extern "C" __global__ __mix__(1, 1) void describe(GM_ADDR data, uint32_t index, Shape shape) {
    const char* core = g_coreType == AscendC::AIC ? "cube" : "vector";
    AscendC::printf("%s: %d %d, key %d\n", core, ((__gm__ int32_t*)data)[index], shape.columns, TILING_KEY_IS(7));
}
