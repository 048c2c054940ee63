// Reduces any number of elements of any type to one.
#pragma once

#include <vector>

#include "models/ops/vector/lanes.h"
#include "models/ops/vector/number.h"

namespace ascsim {

struct Folded {
    std::uint64_t bits = 0;
    /// Of the first element that is the maximum or the minimum.
    std::int64_t index = 0;
    bool uninit = false;
};

class LaneValues {
public:
    explicit LaneValues(DType type) : type_(type) {}

    /// The lanes of one repeat that are on. Their indices count through all repeats.
    void add(const Storage& memory, const Layout& layout, const LaneSet& lanes, std::int64_t repeat);
    void add(const Storage& memory, Address element);
    void clear();

    /// Sums and products go by pairs, and round at each step. An integer sum has 64 bits. It overwrites the values.
    Folded fold(FoldParameters::Fold how, const Modes& modes);

private:
    std::size_t place_of_extreme(bool largest) const;
    Number combine_by_pairs(bool multiplies, const Modes& modes);

    DType type_;
    std::vector<Number> values_;
    std::vector<std::int64_t> indices_;
    bool uninit_ = false;
};

}  // namespace ascsim
