// Prints the tiling data, and writes only the first element of `joint`. It needs generated code, so it is not linted.
#include "kernel_operator.h"

template <bool ON>
__global__ __aicore__ void toolkit(GM_ADDR x, GM_ADDR axes, GM_ADDR joint, GM_ADDR workspace, GM_ADDR tiling) {
    GET_TILING_DATA(plan, tiling);
    AscendC::printf("template %d: %d %d %d %d %d %d\n", ON, plan.first.small, static_cast<int>(plan.first.large),
                    plan.flag, plan.list[2], plan.second.small, plan.last);
    AscendC::GlobalTensor<float> out;
    out.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(joint));
    out.SetValue(0, 1);
    AscendC::DataCacheCleanAndInvalid<float, AscendC::CacheLine::SINGLE_CACHE_LINE>(out);
}

extern "C" __global__ __aicore__ void toolkit(GM_ADDR, GM_ADDR, GM_ADDR, GM_ADDR, GM_ADDR) {}
