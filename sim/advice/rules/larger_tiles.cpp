// Use more of UB for each tile: every pass of the loop pays for queue calls, flags and each instruction's start.
#include <fmt/core.h>

#include "sim/advice/changes/tile_choice.h"
#include "sim/advice/rules/rules.h"

namespace ascsim {

std::optional<Proposal> advise_larger_tiles(Evidence& launch) {
    if (suffers_from_small_copies(launch) || !launch.has_headroom()) return std::nullopt;
    const std::optional<TileChoice> choice = best_larger_tiles(launch);
    if (!choice) return std::nullopt;
    return Proposal{fmt::format("Each iteration of this loop has a fixed overhead, and UB has room for larger tiles. "
                                "Make the tiles {} times as large, {} instead of {} in this copy; {}",
                                choice->factor, size_text(tile_bytes(launch) * choice->factor),
                                size_text(tile_bytes(launch)), choice->consequences),
                    choice->gain,
                    {launch.main_copy()}};
}

}  // namespace ascsim
