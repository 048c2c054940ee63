// A kernel outside a library's checkout. It is not linted, since ascsim supplies its include folders.
#include "catlass/catlass.hpp"  // @library
#include "kernel_operator.h"

extern "C" __global__ __aicore__ void architecture(GM_ADDR z) {
    AscendC::WriteGmByPassDCache(reinterpret_cast<__gm__ int32_t*>(z), kArchitecture);
}
