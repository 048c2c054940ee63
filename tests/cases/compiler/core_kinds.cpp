// Entries that print the kind of core that they find themselves on.
#include "basic_api/kernel_basic_intf.h"
#include "kernel_utils.h"

__aicore__ inline void Report() {
#if defined(__DAV_C220_CUBE__) && defined(__DAV_CUBE__)
    AscendC::printf("cube %ld of arch %d\n", AscendC::GetBlockIdx(), __NPU_ARCH__);
#elif defined(__DAV_C220_VEC__) && defined(__DAV_VEC__)
    AscendC::printf("vector %ld of arch %d\n", AscendC::GetBlockIdx(), __NPU_ARCH__);
#elif defined(__DAV_M300__)
    AscendC::printf("coupled %d\n", __CCE_AICORE__);
#endif
}

__global__ __cube__ void on_cube() { Report(); }

__global__ __aicore__ void mixed() {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
    Report();
}

#ifdef BAD_RATIO
__global__ __mix__(2, 1) void two_cubes() {}  // @ratio
#endif

// This file is not linted: it compiles only after ascsim's token pass.
