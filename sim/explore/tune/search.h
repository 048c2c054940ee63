// The order in which tune tries points. It reaches every point in the end, and the promising ones early, so it can be
// stopped at any time: a scatter over the whole grid first, then mostly steps from the best points, long steps first.
#pragma once

#include <optional>
#include <set>
#include <utility>

#include "sim/explore/grid.h"

namespace ascsim {

class Search {
public:
    /// The grid must outlive it.
    explicit Search(const Grid& grid);

    /// Each point comes once. Nothing when all have.
    std::optional<PointNumber> next();
    /// Tells it the time of a point that is worth searching around.
    void found(PointNumber point, double duration) { leaders_.emplace(duration, point); }

private:
    PointNumber scattered();
    std::optional<PointNumber> neighbour_of(PointNumber point) const;
    std::optional<PointNumber> untried(std::vector<std::size_t> positions, std::size_t axis, std::ptrdiff_t step) const;

    const Grid& grid_;
    std::set<PointNumber> given_;
    /// Those that may still have untried neighbours, the fastest first.
    std::set<std::pair<double, PointNumber>> leaders_;
    PointNumber cursor_;
    std::uint64_t stride_;
};

}  // namespace ascsim
