#include "kernel_operator.h"
#include "kernel_operator_list_tensor_intf.h"
#include "plan.h"

extern "C" __global__ __aicore__ void affine(GM_ADDR xs, GM_ADDR factor, GM_ADDR window, GM_ADDR bias, GM_ADDR y,
                                             GM_ADDR workspace, GM_ADDR tiling) {
    REGISTER_TILING_DEFAULT(AffinePlan);
    GET_TILING_DATA(plan, tiling);
    AscendC::ListTensorDesc list(xs);
    auto* sums = reinterpret_cast<__gm__ float*>(workspace);
    for (uint32_t i = 0; i < plan.count; ++i) {
        sums[i] = 0;
        for (uint32_t k = 0; k < plan.rows; ++k)
            sums[i] += list.GetDataPtr<float>(k)[plan.first + plan.step * i];  // @read
        const float added = plan.hasBias ? reinterpret_cast<__gm__ float*>(bias)[i] : 0;
        reinterpret_cast<__gm__ float*>(y)[i] = *reinterpret_cast<__gm__ float*>(factor) * sums[i] + added + plan.shift;
    }
}
