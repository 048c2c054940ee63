// A core's instruction cache during one launch. Pieces of code lie in the order in which the core first runs them.
#pragma once

#include <vector>

#include "models/isa/chip_spec.h"

namespace ascsim {

class CodeCache {
public:
    /// Where a piece lies. Empty until it has run.
    using Place = Range;

    struct Misses {
        /// For lines that the core has not had before, and for those that it has dropped.
        Cycles first;
        Cycles again;
    };

    /// After an earlier launch of the kernel, which is not `cold`, the cache holds as much of the code as fits.
    CodeCache(const FetchCosts& costs, Bytes capacity, bool cold);

    /// Whether run() would find nothing to do.
    bool surely_holds(const Place& place) const { return !place.empty() && end_.value <= capacity_.value; }
    Misses run(Place& place, Bytes size);

private:
    const FetchCosts& costs_;
    Bytes capacity_;
    bool cold_;
    Address end_;
    /// The line in each place of the cache, which is direct mapped.
    std::vector<std::int64_t> lines_;
};

}  // namespace ascsim
