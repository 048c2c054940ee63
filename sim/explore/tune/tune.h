// Finds the fastest point of a grid that is correct and free of errors.
#pragma once

#include <vector>

#include "sim/explore/experiment.h"

namespace ascsim {

struct Tuning {
    /// The run file as it stands.
    Measurement start;
    Measurements rows;
    /// The fastest points that are ok with values and every check, the winner first.
    std::vector<PointNumber> leaders;
    /// Whether the other points were ranked by a quicker run, so that `ok` says less about them.
    bool of_program = false;
    bool ranked_quickly = false;
};

/// It starts no further point once the budget is spent, but still checks those that may have won.
/// Throws for a key that the kernel never uses.
Tuning tune(const Experiment& experiment, const Grid& grid, double budget_seconds);

}  // namespace ascsim
