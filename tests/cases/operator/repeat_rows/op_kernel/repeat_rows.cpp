// Scalar code, on one core. It needs generated code, and so is not linted.
#include "kernel_operator.h"
#include "repeat_plan.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void repeat_rows(GM_ADDR x, GM_ADDR times, GM_ADDR y, GM_ADDR workspace,
                                                  GM_ADDR tiling) {
    REGISTER_TILING_DEFAULT(RepeatPlan);
    GET_TILING_DATA(plan, tiling);
    GlobalTensor<float> from;
    GlobalTensor<DTYPE_Y> to;
    from.SetGlobalBuffer((__gm__ float*)x);
    to.SetGlobalBuffer((__gm__ DTYPE_Y*)y);
    for (int64_t i = 0; i < plan.rows * plan.times * plan.columns; ++i) {
        const float value = from.GetValue(i / plan.columns / plan.times * plan.columns + i % plan.columns);
        to.SetValue(i, static_cast<DTYPE_Y>(value * plan.factor));
    }
    DataCacheCleanAndInvalid<DTYPE_Y, CacheLine::ENTIRE_DATA_CACHE>(to);
}
