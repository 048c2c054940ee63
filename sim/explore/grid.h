// The points of a sweep: every combination of the values of some run-file keys.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/config/value.h"

namespace ascsim {

constexpr std::size_t kMaxAxisValues = 1'000'000;

struct Axis {
    std::string key;
    /// Each as --set takes it.
    std::vector<std::string> values;
};

/// Reads KEY=VALUES: a list whose items are values or ranges, as in `1,2,4`, `256..4096:256` and `128..16384:x2`.
Axis parse_axis(std::string_view assignment);

struct SizeRange {
    std::string key;
    std::int64_t low = 0;
    std::int64_t high = 0;
};

/// Reads KEY=LOW..HIGH.
SizeRange parse_size_range(std::string_view assignment);

/// Points are numbered so that the last axis changes fastest.
using PointNumber = std::uint64_t;

class Grid {
public:
    /// Throws if a key comes twice, or the points are too many to number.
    explicit Grid(std::vector<Axis> axes);

    const std::vector<Axis>& axes() const { return axes_; }
    std::uint64_t size() const { return size_; }

    /// The point's position on each axis.
    std::vector<std::size_t> positions_of(PointNumber point) const;
    PointNumber point_at(const std::vector<std::size_t>& positions) const;
    std::vector<Override> settings_of(PointNumber point) const;

private:
    std::vector<Axis> axes_;
    std::uint64_t size_ = 1;
};

/// `block_dim=8 tiling.tileNum=4`
std::string settings_text(const std::vector<Override>& settings);

/// Shard `number` of `count` has every count-th point, so that slow neighbours spread over the shards.
struct Shard {
    std::uint64_t number = 1;
    std::uint64_t count = 1;

    bool operator==(const Shard&) const = default;
    bool has(PointNumber point) const { return point % count == number - 1; }
};

/// Reads K/N, with K from 1.
Shard parse_shard(std::string_view text);

}  // namespace ascsim
