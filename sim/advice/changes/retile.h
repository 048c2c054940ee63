// Rewrites a record as if its loop over tiles had tiles of another size.
#pragma once

#include <optional>
#include <vector>

#include "sim/advice/changes/tile_loop.h"

namespace ascsim {

/// A block that is recorded in part is stretched to this many of the larger tiles, so that filling the pipes weighs
/// little.
constexpr double kTilesToSettle = 12;

/// Where the buffers lie if each pass holds `factor` times the data. A full buffer grows by that factor, and one with
/// room only as far as it must.
std::vector<Move> room_for_tiles(const Evidence& launch, const TileLoop& loop, double factor);

/// The launch with fewer, larger tiles. Nothing if a call would need more repeats or rows than it can be given.
std::optional<Record> with_larger_tiles(const Evidence& launch, const TileLoop& loop, double factor,
                                        const std::vector<Move>& moves);

/// The launch with twice as many tiles of half the size, in buffers that have not moved.
Record with_half_tiles(const Evidence& launch, const TileLoop& loop);

}  // namespace ascsim
