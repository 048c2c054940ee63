// What tune says on the terminal.
#pragma once

#include <string>

#include "sim/explore/tune.h"

namespace ascsim {

/// Leaders within `tie`, a share of the winner's time, are marked as ties.
std::string tuning_text(const Grid& grid, const Tuning& tuning, double tie);

}  // namespace ascsim
