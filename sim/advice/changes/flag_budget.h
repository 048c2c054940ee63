// How many of the ids between each two pipes a record needs.
#pragma once

#include <array>

#include "sim/advice/record/record.h"

namespace ascsim {

struct IdUse {
    /// The most flags that are set and not yet waited for at once, in program order.
    int queued = 0;
    int others = 0;
    /// A bit for each id that the kernel's own flags have.
    unsigned own_ids = 0;

    int total() const { return queued + others; }
};

/// By Flag::pair.
using IdUses = std::array<IdUse, Flag::kPairs>;

IdUses id_uses(const Record& record);

/// Whether the ids last, and the queues stay clear of those that the kernel chose by number.
bool ids_suffice(const IdUse& before, const IdUse& after, int ids);

}  // namespace ascsim
