// Fills argv[1] floats in tiles of TILE, LAUNCHES times. A TILE that does not divide the count leaves a tail unfilled.
#include <stdlib.h>

#include "acl/acl.h"
#include "kernel_operator.h"

#ifndef TILE
#define TILE 64
#endif
#ifndef LAUNCHES
#define LAUNCHES 1
#endif
#ifndef LINES
#define LINES 0
#endif

__global__ __vector__ void fill(__gm__ float* y, int32_t count) {
    AscendC::GlobalTensor<float> output;
    output.SetGlobalBuffer(y);
    AscendC::TPipe pipe;
    AscendC::TQue<AscendC::TPosition::VECOUT, 1> queue;
    pipe.InitBuffer(queue, 1, TILE * sizeof(float));
    for (int32_t offset = 0; offset + TILE <= count; offset += TILE) {
        auto tile = queue.AllocTensor<float>();
        AscendC::Duplicate(tile, 1.0f, TILE);
        queue.EnQue(tile);
        tile = queue.DeQue<float>();
        AscendC::DataCopy(output[offset], tile, TILE);
        queue.FreeTensor(tile);
    }
    for (int32_t line = 1; line <= LINES; ++line) AscendC::printf("line %d.\n", line);
}

int main(int, char** argv) {
    const int32_t count = atoi(argv[1]);
    float* y = nullptr;
    aclInit(nullptr);
    aclrtSetDevice(0);
    aclrtMalloc(reinterpret_cast<void**>(&y), count * sizeof(float), ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemset(y, count * sizeof(float), 0, count * sizeof(float));
    // clang-format off
    for (int i = 0; i < LAUNCHES; ++i) fill<<<1, nullptr, nullptr>>>(y, count);
    // clang-format on
    aclrtSynchronizeDevice();
    float last = 0;
    aclrtMemcpy(&last, sizeof last, y + count - 1, sizeof last, ACL_MEMCPY_DEVICE_TO_HOST);
    aclrtFree(y);
    return last == 1 || LAUNCHES == 0 ? 0 : 1;
}
