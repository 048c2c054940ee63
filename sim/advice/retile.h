// What a vector kernel would issue with larger or smaller tiles.
//
// The record knows no loops, only sites that recur. With tiles k times as large, each recurring site runs a k-th as
// often, so a block keeps the first k-th of each site's commands, with the flags between them, and enlarges those.
#pragma once

#include <optional>

#include "sim/advice/evidence.h"

namespace ascsim {

struct TileChoice {
    int factor = 1;
    double gain = 0;
    /// What the buffers then take.
    Bytes ub;
};

/// The bytes of the launch's main copy, on average. Zero if it has none.
Bytes tile_bytes(const Evidence& launch);
/// Whether the critical path is mostly copies that are too short for their engines' full rate.
bool suffers_from_small_copies(const Evidence& launch);

/// The best power of two that fits into UB. Nothing if none does, or if the kernel is not a loop over tiles.
std::optional<TileChoice> best_larger_tiles(Evidence& launch);

/// The launch with twice as many tiles of half the size, in buffers that have not moved. `placements` is scaled to
/// match. Nothing if the kernel is not a loop over tiles.
std::optional<Record> with_half_tiles(const Evidence& launch, std::vector<Placement>& placements);

}  // namespace ascsim
