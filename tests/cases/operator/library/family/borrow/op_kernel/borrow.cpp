// Includes headers by paths that exist only once the library and the toolkit are installed.
// It is not linted, since only ascsim's compiler finds them.
#include "../kernel_operator.h"
#include "shared/answer.h"

extern "C" __global__ __aicore__ void borrow(GM_ADDR x, GM_ADDR workspace, GM_ADDR tiling) {
    AscendC::printf("answer %d, tiling %d\n", kAnswer, *reinterpret_cast<__gm__ int*>(tiling));
}
