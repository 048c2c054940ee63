// Move more with each copy: a short one pays a whole latency for a few bytes.
#include <fmt/core.h>

#include "sim/advice/changes/tile_choice.h"
#include "sim/advice/rules/rules.h"

namespace ascsim {

std::optional<Proposal> advise_larger_copies(Evidence& launch) {
    if (!suffers_from_small_copies(launch)) return std::nullopt;
    const std::optional<TileChoice> choice = best_larger_tiles(launch);
    if (!choice) return std::nullopt;
    return Proposal{
        fmt::format("This copy moves only {} at a time. Make the tiles {} times as large, so that it moves {}; {}",
                    size_text(tile_bytes(launch)), choice->factor, size_text(tile_bytes(launch) * choice->factor),
                    choice->consequences),
        choice->gain,
        {launch.main_copy()}};
}

}  // namespace ascsim
