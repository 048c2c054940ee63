// The short vectors of threads. One of three elements has the size and alignment of one of four.
#pragma once

#include "ascsim/core/tiny_types.h"
#include "ascsim/simt/threads.h"

namespace ascsim_simt {

template <typename T>
using Pair = T __attribute__((ext_vector_type(2)));

/// Two elements of 8 bits, which C++ cannot compute with.
template <typename T>
struct alignas(2) TinyPair {
    T x;
    T y;
};

template <typename T>
struct ElementOf {
    using Type = T;
};
template <>
struct ElementOf<Pair<half>> {
    using Type = half;
};
template <>
struct ElementOf<Pair<bfloat16_t>> {
    using Type = bfloat16_t;
};

/// Of a number, or of the elements of a half2 or bfloat16x2_t.
template <typename T, typename Element = typename ElementOf<std::remove_cv_t<T>>::Type>
constexpr DType kElementType = !std::is_integral_v<Element> ? ascsim_api::kDType<Element>
                               : sizeof(Element) == 8       ? (std::is_signed_v<Element> ? DType::Int64 : DType::Uint64)
                               : std::is_signed_v<Element>  ? DType::Int32
                                                            : DType::Uint32;

}  // namespace ascsim_simt

namespace ascsim_implied {

#define ASCSIM_SHORT_VECTORS(name, T)                                             \
    using name##2 = T __attribute__((ext_vector_type(2)));                        \
    using name##3 = T __attribute__((ext_vector_type(3)));                        \
    using name##4 = T __attribute__((ext_vector_type(4)));                        \
    ASCSIM_FN name##2 make_##name##2(T x, T y) { return name##2 {x, y}; }         \
    ASCSIM_FN name##3 make_##name##3(T x, T y, T z) { return name##3 {x, y, z}; } \
    ASCSIM_FN name##4 make_##name##4(T x, T y, T z, T w) { return name##4 {x, y, z, w}; }
ASCSIM_SHORT_VECTORS(char, signed char)
ASCSIM_SHORT_VECTORS(uchar, unsigned char)
ASCSIM_SHORT_VECTORS(short, short)
ASCSIM_SHORT_VECTORS(ushort, unsigned short)
ASCSIM_SHORT_VECTORS(int, int)
ASCSIM_SHORT_VECTORS(uint, unsigned int)
ASCSIM_SHORT_VECTORS(long, long)
ASCSIM_SHORT_VECTORS(ulong, unsigned long)
ASCSIM_SHORT_VECTORS(longlong, long long)
ASCSIM_SHORT_VECTORS(ulonglong, unsigned long long)
ASCSIM_SHORT_VECTORS(float, float)
#undef ASCSIM_SHORT_VECTORS

using half2 = ascsim_simt::Pair<half>;
using bfloat16x2_t = ascsim_simt::Pair<bfloat16_t>;
using hifloat8x2_t = ascsim_simt::TinyPair<hifloat8_t>;
using float8_e4m3x2_t = ascsim_simt::TinyPair<float8_e4m3_t>;
using float8_e5m2x2_t = ascsim_simt::TinyPair<float8_e5m2_t>;

ASCSIM_FN half2 make_half2(half x, half y) { return half2{x, y}; }
ASCSIM_FN bfloat16x2_t make_bfloat162(bfloat16_t x, bfloat16_t y) { return bfloat16x2_t{x, y}; }

}  // namespace ascsim_implied
