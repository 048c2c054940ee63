// A thread's conversions between types, with each rounding mode.
#pragma once

#include "ascsim/simt/vector_types.h"

namespace ascsim_simt {

using ascsim::Rounding;

/// Between equal types it rounds to an integer.
template <typename To, typename From>
ASCSIM_FN To convert(From value, Rounding mode = Rounding::NearestEven, bool saturates = false, bool hybrid = false) {
    using Word = std::conditional_t<std::is_integral_v<From> && sizeof(From) < 4, int32_t, From>;
    return reinterpret<To>(ascsim_simt_convert(reinterpret<uint64_t>(Word(value)), kElementType<Word>, kElementType<To>,
                                               mode, saturates, hybrid));
}

template <typename To, typename From, typename Element = std::decay_t<decltype(To().x)>>
ASCSIM_FN To convert_pair(From value, Rounding mode = Rounding::NearestEven, bool saturates = false,
                          bool hybrid = false) {
    return To{convert<Element>(value.x, mode, saturates, hybrid), convert<Element>(value.y, mode, saturates, hybrid)};
}

}  // namespace ascsim_simt

#define ASCSIM_CONVERSION(name, how, From, To, ...) \
    ASCSIM_FN To name(From x) { return ascsim_simt::how<To>(x, ##__VA_ARGS__); }
#define ASCSIM_ROUNDINGS(name, tail, how, From, To, saturates)                                  \
    ASCSIM_CONVERSION(name##_rn##tail, how, From, To, ascsim::Rounding::NearestEven, saturates) \
    ASCSIM_CONVERSION(name##_rz##tail, how, From, To, ascsim::Rounding::Truncate, saturates)    \
    ASCSIM_CONVERSION(name##_rd##tail, how, From, To, ascsim::Rounding::Floor, saturates)       \
    ASCSIM_CONVERSION(name##_ru##tail, how, From, To, ascsim::Rounding::Ceiling, saturates)     \
    ASCSIM_CONVERSION(name##_rna##tail, how, From, To, ascsim::Rounding::NearestAway, saturates)
#define ASCSIM_PLAIN(name, From, To) ASCSIM_ROUNDINGS(name, , convert, From, To, false)
#define ASCSIM_SATURATING(name, how, From, To) \
    ASCSIM_ROUNDINGS(name, , how, From, To, false) ASCSIM_ROUNDINGS(name, _sat, how, From, To, true)
#define ASCSIM_WITH_INTEGERS(real, Real)                      \
    ASCSIM_PLAIN(__##real##2##real, Real, Real)               \
    ASCSIM_PLAIN(__##real##2int, Real, int)                   \
    ASCSIM_PLAIN(__##real##2uint, Real, unsigned)             \
    ASCSIM_PLAIN(__##real##2ll, Real, long long)              \
    ASCSIM_PLAIN(__##real##2ull, Real, unsigned long long)    \
    ASCSIM_SATURATING(__int2##real, convert, int, Real)       \
    ASCSIM_SATURATING(__uint2##real, convert, unsigned, Real) \
    ASCSIM_PLAIN(__ll2##real, long long, Real)                \
    ASCSIM_PLAIN(__ull2##real, unsigned long long, Real)

ASCSIM_WITH_INTEGERS(float, float)
ASCSIM_WITH_INTEGERS(half, half)
ASCSIM_WITH_INTEGERS(bfloat16, bfloat16_t)
ASCSIM_SATURATING(__float2half, convert, float, half)
ASCSIM_SATURATING(__float2bfloat16, convert, float, bfloat16_t)
ASCSIM_SATURATING(__bfloat162half, convert, bfloat16_t, half)
ASCSIM_PLAIN(__half2bfloat16, half, bfloat16_t)
ASCSIM_SATURATING(__float22half2, convert_pair, ascsim_implied::float2, ascsim_implied::half2)
ASCSIM_SATURATING(__float22bfloat162, convert_pair, ascsim_implied::float2, ascsim_implied::bfloat16x2_t)
ASCSIM_CONVERSION(__float2half, convert, float, half)
ASCSIM_CONVERSION(__float2bfloat16, convert, float, bfloat16_t)
ASCSIM_CONVERSION(__float2half_ro, convert, float, half, ascsim::Rounding::Odd)
ASCSIM_CONVERSION(__float2half_ro_sat, convert, float, half, ascsim::Rounding::Odd, true)
ASCSIM_CONVERSION(__float22half2_ro, convert_pair, ascsim_implied::float2, ascsim_implied::half2, ascsim::Rounding::Odd)
ASCSIM_CONVERSION(__float22half2_ro_sat, convert_pair, ascsim_implied::float2, ascsim_implied::half2,
                  ascsim::Rounding::Odd, true)
ASCSIM_CONVERSION(__half22float2, convert_pair, ascsim_implied::half2, ascsim_implied::float2)
ASCSIM_CONVERSION(__bfloat1622float2, convert_pair, ascsim_implied::bfloat16x2_t, ascsim_implied::float2)

#define ASCSIM_TO_HIFLOAT(name, From)                                                                                  \
    ASCSIM_CONVERSION(name##_rna, convert_pair, From, ascsim_implied::hifloat8x2_t, ascsim::Rounding::NearestAway)     \
    ASCSIM_CONVERSION(name##_rna_sat, convert_pair, From, ascsim_implied::hifloat8x2_t, ascsim::Rounding::NearestAway, \
                      true)                                                                                            \
    ASCSIM_CONVERSION(name##_rh, convert_pair, From, ascsim_implied::hifloat8x2_t, ascsim::Rounding::NearestAway,      \
                      false, true)                                                                                     \
    ASCSIM_CONVERSION(name##_rh_sat, convert_pair, From, ascsim_implied::hifloat8x2_t, ascsim::Rounding::NearestAway,  \
                      true, true)
ASCSIM_TO_HIFLOAT(__float22hif82, ascsim_implied::float2)
ASCSIM_TO_HIFLOAT(__half22hif82, ascsim_implied::half2)
ASCSIM_CONVERSION(__hif822float2, convert_pair, ascsim_implied::hifloat8x2_t, ascsim_implied::float2)
ASCSIM_CONVERSION(__hif822half2, convert_pair, ascsim_implied::hifloat8x2_t, ascsim_implied::half2)
ASCSIM_CONVERSION(__e4m3x22float2, convert_pair, ascsim_implied::float8_e4m3x2_t, ascsim_implied::float2)
ASCSIM_CONVERSION(__e5m2x22float2, convert_pair, ascsim_implied::float8_e5m2x2_t, ascsim_implied::float2)

ASCSIM_CONVERSION(__int_as_float, reinterpret, int, float)
ASCSIM_CONVERSION(__uint_as_float, reinterpret, unsigned, float)
ASCSIM_CONVERSION(__float_as_int, reinterpret, float, int)
ASCSIM_CONVERSION(__float_as_uint, reinterpret, float, unsigned)
ASCSIM_CONVERSION(__ushort_as_half, reinterpret, unsigned short, half)
ASCSIM_CONVERSION(__ushort_as_bfloat16, reinterpret, unsigned short, bfloat16_t)

#undef ASCSIM_TO_HIFLOAT
#undef ASCSIM_WITH_INTEGERS
#undef ASCSIM_SATURATING
#undef ASCSIM_PLAIN
#undef ASCSIM_ROUNDINGS
#undef ASCSIM_CONVERSION

ASCSIM_FN float __half2float(half x) { return x; }
ASCSIM_FN float __bfloat162float(bfloat16_t x) { return x; }

#define ASCSIM_HALVES(name, T, Two)                                                                             \
    ASCSIM_FN Two __floats2##name##2_rn(float x, float y) { return Two{__float2##name(x), __float2##name(y)}; } \
    ASCSIM_FN Two __float2##name##2_rn(float x) { return __floats2##name##2_rn(x, x); }                         \
    ASCSIM_FN Two __halves2##name##2(T x, T y) { return Two{x, y}; }                                            \
    ASCSIM_FN Two __##name##2##name##2(T x) { return Two{x, x}; }                                               \
    ASCSIM_FN T __low2##name(Two x) { return x.x; }                                                             \
    ASCSIM_FN T __high2##name(Two x) { return x.y; }                                                            \
    ASCSIM_FN float __low2float(Two x) { return x.x; }                                                          \
    ASCSIM_FN float __high2float(Two x) { return x.y; }                                                         \
    ASCSIM_FN Two __low2##name##2(Two x) { return Two{x.x, x.x}; }                                              \
    ASCSIM_FN Two __high2##name##2(Two x) { return Two{x.y, x.y}; }                                             \
    ASCSIM_FN Two __lows2##name##2(Two x, Two y) { return Two{x.x, y.x}; }                                      \
    ASCSIM_FN Two __highs2##name##2(Two x, Two y) { return Two{x.y, y.y}; }                                     \
    ASCSIM_FN Two __lowhigh2highlow(Two x) { return Two{x.y, x.x}; }
ASCSIM_HALVES(half, half, ascsim_implied::half2)
ASCSIM_HALVES(bfloat16, bfloat16_t, ascsim_implied::bfloat16x2_t)
#undef ASCSIM_HALVES

enum __asc_fp8_interpretation_t { __ASC_E4M3, __ASC_E5M2 };
enum __asc_saturation_t { __ASC_NOSAT, __ASC_SATFINITE };
using __asc_fp8x2_storage_t = unsigned short;

ASCSIM_FN __asc_fp8x2_storage_t __asc_cvt_float2_to_fp8x2(ascsim_implied::float2 x, __asc_saturation_t saturation,
                                                          __asc_fp8_interpretation_t format) {
    const auto bits = [=](float value) {
        return ascsim_simt_convert(__float_as_uint(value), ascsim::DType::Float,
                                   format == __ASC_E4M3 ? ascsim::DType::Fp8E4M3 : ascsim::DType::Fp8E5M2,
                                   ascsim::Rounding::NearestEven, saturation == __ASC_SATFINITE, false);
    };
    return static_cast<__asc_fp8x2_storage_t>(bits(x.x) | bits(x.y) << 8);
}
