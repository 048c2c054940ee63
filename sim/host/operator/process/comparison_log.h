// The integer comparisons that an operator's host code makes before it first logs an error.
#pragma once

#include <cstdint>
#include <vector>

namespace ascsim {

struct HostComparison {
    std::int64_t left = 0;
    std::int64_t right = 0;
    /// One for < and its relatives, zero for == and !=.
    std::int64_t ordered = 0;

    bool operator==(const HostComparison&) const = default;
};

struct ComparisonLog {
    /// Grows with each further comparison in the source that was reached, and a little with each iteration of a loop.
    std::int64_t progress = 0;
    /// The last few distinct ones, latest first.
    std::vector<HostComparison> last;
};

/// Forgets those so far, and what host code has logged. Nothing is recorded before the first call.
void restart_comparison_log();
ComparisonLog comparison_log();

}  // namespace ascsim
