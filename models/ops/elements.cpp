#include "models/ops/elements.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "models/ops/simd.h"

#if defined(__x86_64__)
#include <cpuid.h>
#include <immintrin.h>
#endif

namespace ascsim {
namespace {

constexpr float kLargestHalf = 65504;

#if defined(__x86_64__)
constexpr int kWideLanes = 8;

bool host_has_wide_simd() {
    // This runs while the program starts, perhaps before the compiler's own set-up.
    __builtin_cpu_init();
    std::array<unsigned, 4> features{};
    return __builtin_cpu_supports("avx2") &&
           __get_cpuid(1, features.data(), &features[1], &features[2], &features[3]) && (features[2] & bit_F16C) != 0;
}

/// These two convert whole groups of eight, and return how many elements that was.
ASCSIM_WIDE_SIMD int widen_halves(const std::byte* halves, float* values, int count) {
    int done = 0;
    for (; done + kWideLanes <= count; done += kWideLanes, halves += sizeof(__m128i)) {
        _mm256_storeu_ps(values + done, _mm256_cvtph_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(halves))));
    }
    return done;
}

ASCSIM_WIDE_SIMD int narrow_to_halves(const float* values, std::byte* halves, int count, bool saturate) {
    const __m256 limit = _mm256_set1_ps(saturate ? kLargestHalf : std::numeric_limits<float>::infinity());
    const __m256 for_nan = _mm256_castsi256_ps(_mm256_set1_epi32(saturate ? 0 : static_cast<int>(kFloatFormat.nan())));
    int done = 0;
    for (; done + kWideLanes <= count; done += kWideLanes, halves += sizeof(__m128i)) {
        const __m256 given = _mm256_loadu_ps(values + done);
        const __m256 limited = _mm256_max_ps(_mm256_min_ps(given, limit), -limit);
        const __m256 result = _mm256_blendv_ps(limited, for_nan, _mm256_cmp_ps(given, given, _CMP_UNORD_Q));
        _mm_storeu_si128(reinterpret_cast<__m128i*>(halves), _mm256_cvtps_ph(result, _MM_FROUND_TO_NEAREST_INT));
    }
    return done;
}
#else
bool host_has_wide_simd() { return false; }
int widen_halves(const std::byte*, float*, int) { return 0; }
int narrow_to_halves(const float*, std::byte*, int, bool) { return 0; }
#endif

std::uint16_t limit_narrow(FloatFormat format, std::uint32_t bits, bool saturate) {
    const std::uint32_t magnitude = bits & ~format.sign_bit();
    const std::uint32_t for_nan = saturate ? 0 : format.nan();
    const std::uint32_t finite = saturate && magnitude == format.infinity() ? bits - 1 : bits;
    return static_cast<std::uint16_t>(magnitude > format.infinity() ? for_nan : finite);
}

/// Drops the low bits of a float's pattern, ties to even.
std::uint32_t drop_bits(std::uint32_t bits, int count) {
    return (bits + ((1U << (count - 1)) - 1) + (bits >> count & 1)) >> count;
}

// The two roundings that kernels use in bulk, without branches, so that they vectorise on every host.
std::uint32_t nearest_half(float value) {
    const float magnitude = std::fabs(value);
    const auto bits = std::bit_cast<std::uint32_t>(magnitude);
    const std::uint32_t normal = std::min(drop_bits(bits - ((127U - 15U) << 23), 13), kHalfFormat.infinity());
    // The last place of 0.5 is the last place of a subnormal half.
    const std::uint32_t subnormal = std::bit_cast<std::uint32_t>(magnitude + 0.5F) - std::bit_cast<std::uint32_t>(0.5F);
    const std::uint32_t number = bits < std::bit_cast<std::uint32_t>(0x1p-14F) ? subnormal : normal;
    const std::uint32_t sign = std::bit_cast<std::uint32_t>(value) >> 16 & kHalfFormat.sign_bit();
    return bits > kFloatFormat.infinity() ? kHalfFormat.nan() : sign | number;
}

std::uint32_t nearest_bfloat16(float value) {
    return std::isnan(value) ? kBfloat16Format.nan() : drop_bits(std::bit_cast<std::uint32_t>(value), 16);
}

template <class From, class To, class Convert>
void convert_elements(const void* from, void* to, int count, Convert convert) {
    run_vectorised([=] {
        for (int i = 0; i < count; ++i) {
            const auto converted = convert(element_at<From>(static_cast<const std::byte*>(from), i));
            set_element(static_cast<std::byte*>(to), i, static_cast<To>(converted));
        }
    });
}

void store_halves(const float* values, std::byte* halves, int count, bool saturate) {
    const std::int64_t done = kWideSimd ? narrow_to_halves(values, halves, count, saturate) : 0;
    if (done == count) return;
    convert_elements<float, std::uint16_t>(
        values + done, halves + 2 * done, count - static_cast<int>(done),
        [=](float value) { return limit_narrow(kHalfFormat, nearest_half(value), saturate); });
}

/// Calls `visit` with a zero of an integer type of whole bytes.
template <class Visitor>
void with_integer(DType type, Visitor&& visit) {
    switch (type) {
        case DType::Int8: return visit(std::int8_t{0});
        case DType::Uint8: return visit(std::uint8_t{0});
        case DType::Int16: return visit(std::int16_t{0});
        case DType::Uint16: return visit(std::uint16_t{0});
        case DType::Int32: return visit(std::int32_t{0});
        case DType::Uint32: return visit(std::uint32_t{0});
        default: return visit(std::int64_t{0});
    }
}

void store_nibbles(const std::int64_t* values, std::byte* nibbles, int count, bool saturate) {
    for (int i = 0; i < count; ++i) {
        const auto nibble =
            static_cast<std::byte>((saturate ? std::clamp<std::int64_t>(values[i], -8, 7) : values[i]) & 15);
        nibbles[i / 2] = i % 2 == 0 ? nibble : nibbles[i / 2] | nibble << 4;
    }
}

void load_tiny_floats(DType type, const std::uint8_t* bytes, float* values, int count) {
    static const auto tables = [] {
        std::array<std::array<float, 256>, kDTypeCount> made{};
        for (const DTypeRow& row : kDTypeRows) {
            for (std::uint32_t bits = 0; is_tiny_float(row.type) && bits < 256; ++bits)
                made[index_of(row.type)][bits] = tiny_to_float(row.type, bits);
        }
        return made;
    }();
    const float* table = tables[index_of(type)].data();
    if (bits_of(type) == 8) {
        for (int i = 0; i < count; ++i) values[i] = table[bytes[i]];
    } else {
        for (int i = 0; i < count; ++i) values[i] = table[bytes[i / 2] >> (i % 2 * 4) & 15];
    }
}

std::int64_t clamp_to_int64(float integral) {
    if (std::fabs(integral) < 0x1p63F) return static_cast<std::int64_t>(integral);
    if (std::isnan(integral)) return 0;
    return integral < 0 ? std::numeric_limits<std::int64_t>::min() : std::numeric_limits<std::int64_t>::max();
}

void store_as_integers(DType type, const float* values, void* elements, int count, bool saturate, Rounding rounding) {
    std::array<float, kBatchLanes> rounded;
    std::array<std::int64_t, kBatchLanes> integers;
    std::copy_n(values, count, rounded.begin());
    round_to_integral(rounded.data(), count, rounding);
    std::transform(rounded.begin(), rounded.begin() + count, integers.begin(), clamp_to_int64);
    store_elements(type, integers.data(), elements, count, saturate);
}

}  // namespace

const bool kWideSimd = host_has_wide_simd() && std::getenv("ASCSIM_PORTABLE_SIMD") == nullptr;

void load_elements(DType type, const void* elements, float* values, int count) {
    if (type == DType::Float) {
        std::memcpy(values, elements, sizeof(float) * static_cast<std::size_t>(count));
    } else if (is_tiny_float(type)) {
        load_tiny_floats(type, static_cast<const std::uint8_t*>(elements), values, count);
    } else if (type == DType::Bfloat16) {
        convert_elements<std::uint16_t, float>(elements, values, count,
                                               [](auto bits) { return bfloat16_to_float(bits); });
    } else {
        const auto* halves = static_cast<const std::byte*>(elements);
        const std::int64_t done = kWideSimd ? widen_halves(halves, values, count) : 0;
        if (done == count) return;
        convert_elements<std::uint16_t, float>(halves + 2 * done, values + done, count - static_cast<int>(done),
                                               [](auto bits) { return half_to_float(bits); });
    }
}

void load_elements(DType type, const void* elements, std::int64_t* values, int count) {
    if (type == DType::Int4) {
        const auto* nibbles = static_cast<const std::uint8_t*>(elements);
        for (int i = 0; i < count; ++i) values[i] = ((nibbles[i / 2] >> (i % 2 * 4) & 15) ^ 8) - 8;
        return;
    }
    with_integer(type, [&](auto zero) {
        convert_elements<decltype(zero), std::int64_t>(elements, values, count, [](auto value) { return value; });
    });
}

void store_elements(DType type, const float* values, void* elements, int count, bool saturate, Rounding rounding) {
    auto* bytes = static_cast<std::byte*>(elements);
    if (!is_real(type)) {
        store_as_integers(type, values, elements, count, saturate, rounding);
    } else if (is_tiny_float(type)) {
        store_tiny_floats(type, values, elements, count, overflow_for(saturate, false), rounding);
    } else if (type == DType::Float) {
        convert_elements<float, std::uint32_t>(values, elements, count, [](float value) {
            return std::isnan(value) ? kFloatFormat.nan() : std::bit_cast<std::uint32_t>(value);
        });
    } else if (rounding != Rounding::NearestEven) {
        const FloatFormat format = type == DType::Half ? kHalfFormat : kBfloat16Format;
        for (int i = 0; i < count; ++i) set_element(bytes, i, encode_narrow(format, values[i], saturate, rounding));
    } else if (type == DType::Half) {
        store_halves(values, bytes, count, saturate);
    } else {
        convert_elements<float, std::uint16_t>(values, elements, count, [=](float value) {
            return limit_narrow(kBfloat16Format, nearest_bfloat16(value), saturate);
        });
    }
}

void store_elements(DType type, const std::int64_t* values, void* elements, int count, bool saturate) {
    if (type == DType::Int4) return store_nibbles(values, static_cast<std::byte*>(elements), count, saturate);
    with_integer(type, [&](auto zero) {
        using Limits = std::numeric_limits<decltype(zero)>;
        const std::int64_t low = saturate ? Limits::min() : std::numeric_limits<std::int64_t>::min();
        const std::int64_t high = saturate ? Limits::max() : std::numeric_limits<std::int64_t>::max();
        convert_elements<std::int64_t, decltype(zero)>(
            values, elements, count, [=](std::int64_t value) { return std::clamp(value, low, high); });
    });
}

void store_tiny_floats(DType type, const float* values, void* elements, int count, Overflow overflow,
                       Rounding rounding) {
    auto* bytes = static_cast<std::uint8_t*>(elements);
    for (int i = 0; i < count; ++i) {
        const std::uint8_t bits = tiny_from_double(type, values[i], rounding, overflow);
        if (bits_of(type) == 8) {
            bytes[i] = bits;
        } else {
            bytes[i / 2] = i % 2 == 0 ? bits : static_cast<std::uint8_t>(bytes[i / 2] | bits << 4);
        }
    }
}

void store_hybrid(DType source, const float* values, void* elements, int count, Overflow overflow) {
    std::transform(values, values + count, static_cast<std::uint8_t*>(elements),
                   [=](float value) { return hifloat8_hybrid(source, value, overflow); });
}

std::uint16_t encode_narrow(FloatFormat format, double value, bool saturate, Rounding rounding) {
    return limit_narrow(format, encode_double(format, value, rounding), saturate);
}

void round_to_half(float* values, int count, bool saturate) {
    std::array<std::byte, sizeof(std::uint16_t) * kBatchLanes> halves;
    store_halves(values, halves.data(), count, saturate);
    load_elements(DType::Half, halves.data(), values, count);
}

void round_to_integral(float* values, int count, Rounding rounding) {
    const auto apply = [&](auto round) { convert_elements<float, float>(values, values, count, round); };
    switch (rounding) {
        case Rounding::Floor: return apply([](float value) { return std::floor(value); });
        case Rounding::Ceiling: return apply([](float value) { return std::ceil(value); });
        case Rounding::NearestAway: return apply([](float value) { return std::round(value); });
        case Rounding::Truncate: return apply([](float value) { return std::trunc(value); });
        default: return apply([](float value) { return std::nearbyint(value); });
    }
}

}  // namespace ascsim
