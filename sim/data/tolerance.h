// How far an output's elements may lie from the expected values: as stated, or by the rules for the default.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "sim/config/run_spec.h"
#include "sim/data/elements.h"

namespace ascsim {

/// What the default tolerance may ask about how the expected values were computed. Each is asked only if needed.
struct Provenance {
    /// The formula's values with each step rounded to the output's precision. Without a reader if there is no formula.
    Elements stepwise;
    /// The largest magnitude among the floating inputs, but at most 1; and 1 if they are all zero.
    std::function<double()> input_size;
};

/// The figures from which the default tolerance of an element type follows.
struct TypeTolerance {
    double rtol = 0;
    double atol = 0;
    double share = 0;
    double step = 0;
    double growth = 0;
    /// The distance from 1 to the next value, in the type that kernels compute it in.
    double epsilon = 0;
};

/// All zeros for a type that has no default tolerance.
TypeTolerance tolerance_of(DType type);

/// The part of the tolerance that depends on nothing but the element's own expected value.
struct ElementTolerance {
    double rtol = 0;
    /// The absolute tolerance is `share` of the value's size, but no less than `least` and no more than `most`.
    double share = 0;
    double least = 0;
    double most = 0;

    double atol_for(double size) const { return std::min(most, std::max(least, share * size)); }
    double around(double expected) const { return rtol * std::abs(expected) + atol_for(std::abs(expected)); }
};

class Tolerance {
public:
    static constexpr std::int64_t kGroupElements = 64;

    /// The arguments must outlive it.
    Tolerance(const TensorSpec& output, const Elements& actual, const Elements& expected, const Provenance& provenance);

    /// An element within this passes, whatever its neighbours are.
    const ElementTolerance& alone() const { return alone_; }
    bool is_fixed() const { return alone_.least == alone_.most; }

    /// Elements are judged in groups of neighbours in a row, each of fewer than 2 * kGroupElements.
    std::int64_t group_end(std::int64_t first) const;

    /// The absolute tolerance of each element in the group that starts at `first`.
    void find_atols(std::int64_t first, std::span<const double> actual, std::span<const double> expected,
                    std::span<double> atols);

private:
    struct WholeOutput {
        double largest = 0;
        /// The median of the groups' sizes.
        double size = 0;
        /// What is allowed because every expected value is zero, apart from the rounding of double.
        double residue = 0;
    };

    void find_in_group(std::int64_t first, std::span<const double> actual, std::span<const double> expected,
                       std::span<double> atols);
    const WholeOutput& whole();
    /// The largest size among the monotonic groups of the row that holds the element.
    double size_of_row(std::int64_t element);

    const TensorSpec& output_;
    const Elements& actual_;
    const Elements& expected_;
    const Provenance& provenance_;
    ElementTolerance alone_;
    /// The type's smallest positive value.
    double step_ = 0;
    double epsilon_ = 0;
    /// For large values, the limit of atol is multiplied by this times their size.
    double growth_ = 0;
    std::int64_t row_ = 1;
    std::optional<std::int64_t> sized_row_;
    double row_size_ = 0;
    std::optional<WholeOutput> whole_;
};

}  // namespace ascsim
