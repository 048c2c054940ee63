// The two axes of a sweep's plot: where a value lies, from 0 to 1, and which values get a label.
#pragma once

#include <vector>

#include "sim/explore/grid.h"

namespace ascsim {

/// By its number, by the logarithm for a wide range, or evenly if any value is no number.
struct KeyScale {
    explicit KeyScale(const Axis& axis);

    /// By position on the axis.
    std::vector<double> places;
    /// The positions from left to right.
    std::vector<std::size_t> order;
    bool logarithmic = false;
};

/// From zero, or logarithmic if slow points would press the fast ones flat.
struct DurationScale {
    DurationScale(double fastest, double slowest);
    double place_of(double duration) const;

    /// Round numbers. The first and the last are the ends of the axis.
    std::vector<double> ticks;
    bool logarithmic = false;
};

}  // namespace ascsim
