// A kernel of both kinds of core, whose vector cores share out tiles and then meet.
#include "tile_walker.h"

extern "C" __global__ __aicore__ void mixed(GM_ADDR x, GM_ADDR z, uint32_t tiles) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
    if ASCEND_IS_AIV {
        TileWalker walker(1024, 1, 1);
        const auto each = static_cast<uint32_t>(tiles / (2 * GetBlockNum()));
        const auto core = static_cast<uint32_t>(GetBlockIdx());
        walker.map(bind(z), bind(x), core * each, (core + 1) * each);
    }
    SyncAll<false>();
}
