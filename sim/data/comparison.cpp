#include "sim/data/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <variant>

#include "models/ops/simd.h"
#include "models/parallel/host_threads.h"

namespace ascsim {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

/// The usual case, in a loop without branches: the largest error if all is finite and within the tolerance.
double error_if_all_pass(std::span<const double> actual, std::span<const double> expected, ElementTolerance tolerance) {
    // As bits, errors keep their order, and a NaN is above them all.
    std::int64_t result = 0;
    run_vectorised([=, &result] {
        std::int64_t largest = 0;
        for (std::size_t i = 0; i < actual.size(); ++i) {
            const double error = std::abs(actual[i] - expected[i]);
            const auto bits = std::bit_cast<std::int64_t>(error > tolerance.around(expected[i]) ? kUnbounded : error);
            largest = bits > largest ? bits : largest;
        }
        result = largest;
    });
    return std::bit_cast<double>(result);
}

using ElementValue = std::variant<double, std::int64_t, std::uint64_t>;

struct Difference {
    std::int64_t position = 0;
    ElementValue actual;
    ElementValue expected;
    double error = -1;
    double atol = 0;
};

class DifferenceTally {
public:
    DifferenceTally(const TensorSpec& output, Tolerance& tolerance) : output_(output), tolerance_(tolerance) {}

    /// From now on it only finds out whether each element passes by itself, and leaves the Tolerance as it is.
    void screen() { screens_ = true; }
    bool all_passed() const { return !in_doubt_ && mismatches_ == 0; }
    void add_passed(const DifferenceTally& part) { max_abs_error_ = std::max(max_abs_error_, part.max_abs_error_); }

    /// For whole groups.
    void add_reals(std::int64_t first, std::span<const double> actual, std::span<const double> expected) {
        if (add_if_all_pass(actual, expected)) return;
        if (screens_) return void(in_doubt_ = true);
        while (!actual.empty()) {
            const auto count = static_cast<std::size_t>(tolerance_.group_end(first) - first);
            if (!add_if_all_pass(actual.first(count), expected))
                add_group(first, actual.first(count), expected.first(count));
            actual = actual.subspan(count);
            expected = expected.subspan(count);
            first += static_cast<std::int64_t>(count);
        }
    }

    void add_real(std::int64_t position, double actual, double expected, double atol) {
        double error = std::abs(actual - expected);
        if (error < kUnbounded) {
            max_abs_error_ = std::max(max_abs_error_, error);
            if (error <= atol + tolerance_.alone().rtol * std::abs(expected)) return;
        } else {
            if (actual == expected || (std::isnan(actual) && std::isnan(expected))) return;
            error = max_abs_error_ = kUnbounded;
            ++not_finite_;
        }
        record({position, actual, expected, error, atol}, expected);
    }

    /// Exactly, since a double cannot tell large 64-bit integers apart.
    template <class Integer>
    void add_integer(std::int64_t position, Integer actual, Integer expected) {
        const auto error = static_cast<double>(static_cast<std::uint64_t>(std::max(actual, expected)) -
                                               static_cast<std::uint64_t>(std::min(actual, expected)));
        max_abs_error_ = std::max(max_abs_error_, error);
        if (error > tolerance_.alone().around(static_cast<double>(expected)))
            record({position, actual, expected, error, tolerance_.alone().most}, static_cast<double>(expected));
    }

    OutputCheck result(const Expectation& expected) const {
        OutputCheck check{true, mismatches_, max_abs_error_};
        if (mismatches_ == 0) return check;
        check.mismatch = Diagnostic{Code::Mismatch, message(expected.title), hint(), {expected.where}};
        check.first_mismatch = first_.front().position;
        return check;
    }

private:
    static constexpr std::size_t kShown = 5;
    /// An error of up to this many tolerances may be rounding.
    static constexpr double kNearMiss = 8;

    bool add_if_all_pass(std::span<const double> actual, std::span<const double> expected) {
        const double error = error_if_all_pass(actual, expected, tolerance_.alone());
        if (error < kUnbounded) max_abs_error_ = std::max(max_abs_error_, error);
        return error < kUnbounded;
    }

    void add_group(std::int64_t first, std::span<const double> actual, std::span<const double> expected) {
        std::array<double, 2 * Tolerance::kGroupElements> atols;
        tolerance_.find_atols(first, actual, expected, std::span(atols).first(actual.size()));
        for (std::size_t i = 0; i < actual.size(); ++i)
            add_real(first + static_cast<std::int64_t>(i), actual[i], expected[i], atols[i]);
    }

    void record(const Difference& difference, double expected) {
        ++mismatches_;
        last_position_ = difference.position;
        const double allowed = difference.atol + tolerance_.alone().rtol * std::abs(expected);
        all_near_ = all_near_ && difference.error < kNearMiss * allowed;
        const double actual = std::visit([](auto value) { return static_cast<double>(value); }, difference.actual);
        const double ratio = difference.error < kUnbounded && expected != 0 ? actual / expected : kUnbounded;
        lowest_ratio_ = std::min(lowest_ratio_, ratio);
        highest_ratio_ = std::max(highest_ratio_, ratio);
        if (first_.size() < kShown) first_.push_back(difference);
        if (difference.error > worst_.error) worst_ = difference;
    }

    std::string text_of(const ElementValue& value) const {
        const double* real = std::get_if<double>(&value);
        if (real == nullptr) return std::visit([](auto integer) { return std::to_string(integer); }, value);
        if (std::isnan(*real)) return "nan";
        if (bits_of(output_.dtype) == 16) return fmt::format("{:.5g}", *real);
        return output_.dtype == DType::Float ? fmt::format("{}", static_cast<float>(*real)) : fmt::format("{}", *real);
    }

    std::string describe(const Difference& difference) const {
        return fmt::format("{} is {}, expected {}", output_.element_name(difference.position),
                           text_of(difference.actual), text_of(difference.expected));
    }

    std::string tolerance_text() const {
        const ElementTolerance& alone = tolerance_.alone();
        if (alone.rtol == 0 && alone.most == 0) return "";
        if (tolerance_.is_fixed()) return fmt::format(" (rtol {}, atol {})", alone.rtol, alone.most);
        return fmt::format(" (rtol {}, default atol {:.2g} at the worst)", alone.rtol, worst_.atol);
    }

    std::string message(const std::string& title) const {
        std::string text = fmt::format("{} of {} elements of {} {} from {}", mismatches_, output_.elements(),
                                       output_.name, mismatches_ == 1 ? "differs" : "differ", title);
        text += tolerance_text();
        if (not_finite_ > 0) text += fmt::format("\nin {} of them, a value is NaN or infinite", not_finite_);
        text += "\nworst: " + describe(worst_);
        if (mismatches_ == 1) return text;
        for (const Difference& each : first_)
            text += (&each == first_.data() ? "\nfirst: " : "\n       ") + describe(each);
        return text;
    }

    /// Empty unless one factor explains differences all over the output. Raising a tolerance is then bad advice.
    std::string factor_hint() const {
        const double factor = (lowest_ratio_ + highest_ratio_) / 2;
        if (mismatches_ < static_cast<std::int64_t>(kShown) || mismatches_ * 2 <= output_.elements() ||
            !(highest_ratio_ - lowest_ratio_ < std::abs(factor - 1) / 8))
            return "";
        if (factor == 0) return "every wrong value is zero";
        return fmt::format("every wrong value is about {:.3g} times the expected one", factor);
    }

    std::string hint() const {
        if (std::string factor = factor_hint(); !factor.empty()) return factor;
        if (all_near_) return "every difference is small; if the kernel rounds between steps, raise rtol or atol";
        const std::int64_t begin = first_.front().position;
        const std::int64_t length = last_position_ - begin + 1;
        if (mismatches_ == 1 || length * 2 > output_.elements()) {
            if (tolerance_.is_fixed() || worst_.error > tolerance_.alone().most) return "";
            return "the default atol scales with the expected values; set atol only if they are differences of much "
                   "larger numbers";
        }
        if (last_position_ + 1 == output_.elements())
            return fmt::format("only the last {} elements are affected; does the kernel handle the remainder?", length);
        return fmt::format("every difference lies between {} and {}", output_.element_name(begin),
                           output_.element_name(last_position_));
    }

    const TensorSpec& output_;
    Tolerance& tolerance_;
    bool screens_ = false;
    bool in_doubt_ = false;
    std::int64_t not_finite_ = 0;
    std::int64_t mismatches_ = 0;
    std::int64_t last_position_ = 0;
    double max_abs_error_ = 0;
    bool all_near_ = true;
    /// Of actual to expected, among the elements that differ.
    double lowest_ratio_ = kUnbounded;
    double highest_ratio_ = -kUnbounded;
    std::vector<Difference> first_;
    Difference worst_;
};

struct ComparedChunk {
    DType dtype;
    std::array<std::byte, kChunkElements * sizeof(double)> raw;
    std::array<double, kChunkElements> buffer;

    ComparedChunk(const Elements& source, std::int64_t first, std::int64_t count) : dtype(source.dtype) {
        source.read(first, count, raw.data());
    }

    std::span<double> reals(std::int64_t count) {
        const std::span values(buffer.data(), static_cast<std::size_t>(count));
        to_doubles(dtype, raw.data(), values);
        return values;
    }
    std::uint64_t integer(std::int64_t position) const {
        return integer_at(dtype, &raw[position * element_bytes(dtype)]);
    }
};

void compare_integers(const ComparedChunk& got, const ComparedChunk& wanted, std::int64_t first, std::int64_t count,
                      DifferenceTally& tally) {
    for (std::int64_t i = 0; i < count; ++i) {
        const std::uint64_t actual = got.integer(i);
        const std::uint64_t expected = wrap_integer(got.dtype, wanted.integer(i));
        if (is_signed_integer(got.dtype)) {
            tally.add_integer(first + i, static_cast<std::int64_t>(actual), static_cast<std::int64_t>(expected));
        } else {
            tally.add_integer(first + i, actual, expected);
        }
    }
}

/// A double cannot tell large 64-bit integers apart, so the expected value becomes an integer instead.
void compare_wide_integers(const ComparedChunk& got, std::span<const double> actual, std::span<const double> expected,
                           std::int64_t first, DifferenceTally& tally) {
    for (std::int64_t i = 0; i < std::ssize(expected); ++i) {
        const double value = expected[i];
        if (!std::isfinite(value)) {
            tally.add_real(first + i, actual[i], value, 0);
        } else if (got.dtype == DType::Int64) {
            tally.add_integer(first + i, static_cast<std::int64_t>(got.integer(i)),
                              value < 0x1p63 ? static_cast<std::int64_t>(value) : INT64_MAX);
        } else {
            tally.add_integer(first + i, got.integer(i),
                              value < 0x1p64 ? static_cast<std::uint64_t>(value) : UINT64_MAX);
        }
    }
}

/// An expected value as a floating-point type of 8 or 4 bits holds it. A step of such a type is too coarse for a
/// tolerance. But a value next to the middle of two steps may go to either, since kernels compute it in bfloat16 or
/// better, and one that is too large may saturate or not. So `result` is taken if it is among those.
double rounded_beside(DType type, double expected, double result) {
    constexpr double kSlack = 0x1p-7;
    const auto rounded = [&](double value, Overflow overflow) -> double {
        return tiny_to_float(type, tiny_from_double(type, value, usual_rounding(type), overflow));
    };
    const double usual = rounded(expected, Overflow::Ieee);
    if (usual == expected) return usual;
    for (const double factor : {1 - kSlack, 1 + kSlack}) {
        if (rounded(expected * factor, Overflow::SaturateKeepNan) == result) return result;
    }
    return usual;
}

/// The end of as many whole groups as a chunk holds.
std::int64_t end_of_chunk(const Tolerance& tolerance, std::int64_t first, std::int64_t total) {
    std::int64_t end = first;
    while (end < total && end - first + 2 * Tolerance::kGroupElements <= kChunkElements) end = tolerance.group_end(end);
    return end;
}

void compare_chunk(DType type, const Elements& actual, const Elements& expected, std::int64_t first, std::int64_t count,
                   DifferenceTally& tally) {
    ComparedChunk got(actual, first, count);
    ComparedChunk wanted(expected, first, count);
    const auto bytes = static_cast<std::size_t>(count * element_bytes(got.dtype));
    if (got.dtype == wanted.dtype && std::memcmp(got.raw.data(), wanted.raw.data(), bytes) == 0) return;
    if (!is_real(got.dtype) && !is_real(wanted.dtype)) return compare_integers(got, wanted, first, count, tally);
    const std::span<double> values = wanted.reals(count);
    if (is_tiny_float(type)) {
        const std::span<double> results = got.reals(count);
        std::ranges::transform(values, results, values.begin(),
                               [&](double value, double result) { return rounded_beside(type, value, result); });
        return tally.add_reals(first, results, values);
    }
    round_to(type, values);
    if (got.dtype == DType::Int64 || got.dtype == DType::Uint64)
        return compare_wide_integers(got, got.reals(count), values, first, tally);
    tally.add_reals(first, got.reals(count), values);
}

/// Whole chunks, which one thread screens. Those that pass need no further look, and `first` moves past them.
struct ComparedPiece {
    std::int64_t first;
    std::int64_t end;
    DifferenceTally passed;

    void screen(DType type, const Elements& actual, const Elements& expected, const Tolerance& tolerance) {
        const std::array own{actual, expected};
        passed.screen();
        try {
            for (std::int64_t next = 0; first < end; first = next) {
                next = end_of_chunk(tolerance, first, end);
                compare_chunk(type, own[0], own[1], first, next - first, passed);
                if (!passed.all_passed()) return;
            }
        } catch (const Error&) {
            // It comes again in its turn, after any earlier one.
        }
    }
};

}  // namespace

OutputCheck compare_output(const TensorSpec& output, const Elements& actual, const Expectation& expected,
                           const Provenance& provenance) {
    constexpr std::int64_t kPieceElements = 512 * kChunkElements;
    Tolerance tolerance(output, actual, expected.values, provenance);
    DifferenceTally tally(output, tolerance);
    std::vector<ComparedPiece> pieces;
    const std::int64_t total = output.elements();
    for (std::int64_t first = 0, end = 0; first < total; first = end) {
        while (end < total && end - first < kPieceElements) end = end_of_chunk(tolerance, end, total);
        pieces.push_back({first, end, tally});
    }
    if (pieces.size() > 1) {
        for_each_piece(std::ssize(pieces), 1, [&](std::int64_t each, std::int64_t /*count*/) {
            pieces[each].screen(output.dtype, actual, expected.values, tolerance);
        });
    }
    // The tolerance of the rest depends on their neighbours, and the message on their order.
    for (const ComparedPiece& piece : pieces) {
        tally.add_passed(piece.passed);
        for (std::int64_t first = piece.first, end = 0; first < piece.end; first = end) {
            end = end_of_chunk(tolerance, first, piece.end);
            compare_chunk(output.dtype, actual, expected.values, first, end - first, tally);
        }
    }
    return tally.result(expected);
}

}  // namespace ascsim
