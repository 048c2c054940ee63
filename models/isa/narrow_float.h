// Conversions between the bits of IEEE binary formats and numbers, in every rounding mode of the chip.
// The kernel headers include this file too, so it is freestanding C++17.
#pragma once

#include <stdint.h>

namespace ascsim {

enum class Rounding : uint8_t { NearestEven, Floor, Ceiling, NearestAway, Truncate, Odd };

struct FloatFormat {
    int exponent_bits;
    int fraction_bits;

    constexpr int bias() const { return (1 << (exponent_bits - 1)) - 1; }
    constexpr uint32_t sign_bit() const { return 1U << (exponent_bits + fraction_bits); }
    constexpr uint32_t infinity() const { return ((1U << exponent_bits) - 1) << fraction_bits; }
    constexpr uint32_t largest() const { return infinity() - 1; }
    /// The one NaN that the chip's arithmetic produces.
    constexpr uint32_t nan() const { return sign_bit() - 1; }
};

inline constexpr FloatFormat kHalfFormat{5, 10};
inline constexpr FloatFormat kBfloat16Format{8, 7};
inline constexpr FloatFormat kFloatFormat{8, 23};

/// `magnitude` divided by two to the power `shift` and rounded, for a number of the given sign.
constexpr uint64_t shift_and_round(uint64_t magnitude, int shift, bool negative, Rounding mode) {
    if (shift <= 0) return magnitude << -shift;
    constexpr uint64_t kTie = 1ULL << 63;
    const uint64_t kept = shift < 64 ? magnitude >> shift : 0;
    const uint64_t lost = shift <= 64 ? magnitude << (64 - shift) : static_cast<uint64_t>(magnitude != 0);
    if (lost == 0) return kept;
    switch (mode) {
        case Rounding::NearestEven: return kept + (lost == kTie ? kept & 1 : lost >> 63);
        case Rounding::NearestAway: return kept + (lost >> 63);
        case Rounding::Floor: return negative ? kept + 1 : kept;
        case Rounding::Ceiling: return negative ? kept : kept + 1;
        case Rounding::Odd: return kept | 1;
        case Rounding::Truncate: break;
    }
    return kept;
}

/// The bits of `magnitude` times two to the power `exponent`. Overflow follows IEEE 754.
constexpr uint32_t encode_scaled(FloatFormat format, bool negative, uint64_t magnitude, int exponent, Rounding mode) {
    const uint32_t sign = negative ? format.sign_bit() : 0;
    if (magnitude == 0) return sign;
    const int leading = exponent + 63 - __builtin_clzll(magnitude) + format.bias();
    const int field = leading < 1 ? 1 : leading;
    const int shift = field - format.bias() - format.fraction_bits - exponent;
    // The hidden bit, or a carry out of the fraction, adds to the exponent field.
    const uint64_t bits =
        (static_cast<uint64_t>(field - 1) << format.fraction_bits) + shift_and_round(magnitude, shift, negative, mode);
    if (bits < format.infinity()) return sign | static_cast<uint32_t>(bits);
    const bool towards_zero =
        mode == Rounding::Truncate || mode == Rounding::Odd || mode == (negative ? Rounding::Ceiling : Rounding::Floor);
    return sign | (towards_zero ? format.largest() : format.infinity());
}

constexpr uint32_t encode_double(FloatFormat format, double value, Rounding mode = Rounding::NearestEven) {
    constexpr uint64_t kHiddenBit = 1ULL << 52;
    const auto bits = __builtin_bit_cast(uint64_t, value);
    const bool negative = (bits >> 63) != 0;
    const int field = static_cast<int>(bits >> 52) & 0x7ff;
    const uint64_t fraction = bits & (kHiddenBit - 1);
    if (field == 0x7ff) return fraction != 0 ? format.nan() : (negative ? format.sign_bit() : 0) | format.infinity();
    if (field == 0) return encode_scaled(format, negative, fraction, -1074, mode);
    return encode_scaled(format, negative, fraction | kHiddenBit, field - 1075, mode);
}

constexpr uint32_t encode_integer(FloatFormat format, int64_t value, Rounding mode = Rounding::NearestEven) {
    const auto bits = static_cast<uint64_t>(value);
    return encode_scaled(format, value < 0, value < 0 ? 0 - bits : bits, 0, mode);
}

constexpr uint16_t half_from_double(double value) { return static_cast<uint16_t>(encode_double(kHalfFormat, value)); }

constexpr uint16_t bfloat16_from_double(double value) {
    return static_cast<uint16_t>(encode_double(kBfloat16Format, value));
}

constexpr float half_to_float(uint16_t bits) {
    const uint32_t sign = (bits & 0x8000U) << 16;
    const uint32_t magnitude = bits & 0x7fffU;
    if (magnitude >= 0x7c00U) return __builtin_bit_cast(float, sign | 0x7f800000U | magnitude << 13);
    if (magnitude >= 0x0400U) return __builtin_bit_cast(float, sign | ((magnitude << 13) + ((127U - 15U) << 23)));
    const float subnormal = static_cast<float>(magnitude) * 0x1p-24F;
    return sign != 0 ? -subnormal : subnormal;
}

constexpr float bfloat16_to_float(uint16_t bits) {
    return __builtin_bit_cast(float, static_cast<uint32_t>(bits) << 16);
}

}  // namespace ascsim
