// A main() with the two usual branches: the CPU twin, and a launch through the generated header.
#include "split_shape.h"

#ifdef ASCENDC_CPU_DEBUG
#include "tikicpulib.h"
extern "C" __global__ __aicore__ void describe(GM_ADDR data, uint32_t index, Shape shape);
#else
#include "aclrtlaunch_describe.h"
#endif

int main() {
    Shape shape{2, 3};
#ifdef ASCENDC_CPU_DEBUG
    auto* data = static_cast<int32_t*>(AscendC::GmAlloc(64));
    data[1] = 41;
    ICPU_SET_TILING_KEY(7);
    ICPU_RUN_KF(describe, 1, reinterpret_cast<uint8_t*>(data), 1, shape);
    AscendC::GmFree(data);
#else
    const int32_t values[] = {40, 42};
    void* data = nullptr;
    aclrtSetDevice(0);
    aclrtMalloc(&data, sizeof values, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemcpy(data, sizeof values, values, sizeof values, ACL_MEMCPY_HOST_TO_DEVICE);
    return ACLRT_LAUNCH_KERNEL(describe)(1, nullptr, data, 1, &shape);
#endif
}
