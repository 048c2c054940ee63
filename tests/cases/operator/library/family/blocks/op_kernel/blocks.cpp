// Says which instance of the template runs.
#include "blocks_key.h"
#include "kernel_operator.h"

template <int WAY>
__global__ __aicore__ void blocks(GM_ADDR /*x*/, GM_ADDR /*workspace*/, GM_ADDR /*tiling*/) {
    AscendC::printf("way %d\n", WAY);
}
