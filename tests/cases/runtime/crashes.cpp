// Kernels that crash on the host, each at a marked line. Not for clang-tidy, which would rightly object: not linted.
#include "kernel_operator.h"

extern "C" __global__ __aicore__ void null_store(uint64_t address) {
    *reinterpret_cast<volatile int32_t*>(address) = 1;  // @store
}

__aicore__ inline uint32_t Depth(uint32_t level) { return level == 0 ? 0 : Depth(level + 1) + 1; }  // @recurse

extern "C" __global__ __aicore__ void recursion(uint32_t level) { AscendC::printf("%u\n", Depth(level)); }

extern "C" __global__ __aicore__ void call_to(uint64_t address) {
    reinterpret_cast<void (*)()>(address)();  // @call
}
