// Threads copy 64 numbers through a buffer of 256 bytes.
#include "kernel_operator.h"

using namespace AscendC;

__simt_vf__ inline void Pass(__gm__ int32_t* z, __gm__ int32_t* x, __ubuf__ int32_t* stage) {
    stage[threadIdx.x] = x[threadIdx.x];
    z[threadIdx.x] = stage[threadIdx.x];
}

extern "C" __global__ __aicore__ void staged(GM_ADDR x, GM_ADDR z, GM_ADDR workspace, GM_ADDR tiling) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
    TPipe pipe;
    TBuf<TPosition::VECCALC> stage;
    pipe.InitBuffer(stage, 256);
    asc_vf_call<Pass>(dim3(64), (__gm__ int32_t*)z, (__gm__ int32_t*)x,
                      (__ubuf__ int32_t*)stage.Get<int32_t>().GetPhyAddr());
}
