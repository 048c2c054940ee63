// Prints the template arguments that its tiling key stands for.
#include "../helpers/width.h"
#include "kernel_operator.h"
#include "pick_tiling_key.h"
// Some kernels get this one through a header that they share with host code.
#include "register/op_impl_registry.h"

template <typename T, int LEVEL, bool HIGH>
__global__ __aicore__ void pick(GM_ADDR x, GM_ADDR workspace, GM_ADDR tiling) {
    REGISTER_TILING_DEFAULT(PickTiling);
    GET_TILING_DATA(data, tiling);
    AscendC::printf("%s width %d, level %d, high %d, number %d\n", kGreeting, kWidth<T>, LEVEL, HIGH ? 1 : 0,
                    data.number);
}
