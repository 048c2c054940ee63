// docs/run-files.md states these rules. After changing a number here, measure again with tools/tolerance-study.
#include "sim/data/tolerance.h"

#include <array>
#include <bit>
#include <limits>
#include <set>
#include <vector>

namespace ascsim {
namespace {

/// Shorter rows are joined, since so few values say little about their size.
constexpr std::int64_t kShortestRow = 16;
constexpr std::int64_t kFewestColumns = 4;
constexpr std::int64_t kFewestSamples = 8;
/// Values up to this many times a group's size belong to its bulk. Larger ones are outliers or masks.
constexpr double kBulk = 4;
/// Rounding errors reach this many times their upper quartile, as the operands behind them differ in size.
constexpr double kNoiseReach = 32;
/// What double arithmetic leaves of a zero, as a share of its operands.
constexpr double kDoubleResidue = 1e-12;

/// Zero if there are no values.
double quantile_of(std::vector<double> values, double fraction) {
    if (values.empty()) return 0;
    const auto chosen = values.begin() + static_cast<std::ptrdiff_t>(fraction * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, chosen);
    return *chosen;
}

bool has_size(double value) { return value != 0 && std::isfinite(value); }

/// A repeated value counts once, so that a mask such as -10000 does not hide the small values beside it.
double size_of_group(std::span<const double> expected) {
    std::vector<double> sizes;
    sizes.reserve(expected.size());
    for (const double value : expected) {
        if (has_size(value)) sizes.push_back(std::abs(value));
    }
    std::ranges::sort(sizes);
    sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
    return quantile_of(std::move(sizes), 0.75);
}

double mean_of(const std::vector<double>& values) {
    double sum = 0;
    for (const double value : values) sum += value;
    return sum / static_cast<double>(values.size());
}

double covariance_of(const std::vector<double>& a, const std::vector<double>& b) {
    const double mean_a = mean_of(a);
    const double mean_b = mean_of(b);
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - mean_a) * (b[i] - mean_b);
    return sum / static_cast<double>(a.size());
}

std::size_t distinct_in(std::span<const double> values) {
    std::set<double> distinct;
    std::ranges::copy_if(values, std::inserter(distinct, distinct.end()), has_size);
    return distinct.size();
}

/// The value of each one's lowest bit that is set.
std::vector<double> steps_of(std::span<const double> values) {
    constexpr int kDigits = std::numeric_limits<double>::digits;
    std::vector<double> steps;
    for (const double value : values) {
        if (!has_size(value)) continue;
        int exponent = 0;
        const auto digits = static_cast<std::uint64_t>(std::ldexp(std::frexp(std::abs(value), &exponent), kDigits));
        steps.push_back(std::ldexp(1.0, exponent - kDigits + std::countr_zero(digits)));
    }
    return steps;
}

/// A difference of near-equal numbers keeps only their last digits, so it is a multiple of a step that is far coarser
/// than its own precision. Zero if these results are not, or are all the same.
double cancellation_step(std::span<const double> actual, std::span<const double> expected) {
    constexpr double kFarCoarser = 8;
    const std::vector<double> steps = steps_of(actual);
    const bool coarser = quantile_of(steps, 0.5) >= kFarCoarser * quantile_of(steps_of(expected), 0.5);
    return coarser && distinct_in(actual) > 1 ? quantile_of(steps, 1) : 0;
}

/// Whether the results have lost digits: most end in zeros or, if they were scaled afterwards, many are equal.
bool is_coarse(std::span<const double> actual, std::span<const double> expected, DType type) {
    constexpr double kLostDigits = 8;
    std::vector<double> nudged;
    std::ranges::copy_if(actual, std::back_inserter(nudged), has_size);
    const std::size_t nonzero = nudged.size();
    const std::vector<double> steps = steps_of(actual);
    // A value has room to spare if its type can hold a small part of its step on top.
    for (std::size_t i = 0; i < nonzero; ++i) nudged[i] += steps[i] / kLostDigits;
    std::vector<double> rounded = nudged;
    round_to(type, rounded);
    std::size_t with_room = 0;
    for (std::size_t i = 0; i < nonzero; ++i) with_room += rounded[i] == nudged[i] ? 1 : 0;
    return 2 * with_room > nonzero || 4 * distinct_in(actual) <= 3 * std::min(nonzero, distinct_in(expected));
}

bool is_monotonic(std::span<const double> values) {
    return std::ssize(values) >= kShortestRow && values.front() != values.back() &&
           (std::ranges::is_sorted(values) || std::ranges::is_sorted(values, std::greater{}));
}

struct RoundingNoise {
    /// The largest error that it explains.
    double reach = 0;
    /// Its mean is small, so it is no offset.
    bool centred = false;
};

/// Rounding before a subtraction leaves errors that are smaller than the values, unrelated to them, and everywhere.
/// Zeros, a constant and a wrong scale leave errors that follow the values, and a wrong tail leaves them in one place.
RoundingNoise rounding_noise(std::span<const double> actual, std::span<const double> expected, double size,
                             double share, DType type) {
    constexpr double kLargestPart = 0.7;
    constexpr double kSmallError = 0.02;
    constexpr double kStandardErrors = 5;
    // In units of the size, so that squares cannot underflow.
    std::vector<double> values;
    std::vector<double> errors;
    for (std::size_t i = 0; i < expected.size() && size > 0; ++i) {
        if (!std::isfinite(actual[i] - expected[i]) || std::abs(expected[i]) > kBulk * size) continue;
        values.push_back(expected[i] / size);
        errors.push_back((actual[i] - expected[i]) / size);
    }
    if (std::ssize(values) < kFewestSamples) return {};
    const double variance = covariance_of(values, values);
    const double offset = mean_of(errors);
    const double error_variance = covariance_of(errors, errors);
    const double typical_error = std::sqrt(error_variance + offset * offset);
    if (!(typical_error < kLargestPart * std::sqrt(variance))) return {};
    if (typical_error > kSmallError && !is_coarse(actual, expected, type)) return {};

    const double slope = covariance_of(values, errors) / variance;
    const double scatter = std::max(error_variance / variance - slope * slope, 0.0);
    if (std::abs(slope) > share + kStandardErrors * std::sqrt(scatter / static_cast<double>(values.size() - 2)))
        return {};

    for (double& error : errors) error = std::abs(error);
    const auto middle = errors.begin() + std::ssize(errors) / 2;
    const double level =
        std::min(quantile_of({errors.begin(), middle}, 0.75), quantile_of({middle, errors.end()}, 0.75));
    return {kNoiseReach * level * size, std::abs(offset) < kLargestPart * typical_error};
}

}  // namespace

/// For the 16-bit types rtol is two units in the last place, which a few operations in that type stay within.
/// Sums in half need the most growth. bfloat16 needs none, since kernels add it in float.
TypeTolerance tolerance_of(DType type) {
    switch (type) {
        case DType::Half: return {2e-3, 1e-3, 1e-2, 0x1p-24, 4, 0x1p-10};
        case DType::Bfloat16: return {1.6e-2, 8e-3, 1e-2, 0x1p-133, 0, 0x1p-23};
        case DType::Float: return {1e-4, 1e-5, 1e-3, 0x1p-149, 1, 0x1p-23};
        case DType::Double: return {1e-9, 1e-12, 1e-8, std::numeric_limits<double>::denorm_min(), 1, 0x1p-52};
        default: return {};
    }
}

Tolerance::Tolerance(const TensorSpec& output, const Elements& actual, const Elements& expected,
                     const Provenance& provenance)
    : output_(output), actual_(actual), expected_(expected), provenance_(provenance) {
    const TypeTolerance usual = tolerance_of(output.dtype);
    alone_ = {output.rtol.value_or(usual.rtol), usual.share, output.atol.value_or(0), output.atol.value_or(usual.atol)};
    step_ = usual.step;
    epsilon_ = usual.epsilon;
    // Whoever states rtol has said how the tolerance grows with the values.
    growth_ = output.rtol ? 0 : usual.growth;
    for (auto extent = output.shape.rbegin(); extent != output.shape.rend() && row_ < kShortestRow; ++extent)
        row_ *= *extent;
}

std::int64_t Tolerance::group_end(std::int64_t first) const {
    const std::int64_t rest = row_ - first % row_;
    return first + (rest < 2 * kGroupElements ? rest : kGroupElements);
}

void Tolerance::find_atols(std::int64_t first, std::span<const double> actual, std::span<const double> expected,
                           std::span<double> atols) {
    if (is_fixed()) return void(std::ranges::fill(atols, alone_.most));
    find_in_group(first, actual, expected, atols);

    // Short rows are joined, but one that is far smaller than its neighbours is judged alone.
    constexpr double kFarSmaller = 32;
    const std::int64_t columns = output_.shape.empty() ? 1 : output_.shape.back();
    if (columns < kFewestColumns || columns >= kShortestRow) return;
    const double size = size_of_group(expected);
    for (std::int64_t at = round_up(first, columns) - first; at + columns <= std::ssize(expected); at += columns) {
        const auto row = [&](auto values) {
            return values.subspan(static_cast<std::size_t>(at), static_cast<std::size_t>(columns));
        };
        const double largest = largest_finite(row(expected));
        if (largest > 0 && largest * kFarSmaller < size)
            find_in_group(first + at, row(actual), row(expected), row(atols));
    }
}

void Tolerance::find_in_group(std::int64_t first, std::span<const double> actual, std::span<const double> expected,
                              std::span<double> atols) {
    double size = size_of_group(expected);
    const std::int64_t with_size = std::ranges::count_if(expected, has_size);
    if (with_size < kFewestSamples && 2 * with_size < std::ssize(expected)) size = std::max(size, whole().size);
    // One step of a subnormal value is rounding, unless the whole output is no larger.
    ElementTolerance here = alone_;
    if (size > 2 * step_ || whole().largest > 2 * step_) here.least = step_;
    if (size < kDoubleResidue) here.least = std::max(here.least, whole().residue);
    for (std::size_t i = 0; i < atols.size(); ++i) atols[i] = here.atol_for(std::max(size, std::abs(expected[i])));

    const double ceiling = alone_.most * std::max(1.0, growth_ * size);
    const auto in_doubt = [&] {
        for (std::size_t i = 0; i < atols.size(); ++i) {
            const double excess = std::abs(actual[i] - expected[i]) - alone_.rtol * std::abs(expected[i]);
            if (excess > atols[i] && excess <= ceiling) return true;
        }
        return false;
    };
    if (provenance_.stepwise.read && in_doubt()) {
        std::array<double, 2 * kGroupElements> stepwise;
        read_doubles(provenance_.stepwise, first, std::span(stepwise).first(atols.size()));
        for (std::size_t i = 0; i < atols.size(); ++i) {
            const double lost = std::abs(stepwise[i] - expected[i]);
            if (std::isfinite(lost)) atols[i] = std::min(ceiling, atols[i] + lost);
        }
    }
    if (!in_doubt()) return;
    const auto allow = [&](double error) {
        for (double& atol : atols) atol = std::max(atol, error);
    };
    constexpr double kSteps = 4;
    // A sum that is near zero has the errors of the sums around it. A few sums are too few to show what those are.
    if (!provenance_.stepwise.read && growth_ * size > 1)
        allow(std::ssize(expected) < kGroupElements ? ceiling : alone_.most * size);
    if (std::ssize(expected) < kFewestSamples)
        allow(std::min(alone_.most, kSteps * cancellation_step(actual, expected)));
    // The tail of a curve, such as an activation of sorted inputs, is computed from numbers as large as the rest of it.
    if (is_monotonic(expected)) allow(std::min(alone_.most, kSteps * epsilon_ * size_of_row(first)));
    const RoundingNoise noise = rounding_noise(actual, expected, size, alone_.share, output_.dtype);
    // A formula has shown what its rounding costs, and noise beyond that could be a small term that the kernel forgot.
    const double most = noise.centred && !provenance_.stepwise.read ? ceiling : alone_.most;
    allow(std::min(noise.reach, most));
}

double Tolerance::size_of_row(std::int64_t element) {
    const std::int64_t begin = element / row_ * row_;
    if (sized_row_ == begin) return row_size_;
    sized_row_ = begin;
    row_size_ = 0;
    std::array<double, 2 * kGroupElements> buffer;
    for (std::int64_t first = begin; first < begin + row_; first = group_end(first)) {
        const std::span values(buffer.data(), static_cast<std::size_t>(group_end(first) - first));
        read_doubles(expected_, first, values);
        if (is_monotonic(values)) row_size_ = std::max(row_size_, size_of_group(values));
    }
    return row_size_;
}

const Tolerance::WholeOutput& Tolerance::whole() {
    if (whole_) return *whole_;
    WholeOutput result;
    std::vector<double> sizes;
    double lowest = std::numeric_limits<double>::infinity();
    double highest = -lowest;
    std::array<double, 2 * kGroupElements> buffer;
    for (std::int64_t first = 0; first < output_.elements(); first = group_end(first)) {
        const std::span values(buffer.data(), static_cast<std::size_t>(group_end(first) - first));
        read_doubles(expected_, first, values);
        round_to(output_.dtype, values);
        result.largest = std::max(result.largest, largest_finite(values));
        if (const double size = size_of_group(values); size > 0) sizes.push_back(size);
        read_doubles(actual_, first, values);
        for (const double value : values) {
            if (!std::isfinite(value)) continue;
            lowest = std::min(lowest, value);
            highest = std::max(highest, value);
        }
    }
    result.size = quantile_of(std::move(sizes), 0.5);

    // Tiny values can also be meant. What tells a kernel's own residue from them is that it is far larger, and varies.
    constexpr double kFarLarger = 1000;
    const bool varies = lowest < highest || output_.elements() == 1;
    if (varies && std::max(-lowest, highest) > kFarLarger * result.largest && result.largest < kDoubleResidue) {
        const double inputs = provenance_.input_size();
        if (result.largest < kDoubleResidue * inputs) result.residue = alone_.most * inputs;
    }
    return whole_.emplace(result);
}

}  // namespace ascsim
