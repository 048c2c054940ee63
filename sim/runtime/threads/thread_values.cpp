// What threads compute beyond C++'s own arithmetic: conversions, atomics and the math library.
#include "sim/runtime/threads/thread_values.h"

#include <bit>
#include <cmath>
#include <numbers>

#include "sim/include/ascsim/isa/tiny_float.h"
#include "sim/include/ascsim/simt/math_table.h"
#include "sim/runtime/threads/thread_function.h"

namespace ascsim {
namespace {

bool is_wide_real(DType type) { return type == DType::Float || type == DType::Half || type == DType::Bfloat16; }
bool is_signed_word(DType type) { return type == DType::Int32 || type == DType::Int64; }

FloatFormat wide_format(DType type) {
    return type == DType::Float ? kFloatFormat : type == DType::Half ? kHalfFormat : kBfloat16Format;
}

double real_of_bits(DType type, std::uint64_t bits) {
    if (type == DType::Float) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (is_tiny_float(type)) return tiny_to_float(type, static_cast<std::uint8_t>(bits));
    const auto narrow = static_cast<std::uint16_t>(bits);
    return type == DType::Half ? half_to_float(narrow) : bfloat16_to_float(narrow);
}

std::int64_t integer_of_bits(DType type, std::uint64_t bits) {
    return type == DType::Int32 ? static_cast<std::int32_t>(bits) : static_cast<std::int64_t>(bits);
}

/// With bit 60 of CTRL set, bit 48 decides for every call.
bool thread_saturates(bool asked) {
    constexpr std::uint64_t kGlobalModeBit = 1ULL << 60;
    const std::uint64_t control = ThreadFunction::running == nullptr ? 0 : ThreadFunction::running->control();
    return (control & kGlobalModeBit) != 0 ? (control & Modes::kInfNanBit) == 0 : asked;
}

std::uint32_t clamp_narrow(DType type, std::uint32_t bits, bool asked) {
    const FloatFormat format = wide_format(type);
    const std::uint32_t magnitude = bits & (format.sign_bit() - 1);
    if (magnitude < format.infinity() || type == DType::Float || !thread_saturates(asked)) return bits;
    return magnitude == format.infinity() ? bits - 1 : 0;
}

double whole_number(double value, Rounding mode) {
    switch (mode) {
        case Rounding::NearestEven: return std::nearbyint(value);
        case Rounding::Floor: return std::floor(value);
        case Rounding::Ceiling: return std::ceil(value);
        case Rounding::NearestAway: return std::round(value);
        default: return std::trunc(value);
    }
}

std::uint64_t clamped_integer(DType type, double whole) {
    const int bits = static_cast<int>(size_of(type).value) * 8 - (is_signed_word(type) ? 1 : 0);
    if (std::isnan(whole)) return 0;
    if (whole >= std::ldexp(1.0, bits)) return ~0ULL >> (64 - bits);
    if (whole >= 0) return static_cast<std::uint64_t>(whole);
    return is_signed_word(type)
               ? static_cast<std::uint64_t>(static_cast<std::int64_t>(std::max(whole, -std::ldexp(1.0, bits))))
               : 0;
}

double flushed(double value) { return std::fabs(value) < 0x1p-126 ? std::copysign(0.0, value) : value; }

/// Beyond this size the chip reduces an angle in long arithmetic.
double angle(double value) {
    constexpr double kLargeAngle = 105615;
    if (std::fabs(value) > kLargeAngle && ThreadFunction::running != nullptr)
        ThreadFunction::running->charge(ThreadWork::LargeAngle);
    return value;
}

/// sin(pi * (x + shift)), which is exact at its zeros.
double sin_of_turns(double x, double shift) {
    if (std::isinf(static_cast<float>(x) * std::numbers::pi_v<float>)) return std::nan("");
    const double turns = std::remainder(std::remainder(x, 2.0) + shift, 2.0);
    if (turns == 0 || std::fabs(turns) == 1) return shift == 0 ? std::copysign(0.0, x) : 0.0;
    return std::sin(std::numbers::pi * turns);
}

double scaled_erfc(double x) {
    constexpr double kAsymptotic = 25;
    if (!(x > kAsymptotic)) return std::exp(x * x) * std::erfc(x);
    const double step = 1 / (2 * x * x);
    return (1 - step * (1 - 3 * step * (1 - 5 * step))) * std::numbers::inv_sqrtpi / x;
}

/// Newton's method on the logarithm, which is concave, so it converges from the right.
double inverse_erfc(double y) {
    if (!(y >= 0 && y <= 2)) return std::nan("");
    if (y > 1) return -inverse_erfc(2 - y);
    if (y == 0 || y == 1) return y == 0 ? HUGE_VAL : 0;
    double x = std::sqrt(-std::log(y));
    for (int round = 0; round < 8; ++round)
        x += std::log(std::erfc(x) / y) * scaled_erfc(x) / (2 * std::numbers::inv_sqrtpi);
    return x;
}

double inverse_erf(double y) {
    constexpr double kTiny = 1e-4;
    if (std::fabs(y) < kTiny) return y * (1 + std::numbers::pi * y * y / 12) / (2 * std::numbers::inv_sqrtpi);
    return std::copysign(inverse_erfc(1 - std::fabs(y)), y);
}

/// By its series, whose terms all have one sign.
double modified_bessel(int order, double x) {
    constexpr double kOverflows = 100;
    if (std::fabs(x) > kOverflows) return order == 0 ? HUGE_VAL : std::copysign(HUGE_VAL, x);
    double term = order == 0 ? 1 : x / 2;
    double sum = term;
    for (int k = 1; std::fabs(term) > std::fabs(sum) * 1e-17; ++k) sum += term *= x * x / (4.0 * k * (k + order));
    return sum;
}

}  // namespace

std::uint64_t combine_bits(ascsim_abi::ThreadAtomic operation, DType type, std::uint64_t old, std::uint64_t value) {
    using Operation = ascsim_abi::ThreadAtomic;
    if (is_wide_real(type) && operation <= Operation::Min) {
        const double a = real_of_bits(type, old);
        const double b = real_of_bits(type, value);
        const std::array results{a + b, a - b, std::fmax(a, b), std::fmin(a, b)};
        return encode_double(wide_format(type), results.at(index_of(operation)));
    }
    const bool less = is_signed_word(type) ? integer_of_bits(type, old) < integer_of_bits(type, value) : old < value;
    const std::uint64_t mask = ~0ULL >> (64 - size_of(type).value * 8);
    switch (operation) {
        case Operation::Add: return (old + value) & mask;
        case Operation::Sub: return (old - value) & mask;
        case Operation::Max: return less ? value : old;
        case Operation::Min: return less ? old : value;
        case Operation::Inc: return less ? old + 1 : 0;
        case Operation::Dec: return old == 0 || old > value ? value : old - 1;
        case Operation::And: return old & value;
        case Operation::Or: return old | value;
        case Operation::Xor: return old ^ value;
        default: return value;
    }
}

}  // namespace ascsim

using namespace ascsim;

uint64_t ascsim_simt_convert(uint64_t bits, DType from, DType to, Rounding mode, bool saturates, bool hybrid) {
    if (!is_wide_real(from) && !is_tiny_float(from)) {
        const bool negative = is_signed_word(from) && integer_of_bits(from, bits) < 0;
        const std::uint64_t magnitude = negative ? 0 - static_cast<std::uint64_t>(integer_of_bits(from, bits)) : bits;
        return clamp_narrow(to, encode_scaled(wide_format(to), negative, magnitude, 0, mode), saturates);
    }
    const double value = real_of_bits(from, bits);
    if (is_tiny_float(to)) {
        const Overflow overflow = thread_saturates(saturates) ? Overflow::Saturate : Overflow::Ieee;
        return hybrid ? hifloat8_hybrid(from, static_cast<float>(value), overflow)
                      : tiny_from_double(to, value, mode, overflow);
    }
    if (!is_wide_real(to)) return clamped_integer(to, whole_number(value, mode));
    return clamp_narrow(to, encode_double(wide_format(to), from == to ? whole_number(value, mode) : value, mode),
                        saturates);
}

uint64_t ascsim_simt_narrow(double value, DType to) {
    return clamp_narrow(to, encode_double(wide_format(to), value), false);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ASCSIM_DEFINE_ONE(name, work, formula)                       \
    extern "C" ASCSIM_EXPORT float ascsim_simt_##name(float given) { \
        const double x = given;                                      \
        return static_cast<float>(formula);                          \
    }
#define ASCSIM_DEFINE_TWO(name, work, formula)                                     \
    extern "C" ASCSIM_EXPORT float ascsim_simt_##name(float first, float second) { \
        const double x = first;                                                    \
        const double y = second;                                                   \
        return static_cast<float>(formula);                                        \
    }
#define ASCSIM_DEFINE_ORDER(name, work, formula) \
    extern "C" ASCSIM_EXPORT float ascsim_simt_##name(int n, float x) { return static_cast<float>(formula); }
// NOLINTEND(bugprone-macro-parentheses)
ASCSIM_MATH_OF_ONE(ASCSIM_DEFINE_ONE)
ASCSIM_MATH_OF_TWO(ASCSIM_DEFINE_TWO)
ASCSIM_MATH_OF_ORDER(ASCSIM_DEFINE_ORDER)
