#include "sim/data/fit.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <limits>
#include <optional>

namespace ascsim {
namespace {

/// A long double holds every 64-bit integer on the hosts that we build for.
static_assert(std::numeric_limits<long double>::digits >= 64);

/// The finite values that round into a type lie between these.
struct FitLimits {
    long double low;
    long double high;

    bool holds(long double value) const { return low <= value && value <= high; }
};

FitLimits limits_of(FloatFormat format) {
    const double halfway = std::ldexp(2 - std::ldexp(0.5, -format.fraction_bits), format.bias());
    return {-std::nextafter(halfway, 0), std::nextafter(halfway, 0)};
}

FitLimits limits_of(DType type) {
    switch (type) {
        case DType::Bool: return {0, 1};
        case DType::Half:
        case DType::Bfloat16:
        case DType::Float: return limits_of(float_format_of(type));
        case DType::Double: return {std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max()};
        default: break;
    }
    if (is_tiny_float(type)) {
        const double high = std::nextafter(tiny_float_limit(type), 0);
        return {type == DType::Fp8E8M0 ? 0 : -high, high};
    }
    const long double count = std::ldexp(1.0L, bits_of(type));
    return is_signed_integer(type) ? FitLimits{-count / 2, count / 2 - 1} : FitLimits{0, count - 1};
}

bool real_fits(double value, DType type, FitLimits limits) {
    if (is_real(type)) return limits.holds(value) || (!std::isfinite(value) && bits_of(type) > 4);
    if (type == DType::Bool) return value == 0 || value == 1;
    // The largest 64-bit integer becomes a power of two as a double.
    return limits.holds(std::rint(value)) || value == static_cast<double>(limits.high);
}

/// The element as text, if it does not fit.
std::optional<std::string> misfit_of(DType stored, const std::byte* element, double value, DType type,
                                     FitLimits limits) {
    if (is_real(stored)) return real_fits(value, type, limits) ? std::nullopt : std::optional(fmt::format("{}", value));
    const std::uint64_t bits = integer_at(stored, element);
    if (!is_signed_integer(stored)) return limits.holds(bits) ? std::nullopt : std::optional(std::to_string(bits));
    const auto integer = static_cast<std::int64_t>(bits);
    return limits.holds(integer) ? std::nullopt : std::optional(std::to_string(integer));
}

std::string fit_hint(DType type, FitLimits limits) {
    if (is_real(type)) return "choose a wider dtype; if you intend infinity, convert the values with astype first";
    if (type == DType::Bool) return "a bool is 0 or 1; for packed bits or other bytes, use uint8";
    return fmt::format("{} holds {} to {}; if the values are meant to wrap around, convert them first",
                       run_file_name(type), static_cast<std::int64_t>(limits.low),
                       static_cast<std::uint64_t>(limits.high));
}

}  // namespace

void require_fit(Elements elements, const TensorSpec& tensor, const std::string& title, const Value& place) {
    if (is_complex(tensor.dtype))
        return require_fit(split_into_parts(std::move(elements)), tensor.parts(), title, place);
    // A file's bools are bytes, which can hold anything.
    if (elements.dtype == DType::Bool) elements.dtype = DType::Uint8;
    const DType stored = elements.dtype;
    const FitLimits limits = limits_of(tensor.dtype);
    if (limits.holds(limits_of(stored).low) && limits.holds(limits_of(stored).high) &&
        (is_real(tensor.dtype) || !is_real(stored)))
        return;

    const auto low = static_cast<double>(limits.low);
    const auto high = static_cast<double>(limits.high);
    std::array<std::byte, kChunkElements * sizeof(double)> raw;
    std::array<double, kChunkElements> values;
    for_each_chunk(tensor.elements(), kChunkElements, [&](std::int64_t first, std::int64_t count) {
        elements.read(first, count, raw.data());
        to_doubles(stored, raw.data(), std::span(values).first(static_cast<std::size_t>(count)));
        for (std::int64_t i = 0; i < count; ++i) {
            if (low < values[i] && values[i] < high && tensor.dtype != DType::Bool) continue;
            const auto text = misfit_of(stored, &raw[i * element_bytes(stored)], values[i], tensor.dtype, limits);
            if (!text) continue;
            throw place.error(fmt::format("{} has {} for {}, which does not fit {}", title, *text,
                                          tensor.element_name(first + i), run_file_name(tensor.dtype)),
                              fit_hint(tensor.dtype, limits));
        }
    });
}

}  // namespace ascsim
