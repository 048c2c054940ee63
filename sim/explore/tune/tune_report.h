// What tune says on the terminal.
#pragma once

#include <optional>
#include <string>

#include "sim/explore/tune/tune.h"

namespace ascsim {

/// Leaders within `tie_percent` of the winner's time are marked as ties, or without it those within the winner's range.
std::string tuning_text(const Grid& grid, const Tuning& tuning, std::optional<double> tie_percent);

}  // namespace ascsim
