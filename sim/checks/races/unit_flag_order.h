// What a Fixpipe with a unit flag learns from the Mmads whose results it waits for.
#pragma once

#include <deque>
#include <vector>

#include "sim/checks/races/clock.h"

namespace ascsim {

/// For one core. A Fixpipe starts after its first Mmad has started, and so follows all that the Mmad followed. The Mmad
/// itself is complete only when Fixpipes that have taken all of its fractals are.
class UnitFlagOrder {
public:
    /// `clock` is that of the instruction's pipe.
    void dispatched(const Command& command, Clock& clock);
    /// What is complete once all Fixpipes so far are.
    const Clock& after_fixpipes() const { return after_fixpipes_; }

private:
    struct Product {
        /// With the Mmad itself not yet complete.
        Clock at_start;
        Stamp stamp = 0;
        /// Those that no Fixpipe has read.
        std::vector<std::size_t> fractals;
    };

    /// Oldest first. No two have a fractal in common.
    std::deque<Product> products_;
    Clock after_fixpipes_;
};

}  // namespace ascsim
