// The math library of threads, for floats and integers.
//
// The functions that C has too keep its declarations, so that a program's host code can use them. In a thread's code
// the compiler sends them to the simulator: see math_table.h.
#pragma once

#include "ascsim/simt/math_table.h"
#include "ascsim/simt/threads.h"

namespace ascsim_implied {

// The section only marks the declaration as ours.
#define ASCSIM_FROM_LIBRARY extern "C" __attribute__((section("ascsim.math")))
#define ASCSIM_DECLARE_ONE(name, work, formula) ASCSIM_FROM_LIBRARY float name(float) noexcept;
#define ASCSIM_DECLARE_TWO(name, work, formula) ASCSIM_FROM_LIBRARY float name(float, float) noexcept;
#define ASCSIM_DECLARE_ORDER(name, work, formula) ASCSIM_FROM_LIBRARY float name(int, float) noexcept;
ASCSIM_MATH_OF_ONE(ASCSIM_DECLARE_ONE)
ASCSIM_MATH_OF_TWO(ASCSIM_DECLARE_TWO)
ASCSIM_MATH_OF_ORDER(ASCSIM_DECLARE_ORDER)
#undef ASCSIM_DECLARE_ONE
#undef ASCSIM_DECLARE_TWO
#undef ASCSIM_DECLARE_ORDER
#undef ASCSIM_FROM_LIBRARY

// IEEE 754 gives these one result, so the host's will do.
#define ASCSIM_EXACT(name) \
    ASCSIM_FN float name(float x) { return __builtin_##name(x); }
ASCSIM_EXACT(fabsf)
ASCSIM_EXACT(floorf)
ASCSIM_EXACT(ceilf)
ASCSIM_EXACT(truncf)
ASCSIM_EXACT(roundf)
ASCSIM_EXACT(rintf)
ASCSIM_EXACT(nearbyintf)
#undef ASCSIM_EXACT
ASCSIM_FN float fmaf(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
ASCSIM_FN float copysignf(float x, float y) { return __builtin_copysignf(x, y); }
ASCSIM_FN float ldexpf(float x, int n) { return __builtin_ldexpf(x, n); }
ASCSIM_FN float scalbnf(float x, int32_t n) { return __builtin_ldexpf(x, n); }
ASCSIM_FN float scalblnf(float x, int64_t n) { return __builtin_scalblnf(x, n); }
ASCSIM_FN bool isnan(float x) { return __builtin_isnan(x); }
ASCSIM_FN bool isinf(float x) { return __builtin_isinf(x); }
ASCSIM_FN bool isfinite(float x) { return __builtin_isfinite(x); }
ASCSIM_FN int signbit(float x) { return __builtin_signbit(x) != 0; }
ASCSIM_FN int ilogbf(float x) {
    return x == 0 || isnan(x) ? INT32_MIN : isinf(x) ? INT32_MAX : static_cast<int>(logbf(x));
}

ASCSIM_FN long long llrintf(float x) {
    return ascsim_simt_convert(__builtin_bit_cast(uint32_t, x), ascsim::DType::Float, ascsim::DType::Int64,
                               ascsim::Rounding::NearestEven, true, false);
}
ASCSIM_FN long long llroundf(float x) { return llrintf(roundf(x)); }
ASCSIM_FN long lrintf(float x) { return llrintf(x); }
ASCSIM_FN long lroundf(float x) { return llroundf(x); }

ASCSIM_THREAD_FN void sincosf(float x, float* sine, float* cosine) {
    *sine = sinf(x);
    *cosine = cosf(x);
}
ASCSIM_THREAD_FN float modff(float x, float* whole) {
    *whole = truncf(x);
    return copysignf(isinf(x) ? 0 : x - truncf(x), x);
}
ASCSIM_THREAD_FN float frexpf(float x, int* exponent) {
    const int power = x == 0 || !isfinite(x) ? 0 : ilogbf(x) + 1;
    *exponent = power;
    return ldexpf(x, -power);
}
ASCSIM_THREAD_FN float remquof(float x, float y, int* quotient) {
    const float rest = remainderf(x, y);
    // The lowest three bits of the quotient, with its sign.
    const double below = __builtin_fmod(__builtin_fabs(x), 8.0 * fabsf(y)) - (signbit(x) ? -rest : rest);
    const int bits = isnan(rest) ? 0 : static_cast<int>(__builtin_rint(below / fabsf(y))) & 7;
    *quotient = signbit(x) != signbit(y) ? -bits : bits;
    return rest;
}

ASCSIM_THREAD_FN void sincospif(float x, float* sine, float* cosine) {
    *sine = sinpif(x);
    *cosine = cospif(x);
}

}  // namespace ascsim_implied

namespace ascsim_simt {

/// An infinite element wins over a NaN.
ASCSIM_THREAD_FN double length_of(int count, const float* elements) {
    double sum = 0;
    bool infinite = false;
    for (int each = 0; each < count || each == 0; ++each) {
        const double element = elements[each];
        infinite = infinite || __builtin_isinf(element);
        sum += element * element;
    }
    return infinite ? __builtin_inf() : __builtin_sqrt(sum);
}

}  // namespace ascsim_simt

namespace ascsim_implied {

ASCSIM_THREAD_FN float normf(int count, const float* all) { return ascsim_simt::length_of(count, all); }
ASCSIM_THREAD_FN float rnormf(int count, const float* all) { return 1 / ascsim_simt::length_of(count, all); }
ASCSIM_FN float norm4df(float a, float b, float c, float d) {
    const float all[] = {a, b, c, d};
    return normf(4, all);
}
ASCSIM_FN float rnorm4df(float a, float b, float c, float d) {
    const float all[] = {a, b, c, d};
    return rnormf(4, all);
}
ASCSIM_FN float norm3df(float a, float b, float c) { return norm4df(a, b, c, 0); }
ASCSIM_FN float rnorm3df(float a, float b, float c) { return rnorm4df(a, b, c, 0); }

ASCSIM_FN long labs(long x) { return x < 0 ? 0 - static_cast<unsigned long>(x) : x; }
ASCSIM_FN long long llabs(long long x) { return labs(x); }
#define ASCSIM_EXTREMES(prefix, T)                              \
    ASCSIM_FN T prefix##max(T x, T y) { return x < y ? y : x; } \
    ASCSIM_FN T prefix##min(T x, T y) { return y < x ? y : x; }
ASCSIM_EXTREMES(u, unsigned)
ASCSIM_EXTREMES(ll, long long)
ASCSIM_EXTREMES(ull, unsigned long long)
#undef ASCSIM_EXTREMES

}  // namespace ascsim_implied

// The device compiler's built-in spellings. glibc declares such names too, but does not export them.
extern "C" {
ASCSIM_FN float __expf(float x) noexcept { return ascsim_implied::expf(x); }
ASCSIM_FN float __logf(float x) noexcept { return ascsim_implied::logf(x); }
ASCSIM_FN float __floorf(float x) noexcept { return __builtin_floorf(x); }
}

ASCSIM_FN float __fdividef(float x, float y) { return ascsim_implied::fdividef(x, y); }
ASCSIM_FN float __saturatef(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }

ASCSIM_FN int __mulhi(int x, int y) { return static_cast<int>(static_cast<int64_t>(x) * y >> 32); }
ASCSIM_FN unsigned __umulhi(unsigned x, unsigned y) {
    return static_cast<unsigned>(static_cast<uint64_t>(x) * y >> 32);
}
ASCSIM_FN long long __mul64hi(long long x, long long y) {
    return static_cast<long long>(static_cast<__int128>(x) * y >> 64);
}
ASCSIM_FN unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
    return static_cast<unsigned long long>(static_cast<unsigned __int128>(x) * y >> 64);
}
ASCSIM_FN long long __mul_i32toi64(int x, int y) { return static_cast<long long>(x) * y; }
ASCSIM_FN unsigned long long __mul_i32toi64(unsigned x, unsigned y) { return static_cast<unsigned long long>(x) * y; }
ASCSIM_FN unsigned __umul24(unsigned x, unsigned y) { return (x & 0xFFFFFF) * (y & 0xFFFFFF); }
ASCSIM_FN int __mul24(int x, int y) {
    const auto low = [](int value) {
        return static_cast<unsigned>(static_cast<int>(static_cast<unsigned>(value) << 8) >> 8);
    };
    return static_cast<int>(low(x) * low(y));
}
ASCSIM_FN unsigned __usad(unsigned x, unsigned y, unsigned z) { return (x < y ? y - x : x - y) + z; }
ASCSIM_FN unsigned __sad(int x, int y, unsigned z) { return __usad(x ^ 0x80000000U, y ^ 0x80000000U, z); }
ASCSIM_FN int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
ASCSIM_FN int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
ASCSIM_FN unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
ASCSIM_FN unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }
ASCSIM_FN unsigned __byte_perm(unsigned x, unsigned y, unsigned selector) {
    const uint64_t both = static_cast<uint64_t>(y) << 32 | x;
    const auto pick = [=](int at) {
        return static_cast<unsigned>(both >> (selector >> 4 * at & 7) * 8 & 0xFF) << 8 * at;
    };
    return pick(0) | pick(1) | pick(2) | pick(3);
}

// These work on 32 bits, or on 64 if the argument has as many.
template <typename T>
ASCSIM_FN int __popc(T x) {
    return sizeof(T) == 8 ? __builtin_popcountll(x) : __builtin_popcount(x);
}
template <typename T>
ASCSIM_FN int __ffs(T x) {
    return sizeof(T) == 8 ? __builtin_ffsll(x) : __builtin_ffs(x);
}
template <typename T>
ASCSIM_FN int __clz(T x) {
    return sizeof(T) == 8 ? __builtin_clzg(static_cast<uint64_t>(x), 64) : __builtin_clzg(static_cast<uint32_t>(x), 32);
}
template <typename T>
ASCSIM_FN std::make_unsigned_t<decltype(+T())> __brev(T x) {
    return sizeof(T) == 8 ? __builtin_bitreverse64(x) : __builtin_bitreverse32(x);
}
