// A sweep as an SVG line chart.
#pragma once

#include <string>

#include "sim/explore/experiment.h"

namespace ascsim {

/// The duration against the key with the most values, with a line for each combination of the other keys. The fastest
/// correct point is marked and named. Any point that is not correct breaks its line and is a cross under the axis, so
/// that its time is never taken for a result.
std::string sweep_plot(const Grid& grid, const Measurements& rows);

}  // namespace ascsim
