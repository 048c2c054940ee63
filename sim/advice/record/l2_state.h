// What L2 holds when a replay begins, so that a record misses as often as its launch did.
#pragma once

#include "models/memory/l2_cache.h"
#include "sim/advice/record/record.h"

namespace ascsim {

/// Works out each tensor's `held` from its misses. A rule that then changes the copies leaves it as it is.
void estimate_l2_contents(Record& record, Bytes granule);

/// L2 shrinks with the data, so that it fills up at the same stage of the record as of the launch.
void set_up_l2(L2Cache& l2, const Record& record, Bytes granule);

}  // namespace ascsim
