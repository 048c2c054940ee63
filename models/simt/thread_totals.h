// The sums of what a SIMT function did, which reports and advice read.
#pragma once

#include <cstdint>

#include "models/isa/thread_costs.h"

namespace ascsim {

/// What the threads did at one line of source. Times are in 1/Rate::kScale of a cycle.
struct ThreadLine {
    /// Its share of the function's cycles, once that has ended.
    Cycles time;
    std::int64_t instructions = 0;
    std::int64_t issue = 0;
    std::int64_t transfer = 0;
    std::int64_t waiting = 0;
    Bytes gm_read;
    Bytes gm_written;
    /// Its warps' accesses to GM, the lines that they touch, and the fewest that would hold their bytes.
    std::int64_t accesses = 0;
    std::int64_t lines = 0;
    std::int64_t needed_lines = 0;
    std::int64_t stores = 0;
    /// The load and store unit's time for those further lines, where the threads lie evenly far apart.
    std::int64_t scatter = 0;
};

/// Sums over phases, in 1/Rate::kScale of a cycle.
struct ThreadTotals {
    std::int64_t issue = 0;
    std::int64_t transfer = 0;
    std::int64_t latency = 0;
};

/// The time of a phase with this much work, if the shared bandwidths keep up.
std::int64_t phase_time(const ThreadCosts& costs, const ThreadTotals& phase);

}  // namespace ascsim
