// A kernel out of an operator project: the project's build would declare its tiling struct.
#include "kernel_operator.h"

__aicore__ inline void Show(const ScaleTilingData& data) { AscendC::printf("%d %f\n", data.sizes[1], data.scale); }

__global__ __aicore__ void scale(GM_ADDR tiling) {
    GET_TILING_DATA(data, tiling);
    Show(data);
}

__global__ __aicore__ void other(GM_ADDR tiling) {
    GET_TILING_DATA(data, tiling);
    AscendC::printf("%u\n", data.length);  // @length
}
