// Calls that a chip builds and leaves out.
#include "bench.h"

extern "C" __global__ __aicore__ void left_out(GM_ADDR x, GM_ADDR z, GM_ADDR workspace, uint32_t which) {
    Bench b(x, z, workspace);
    const auto out = b.Loaded(64);
    if (which == 0) DataCopyPad(out, b.x[8], DataCopyExtParams(1, 32, 0, 0, 0), {});  // @pad
    if (which == 1) PipeBarrier<PIPE_S>();                                            // @barrier
    b.Store(out, 64);
}
