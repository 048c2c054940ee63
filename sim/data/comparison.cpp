#include "sim/data/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <variant>

#include "models/numerics/simd.h"
#include "sim/data/npy.h"

namespace ascsim {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

struct Tolerance {
    double relative = 0;
    double absolute = 0;

    double around(double expected) const { return absolute + relative * std::abs(expected); }
};

/// For the 16-bit types that is two units in the last place, which a few operations in that type stay within.
Tolerance default_tolerance(DType type) {
    switch (type) {
        case DType::Half: return {2e-3, 1e-3};
        case DType::Bfloat16: return {1.6e-2, 8e-3};
        case DType::Float: return {1e-4, 1e-5};
        case DType::Double: return {1e-9, 1e-12};
        default: return {};
    }
}

/// The usual case, in a loop without branches: the largest error if all is finite and within the tolerance.
double error_if_all_pass(std::span<const double> actual, std::span<const double> expected, Tolerance tolerance) {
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
};

class DifferenceTally {
public:
    explicit DifferenceTally(const TensorSpec& output)
        : output_(output),
          tolerance_{output.rtol.value_or(default_tolerance(output.dtype).relative),
                     output.atol.value_or(default_tolerance(output.dtype).absolute)} {}

    void add_reals(std::int64_t first, std::span<const double> actual, std::span<const double> expected) {
        if (const double error = error_if_all_pass(actual, expected, tolerance_); error < kUnbounded) {
            max_abs_error_ = std::max(max_abs_error_, error);
            return;
        }
        for (std::size_t i = 0; i < actual.size(); ++i) {
            double error = std::abs(actual[i] - expected[i]);
            if (error < kUnbounded) {
                max_abs_error_ = std::max(max_abs_error_, error);
                if (error <= tolerance_.around(expected[i])) continue;
            } else {
                if (actual[i] == expected[i] || (std::isnan(actual[i]) && std::isnan(expected[i]))) continue;
                error = kUnbounded;
            }
            record({first + static_cast<std::int64_t>(i), actual[i], expected[i], error}, expected[i]);
        }
    }

    /// Exactly, since a double cannot tell large 64-bit integers apart.
    template <class Integer>
    void add_integer(std::int64_t position, Integer actual, Integer expected) {
        const auto error = static_cast<double>(static_cast<std::uint64_t>(std::max(actual, expected)) -
                                               static_cast<std::uint64_t>(std::min(actual, expected)));
        max_abs_error_ = std::max(max_abs_error_, error);
        if (error > tolerance_.around(static_cast<double>(expected)))
            record({position, actual, expected, error}, static_cast<double>(expected));
    }

    OutputCheck result(const Expectation& expected) const {
        OutputCheck check{true, mismatches_, max_abs_error_};
        if (mismatches_ > 0)
            check.mismatch = Diagnostic{Code::Mismatch, message(expected.title), hint(), {expected.where}};
        return check;
    }

private:
    static constexpr std::size_t kShown = 5;
    /// An error of up to this many tolerances may be rounding.
    static constexpr double kNearMiss = 8;

    void record(const Difference& difference, double expected) {
        ++mismatches_;
        last_position_ = difference.position;
        all_near_ = all_near_ && difference.error < kNearMiss * tolerance_.around(expected);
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

    std::string element_name(std::int64_t position) const {
        std::vector<std::int64_t> index(output_.shape.size());
        for (std::size_t axis = index.size(); axis-- > 0; position /= output_.shape[axis])
            index[axis] = position % output_.shape[axis];
        return index.empty() ? output_.name : output_.name + format_shape(index);
    }

    std::string describe(const Difference& difference) const {
        return fmt::format("{} is {}, expected {}", element_name(difference.position), text_of(difference.actual),
                           text_of(difference.expected));
    }

    std::string message(const std::string& title) const {
        std::string text = fmt::format("{} of {} elements of {} {} from {}", mismatches_, output_.elements(),
                                       output_.name, mismatches_ == 1 ? "differs" : "differ", title);
        if (tolerance_.relative > 0 || tolerance_.absolute > 0)
            text += fmt::format(" (rtol {}, atol {})", tolerance_.relative, tolerance_.absolute);
        text += "\nworst: " + describe(worst_);
        if (mismatches_ == 1) return text;
        for (const Difference& each : first_)
            text += (&each == first_.data() ? "\nfirst: " : "\n       ") + describe(each);
        return text;
    }

    std::string hint() const {
        if (all_near_) return "every difference is small; if the kernel rounds between steps, raise rtol or atol";
        const std::int64_t begin = first_.front().position;
        const std::int64_t length = last_position_ - begin + 1;
        if (mismatches_ == 1 || length * 2 > output_.elements()) return "";
        if (last_position_ + 1 == output_.elements())
            return fmt::format("only the last {} elements are affected; does the kernel handle the remainder?", length);
        return fmt::format("every difference lies between {} and {}", element_name(begin),
                           element_name(last_position_));
    }

    const TensorSpec& output_;
    Tolerance tolerance_;
    std::int64_t mismatches_ = 0;
    std::int64_t last_position_ = 0;
    double max_abs_error_ = 0;
    bool all_near_ = true;
    std::vector<Difference> first_;
    Difference worst_;
};

struct ComparedChunk {
    DType dtype;
    std::array<std::byte, kChunkElements * sizeof(double)> raw;
    std::array<double, kChunkElements> buffer;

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

}  // namespace

OutputCheck compare_output(const TensorSpec& output, const Elements& actual, const Expectation& expected) {
    DifferenceTally tally(output);
    ComparedChunk got{actual.dtype};
    ComparedChunk wanted{expected.values.dtype};
    for_each_chunk(output.elements(), kChunkElements, [&](std::int64_t first, std::int64_t count) {
        actual.read(first, count, got.raw.data());
        expected.values.read(first, count, wanted.raw.data());
        const auto bytes = static_cast<std::size_t>(count * element_bytes(got.dtype));
        if (got.dtype == wanted.dtype && std::memcmp(got.raw.data(), wanted.raw.data(), bytes) == 0) return;
        if (!is_real(got.dtype) && !is_real(wanted.dtype)) return compare_integers(got, wanted, first, count, tally);
        const std::span<double> values = wanted.reals(count);
        round_to(output.dtype, values);
        tally.add_reals(first, got.reals(count), values);
    });
    return tally.result(expected);
}

}  // namespace ascsim
