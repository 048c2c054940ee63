// Conversions between numbers and the floating-point types of 8 and 4 bits.
// The kernel headers include this file too, so it is freestanding C++17.
#pragma once

#include <stdint.h>

#include "dtype_table.h"
#include "narrow_float.h"

namespace ascsim {

constexpr bool is_tiny_float(DType type) {
    return kDTypeRows[static_cast<int>(type)].kind == DTypeRow::Kind::Quantised;
}

/// What becomes of a value that the type cannot hold.
enum class Overflow : uint8_t {
    /// It becomes infinity, or NaN in fp8_e4m3fn. The 4-bit types and fp8_e8m0 have neither, and saturate.
    Ieee,
    /// It becomes the nearest finite value, and NaN becomes zero.
    Saturate,
    /// The same, but NaN stays. Bit 50 of the CTRL register asks for this.
    SaturateKeepNan
};

namespace tiny {

/// A type with a sign, a biased exponent and subnormals. The codes are those of positive values, and 0 means none.
struct Format {
    int fraction_bits;
    int bias;
    uint32_t sign_bit;
    uint32_t largest;
    uint32_t infinity;
    uint32_t nan;
};

constexpr Format format_of(DType type) {
    if (type == DType::Fp8E4M3) return {3, 7, 0x80, 0x7e, 0, 0x7f};
    if (type == DType::Fp8E5M2) return {2, 15, 0x80, 0x7b, 0x7c, 0x7f};
    return {type == DType::Fp4E2M1 ? 1 : 2, 1, 8, 7, 0, 0};
}

inline constexpr uint32_t kHifloatNan = 0x80;
inline constexpr uint32_t kHifloatInfinity = 0x6f;
inline constexpr int kHifloatLeastExponent = -22;
inline constexpr int kHifloatLeastNormal = -15;
inline constexpr int kHifloatMostExponent = 15;
inline constexpr float kNan = __builtin_nanf("");
inline constexpr float kInfinity = __builtin_inff();

constexpr double power_of_two(int exponent) {
    return __builtin_bit_cast(double, static_cast<uint64_t>(exponent + 1023) << 52);
}

/// A double as `magnitude` times two to the power `exponent - 52`.
struct Parts {
    bool negative;
    bool nan;
    int exponent;
    uint64_t magnitude;
};

constexpr Parts parts_of(double value) {
    constexpr uint64_t kHiddenBit = 1ULL << 52;
    const auto bits = __builtin_bit_cast(uint64_t, value);
    const int field = static_cast<int>(bits >> 52) & 0x7ff;
    const uint64_t fraction = bits & (kHiddenBit - 1);
    return {(bits >> 63) != 0, field == 0x7ff && fraction != 0, field == 0 ? -1022 : field - 1023,
            field == 0 ? fraction : fraction | kHiddenBit};
}

constexpr float decode(Format format, uint32_t bits) {
    const uint32_t code = bits & (format.sign_bit - 1);
    const float sign = (bits & format.sign_bit) != 0 ? -1.0F : 1.0F;
    if (code > format.largest) return code == format.infinity ? sign * kInfinity : kNan;
    const uint32_t hidden = 1U << format.fraction_bits;
    const int field = static_cast<int>(code / hidden);
    const double unit = power_of_two((field == 0 ? 1 : field) - format.bias - format.fraction_bits);
    return sign * static_cast<float>((field == 0 ? code : hidden + code % hidden) * unit);
}

constexpr uint32_t encode(Format format, Parts value, Rounding mode, Overflow overflow) {
    if (value.nan) return overflow == Overflow::Saturate ? 0 : format.nan;
    const uint32_t sign = value.negative ? format.sign_bit : 0;
    const int field = value.exponent + format.bias < 1 ? 1 : value.exponent + format.bias;
    const int shift = field - format.bias - format.fraction_bits - (value.exponent - 52);
    // The hidden bit, or a carry out of the fraction, adds to the exponent field.
    const uint64_t code = (static_cast<uint64_t>(field - 1) << format.fraction_bits) +
                          shift_and_round(value.magnitude, shift, value.negative, mode);
    if (code <= format.largest) return sign | static_cast<uint32_t>(code);
    const bool infinite = value.exponent == 1024;
    const bool towards_zero = mode == Rounding::Truncate || mode == Rounding::Odd ||
                              mode == (value.negative ? Rounding::Ceiling : Rounding::Floor);
    if (overflow != Overflow::Ieee || format.nan == 0 || (towards_zero && !infinite)) return sign | format.largest;
    return format.infinity != 0 ? sign | format.infinity : format.nan;
}

/// The further hifloat8's exponent is from zero, the fewer bits are left for the fraction.
constexpr int hifloat_fraction_bits(int exponent) {
    const int distance = exponent < 0 ? -exponent : exponent;
    return exponent < kHifloatLeastNormal ? 0 : distance < 4 ? 3 : distance < 8 ? 2 : 1;
}

constexpr float decode_hifloat(uint32_t bits) {
    const uint32_t code = bits & 0x7f;
    const float sign = (bits & 0x80) != 0 ? -1.0F : 1.0F;
    if (code == 0) return sign < 0 ? kNan : 0.0F;
    if (code == kHifloatInfinity) return sign * kInfinity;
    if (code < 8) return sign * static_cast<float>(power_of_two(static_cast<int>(code) + kHifloatLeastExponent - 1));
    const int width = code >= 0x60 ? 4 : code >= 0x40 ? 3 : code >= 0x20 ? 2 : code >= 0x10 ? 1 : 0;
    const uint32_t steps = width == 4 ? 2 : width == 3 ? 4 : 8;
    // The exponent is a sign and a magnitude whose leading 1 is implied.
    const uint32_t leading = (1U << width) / 2;
    const int distance = width == 0 ? 0 : static_cast<int>(leading + code / steps % leading);
    const int exponent = (code / steps & leading) != 0 ? -distance : distance;
    return sign * static_cast<float>((steps + code % steps) * power_of_two(exponent) / steps);
}

/// `significand` has the hidden bit and hifloat_fraction_bits(exponent) more, or it has carried out of them.
constexpr uint32_t pack_hifloat(bool negative, int exponent, uint64_t significand, Overflow overflow) {
    if (significand == 0) return 0;
    const uint32_t sign = negative ? 0x80 : 0;
    const uint32_t steps = 1U << hifloat_fraction_bits(exponent);
    const uint32_t fraction = static_cast<uint32_t>(significand) % steps;
    if (significand / steps == 2) ++exponent;
    if (exponent > kHifloatMostExponent || (exponent == kHifloatMostExponent && fraction != 0))
        return sign | (overflow == Overflow::Ieee ? kHifloatInfinity : kHifloatInfinity - 1);
    if (exponent < kHifloatLeastNormal) return sign | static_cast<uint32_t>(exponent - kHifloatLeastExponent + 1);
    if (exponent == 0) return sign | 8 | fraction;
    const auto distance = static_cast<uint32_t>(exponent < 0 ? -exponent : exponent);
    const uint32_t leading = 1U << (31 - __builtin_clz(distance));
    const uint32_t prefix = leading == 8 ? 0x60 : leading * 0x10;
    return sign | prefix | (exponent < 0 ? distance : distance - leading) << hifloat_fraction_bits(exponent) | fraction;
}

constexpr uint32_t encode_hifloat(Parts value, Rounding mode, Overflow overflow) {
    if (value.nan) return overflow == Overflow::Saturate ? 0 : kHifloatNan;
    const int exponent = value.exponent < kHifloatLeastExponent ? kHifloatLeastExponent : value.exponent;
    const int shift = 52 - hifloat_fraction_bits(exponent) + exponent - value.exponent;
    return pack_hifloat(value.negative, exponent, shift_and_round(value.magnitude, shift, value.negative, mode),
                        overflow);
}

/// The chip keeps the exponent field of a bfloat16, which is truncation. The sign is dropped.
constexpr uint32_t encode_scale(Parts value, Rounding mode) {
    if (value.nan) return 0xff;
    const int field = value.exponent + 127 + (shift_and_round(value.magnitude, 52, false, mode) == 2 ? 1 : 0);
    return value.exponent < -127 ? 0 : field > 0xfe ? 0xfe : static_cast<uint32_t>(field);
}

}  // namespace tiny

/// The value of an element, which a float holds exactly. A 4-bit element is in the low half of `bits`.
constexpr float tiny_to_float(DType type, uint32_t bits) {
    if (type == DType::Hifloat8) return tiny::decode_hifloat(bits);
    if (type != DType::Fp8E8M0) return tiny::decode(tiny::format_of(type), bits);
    return bits == 0xff ? tiny::kNan : static_cast<float>(tiny::power_of_two(static_cast<int>(bits) - 127));
}

/// How the chip rounds to a type unless it is told otherwise.
constexpr Rounding usual_rounding(DType type) {
    if (type == DType::Fp8E8M0) return Rounding::Truncate;
    return type == DType::Hifloat8 ? Rounding::NearestAway : Rounding::NearestEven;
}

constexpr uint8_t tiny_from_double(DType type, double value, Rounding mode, Overflow overflow) {
    const tiny::Parts parts = tiny::parts_of(value);
    if (type == DType::Hifloat8) return static_cast<uint8_t>(tiny::encode_hifloat(parts, mode, overflow));
    if (type == DType::Fp8E8M0) return static_cast<uint8_t>(tiny::encode_scale(parts, mode));
    return static_cast<uint8_t>(tiny::encode(tiny::format_of(type), parts, mode, overflow));
}

constexpr uint8_t tiny_from_double(DType type, double value) {
    return tiny_from_double(type, value, usual_rounding(type), Overflow::Ieee);
}

/// CAST_HYBRID, from a half or a float. Near 1 it rounds to nearest. Elsewhere it rounds up if the bits that are lost
/// reach a threshold, which the lowest bits of the source give: so it looks random, but a value has one result.
constexpr uint8_t hifloat8_hybrid(DType source, float value, Overflow overflow) {
    const tiny::Parts parts = tiny::parts_of(value);
    const int lowest = tiny::kHifloatLeastExponent - 1;
    if (parts.nan || parts.exponent < lowest || parts.exponent > tiny::kHifloatMostExponent ||
        tiny::hifloat_fraction_bits(parts.exponent) == 3) {
        return static_cast<uint8_t>(tiny::encode_hifloat(parts, Rounding::NearestAway, overflow));
    }
    const int width = source == DType::Half ? 2 : 14;
    const uint64_t mask = (1U << width) - 1;
    const uint64_t threshold =
        source == DType::Half ? (half_from_double(value) & 1U) << 1 | 1 : __builtin_bit_cast(uint32_t, value) & mask;
    const int exponent = parts.exponent == lowest ? lowest + 1 : parts.exponent;
    const int shift = 52 - tiny::hifloat_fraction_bits(exponent) + exponent - parts.exponent;
    const bool up = (parts.magnitude >> (shift - width) & mask) >= threshold;
    return static_cast<uint8_t>(
        tiny::pack_hifloat(parts.negative, exponent, (parts.magnitude >> shift) + (up ? 1 : 0), overflow));
}

}  // namespace ascsim
