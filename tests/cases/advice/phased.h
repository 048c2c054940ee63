// Work that the blocks share out, beside work that they cannot.
#pragma once

#include "tile_walker.h"

/// Every block reads `table` tiles, and takes its share of `tiles` from x to z. With `exact` any rest is left undone.
/// The first block then does `alone` more, and `gathers` one tile for each block. `later` tiles are shared out last.
extern "C" __global__ __aicore__ void phased(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t tiles, uint32_t tile,
                                             uint32_t buffers, uint32_t rounds, uint32_t exact, uint32_t carry,
                                             uint32_t alone, uint32_t table, uint32_t meets, uint32_t gathers,
                                             uint32_t later, uint32_t extra) {
    TileWalker walker(tile, buffers, rounds);
    const GlobalTensor<half> x_gm = bind(x), y_gm = bind(y), z_gm = bind(z);
    const auto block = static_cast<uint32_t>(GetBlockIdx());
    const auto blocks = static_cast<uint32_t>(GetBlockNum());
    const auto edge = [&](uint32_t at) { return exact != 0 ? tiles / blocks * at : first_of(at, tiles, extra); };
    walker.fold(x_gm, table);
    walker.map(z_gm, x_gm, edge(block), edge(block + 1), carry != 0);
    if (meets != 0) SyncAll();
    if (block == 0) walker.map(y_gm, x_gm, 0, alone);
    if (block == 0 && gathers != 0) walker.fold(z_gm, smaller(blocks, tiles));
    if (later == 0) return;
    SyncAll();
    walker.map(y_gm, z_gm, first_of(block, later), first_of(block + 1, later));
}
