#include "kernel_operator.h"
#include "plan.h"

extern "C" __global__ __aicore__ void scale(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
    REGISTER_TILING_DEFAULT(ElementPlan);
    GET_TILING_DATA(plan, tiling);
    for (uint32_t i = 0; i < plan.count; ++i)
        reinterpret_cast<__gm__ float*>(y)[i] = plan.factor * reinterpret_cast<__gm__ float*>(x)[i];  // @store
}
