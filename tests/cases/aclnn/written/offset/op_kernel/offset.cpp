#include "../../scale/op_kernel/plan.h"
#include "kernel_operator.h"

extern "C" __global__ __aicore__ void offset(GM_ADDR x, GM_ADDR shift, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
    REGISTER_TILING_DEFAULT(ElementPlan);
    GET_TILING_DATA(plan, tiling);
    for (uint32_t i = 0; i < plan.count; ++i)
        reinterpret_cast<__gm__ float*>(y)[i] =
            reinterpret_cast<__gm__ float*>(x)[i] + *reinterpret_cast<__gm__ float*>(shift);
}
