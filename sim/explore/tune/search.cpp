#include "sim/explore/tune/search.h"

#include <bit>
#include <numbers>
#include <numeric>

namespace ascsim {

Search::Search(const Grid& grid)
    : grid_(grid),
      cursor_(grid.size() / 2),
      stride_(static_cast<std::uint64_t>(static_cast<double>(grid.size()) / std::numbers::phi)) {
    // Strides of the golden section spread evenly, and one that shares no factor with the size reaches every point.
    while (std::gcd(stride_, grid.size()) != 1) ++stride_;
}

std::optional<PointNumber> Search::next() {
    constexpr std::size_t kScatterPerAxis = 4;
    constexpr std::size_t kScatterEvery = 4;
    if (given_.size() == grid_.size()) return std::nullopt;
    const bool scatter =
        given_.size() < kScatterPerAxis * (grid_.axes().size() + 1) || given_.size() % kScatterEvery == 0;
    std::optional<PointNumber> point;
    while (!scatter && !point && !leaders_.empty()) {
        point = neighbour_of(leaders_.begin()->second);
        if (!point) leaders_.erase(leaders_.begin());
    }
    return *given_.insert(point ? *point : scattered()).first;
}

PointNumber Search::scattered() {
    while (given_.contains(cursor_)) cursor_ = (cursor_ + stride_) % grid_.size();
    return cursor_;
}

std::optional<PointNumber> Search::neighbour_of(PointNumber point) const {
    const std::vector<std::size_t> positions = grid_.positions_of(point);
    for (int halvings = 1; halvings <= static_cast<int>(std::bit_width(kMaxAxisValues)); ++halvings) {
        for (std::size_t axis = 0; axis < positions.size(); ++axis) {
            // Powers of two keep the alignment that a good point often has.
            const auto step = static_cast<std::ptrdiff_t>(std::bit_ceil(grid_.axes()[axis].values.size()) >> halvings);
            if (const std::optional<PointNumber> above = untried(positions, axis, step)) return above;
            if (const std::optional<PointNumber> below = untried(positions, axis, -step)) return below;
        }
    }
    return std::nullopt;
}

std::optional<PointNumber> Search::untried(std::vector<std::size_t> positions, std::size_t axis,
                                           std::ptrdiff_t step) const {
    positions[axis] += static_cast<std::size_t>(step);
    if (positions[axis] >= grid_.axes()[axis].values.size()) return std::nullopt;
    const PointNumber point = grid_.point_at(positions);
    return given_.contains(point) ? std::nullopt : std::optional(point);
}

}  // namespace ascsim
