// Two accesses to global memory that disturb each other, and the words for it.
#pragma once

#include "sim/checks/context.h"
#include "sim/checks/races/flag_use.h"
#include "sim/checks/races/gm_history.h"

namespace ascsim {

enum class Hazard : std::uint8_t {
    Unordered,
    /// Two unordered writes of the same values.
    Identical,
    /// The scalar unit reads a line that it fetched before the write was complete.
    Stale,
    /// A store is still in the scalar unit's cache when someone else needs it.
    Unflushed,
    /// A line goes back whole, over another's write.
    Clobbered,
};

struct GmConflict {
    Hazard hazard = Hazard::Unordered;
    /// In the order in which they happened.
    GmMark first;
    GmMark second;
    Range bytes;
    /// The hull of the second access.
    Range reach;
    /// Whether both are of one block on one core. Blocks that share a core here may not on the chip.
    bool one_block = false;
    std::int64_t count = 1;

    /// Null if both write.
    const GmMark* reader() const { return first.reads() ? &first : second.reads() ? &second : nullptr; }
    const GmMark& writer() const { return second.reads() ? first : second; }
};

Diagnostic describe_conflict(const CheckContext& context, const FlagUse& flags, const GmConflict& conflict);

}  // namespace ascsim
