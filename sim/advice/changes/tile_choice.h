// Chooses how much larger the tiles should be, for the two rules that advise it.
#pragma once

#include <optional>
#include <string>

#include "sim/advice/evidence.h"

namespace ascsim {

struct TileChoice {
    std::int64_t factor = 1;
    double gain = 0;
    /// What becomes of the buffers and of the last tile. It continues a sentence.
    std::string consequences;
};

/// The bytes of the launch's main copy, for a full tile. Zero if it has none.
Bytes tile_bytes(const Evidence& launch);
/// Whether the critical path is mostly copies that are too short for their engines' full rate.
bool suffers_from_small_copies(const Evidence& launch);

/// Nothing if no larger tile fits into UB, or if the kernel is not a loop over tiles.
std::optional<TileChoice> best_larger_tiles(Evidence& launch);

}  // namespace ascsim
