// Finds a varied key that the kernel never uses, such as a misspelt define.
#pragma once

#include "sim/explore/experiment.h"

namespace ascsim {

/// Throws `invalid-input` for a define, a tiling field, an argument, an attribute or a parameter of the run file that
/// changes neither what the kernel does nor any tensor: at the grid's values, and at others far from them.
void reject_unused_keys(Experiment experiment, const Grid& grid);

}  // namespace ascsim
