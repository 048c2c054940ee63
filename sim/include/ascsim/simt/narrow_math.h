// The math library of threads for half and bfloat16_t, singly and in pairs. Each result is rounded once.
#pragma once

#include "ascsim/simt/conversions.h"
#include "ascsim/simt/math.h"

namespace ascsim_simt {

template <typename T>
ASCSIM_FN T narrow(double value) {
    return reinterpret<T>(ascsim_simt_narrow(value, kElementType<T>));
}

}  // namespace ascsim_simt

#define ASCSIM_OF_ONE(name, paired, T, formula) \
    ASCSIM_FN T name(T given) {                 \
        const float x = given;                  \
        return ascsim_simt::narrow<T>(formula); \
    }                                           \
    ASCSIM_FN ascsim_simt::Pair<T> paired(ascsim_simt::Pair<T> x) { return ascsim_simt::Pair<T>{name(x.x), name(x.y)}; }
#define ASCSIM_OF_TWO(name, paired, T, formula)                                             \
    ASCSIM_FN T name(T first, T second) {                                                   \
        const float x = first;                                                              \
        const float y = second;                                                             \
        return ascsim_simt::narrow<T>(formula);                                             \
    }                                                                                       \
    ASCSIM_FN ascsim_simt::Pair<T> paired(ascsim_simt::Pair<T> x, ascsim_simt::Pair<T> y) { \
        return ascsim_simt::Pair<T>{name(x.x, y.x), name(x.y, y.y)};                        \
    }
#define ASCSIM_OF_THREE(name, paired, T, formula)                                                                   \
    ASCSIM_FN T name(T x, T y, T z) {                                                                               \
        const double sum = static_cast<double>(x) * static_cast<double>(y) + static_cast<double>(z);                \
        return ascsim_simt::narrow<T>(formula);                                                                     \
    }                                                                                                               \
    ASCSIM_FN ascsim_simt::Pair<T> paired(ascsim_simt::Pair<T> x, ascsim_simt::Pair<T> y, ascsim_simt::Pair<T> z) { \
        return ascsim_simt::Pair<T>{name(x.x, y.x, z.x), name(x.y, y.y, z.y)};                                      \
    }
// `paired` is the comparison of each element of a pair, which for `ne` is false for a NaN, unlike that of one number.
#define ASCSIM_COMPARISON(name, T, single, paired)                                                       \
    ASCSIM_FN bool __h##name(T x, T y) { return single; }                                                \
    ASCSIM_FN unsigned __h##name##x2_mask(ascsim_simt::Pair<T> a, ascsim_simt::Pair<T> b) {              \
        const auto holds = [](T x, T y) { return paired; };                                              \
        return (holds(a.x, b.x) ? 0xFFFFU : 0) | (holds(a.y, b.y) ? 0xFFFF0000U : 0);                    \
    }                                                                                                    \
    ASCSIM_FN bool __hb##name##x2(ascsim_simt::Pair<T> a, ascsim_simt::Pair<T> b) {                      \
        return __h##name##x2_mask(a, b) == ~0U;                                                          \
    }                                                                                                    \
    ASCSIM_FN ascsim_simt::Pair<T> __h##name##x2(ascsim_simt::Pair<T> a, ascsim_simt::Pair<T> b) {       \
        const unsigned mask = __h##name##x2_mask(a, b);                                                  \
        return ascsim_simt::Pair<T>{T((mask & 1) != 0 ? 1.0F : 0.0F), T(mask >> 16 != 0 ? 1.0F : 0.0F)}; \
    }
#define ASCSIM_ORDER(name, T, holds, fails) \
    ASCSIM_COMPARISON(name, T, holds, holds) ASCSIM_COMPARISON(name##u, T, !(fails), !(fails))

#define ASCSIM_NARROW_ARITHMETIC(T)                                                                                   \
    ASCSIM_FN bool __hisnan(T x) { return x != x; }                                                                   \
    ASCSIM_FN bool __hisinf(T x) { return __builtin_isinf(static_cast<float>(x)); }                                   \
    ASCSIM_FN ascsim_simt::Pair<T> __isnanx2(ascsim_simt::Pair<T> x) {                                                \
        return ascsim_simt::Pair<T>{T(__hisnan(x.x) ? 1.0F : 0.0F), T(__hisnan(x.y) ? 1.0F : 0.0F)};                  \
    }                                                                                                                 \
    ASCSIM_OF_ONE(__habs, __habsx2, T, __builtin_fabsf(x))                                                            \
    ASCSIM_OF_ONE(__hneg, __hnegx2, T, -x)                                                                            \
    ASCSIM_OF_TWO(__hadd, __haddx2, T, x + y)                                                                         \
    ASCSIM_OF_TWO(__hsub, __hsubx2, T, x - y)                                                                         \
    ASCSIM_OF_TWO(__hmul, __hmulx2, T, x* y)                                                                          \
    ASCSIM_OF_TWO(__hdiv, __hdivx2, T, x / y)                                                                         \
    ASCSIM_OF_TWO(__hmax, __hmaxx2, T, ascsim_implied::fmaxf(x, y))                                                   \
    ASCSIM_OF_TWO(__hmin, __hminx2, T, ascsim_implied::fminf(x, y))                                                   \
    ASCSIM_OF_TWO(__hmax_nan, __hmaxx2_nan, T, x != x || y != y ? x + y : ascsim_implied::fmaxf(x, y))                \
    ASCSIM_OF_TWO(__hmin_nan, __hminx2_nan, T, x != x || y != y ? x + y : ascsim_implied::fminf(x, y))                \
    ASCSIM_OF_THREE(__hfma, __hfmax2, T, sum)                                                                         \
    ASCSIM_OF_THREE(__hfma_relu, __hfmax2_relu, T, sum < 0 ? 0 : sum)                                                 \
    ASCSIM_FN ascsim_simt::Pair<T> __hcmadd(ascsim_simt::Pair<T> x, ascsim_simt::Pair<T> y, ascsim_simt::Pair<T> z) { \
        return ascsim_simt::Pair<T>{__hfma(__hneg(x.y), y.y, __hfma(x.x, y.x, z.x)),                                  \
                                    __hfma(x.y, y.x, __hfma(x.x, y.y, z.y))};                                         \
    }                                                                                                                 \
    ASCSIM_ORDER(eq, T, x == y, x < y || x > y)                                                                       \
    ASCSIM_ORDER(le, T, x <= y, x > y)                                                                                \
    ASCSIM_ORDER(ge, T, x >= y, x < y)                                                                                \
    ASCSIM_ORDER(lt, T, x < y, x >= y)                                                                                \
    ASCSIM_ORDER(gt, T, x > y, x <= y)                                                                                \
    ASCSIM_COMPARISON(ne, T, x != y, x < y || x > y)                                                                  \
    ASCSIM_COMPARISON(neu, T, x != y, x != y)
ASCSIM_NARROW_ARITHMETIC(half)
ASCSIM_NARROW_ARITHMETIC(bfloat16_t)

namespace ascsim_implied {

#define ASCSIM_NARROW_FUNCTION(name, formula) \
    ASCSIM_OF_ONE(h##name, h2##name, half, formula) ASCSIM_OF_ONE(h##name, h2##name, bfloat16_t, formula)
ASCSIM_NARROW_FUNCTION(cos, cosf(x))
ASCSIM_NARROW_FUNCTION(sin, sinf(x))
ASCSIM_NARROW_FUNCTION(tanh, tanhf(x))
ASCSIM_NARROW_FUNCTION(exp, expf(x))
ASCSIM_NARROW_FUNCTION(exp2, exp2f(x))
ASCSIM_NARROW_FUNCTION(exp10, exp10f(x))
ASCSIM_NARROW_FUNCTION(log, logf(x))
ASCSIM_NARROW_FUNCTION(log2, log2f(x))
ASCSIM_NARROW_FUNCTION(log10, log10f(x))
ASCSIM_NARROW_FUNCTION(sqrt, sqrtf(x))
ASCSIM_NARROW_FUNCTION(rsqrt, rsqrtf(x))
ASCSIM_NARROW_FUNCTION(rcp, 1 / x)
ASCSIM_NARROW_FUNCTION(floor, floorf(x))
ASCSIM_NARROW_FUNCTION(ceil, ceilf(x))
ASCSIM_NARROW_FUNCTION(rint, rintf(x))
ASCSIM_NARROW_FUNCTION(trunc, truncf(x))

}  // namespace ascsim_implied

#undef ASCSIM_NARROW_FUNCTION
#undef ASCSIM_NARROW_ARITHMETIC
#undef ASCSIM_ORDER
#undef ASCSIM_COMPARISON
#undef ASCSIM_OF_THREE
#undef ASCSIM_OF_TWO
#undef ASCSIM_OF_ONE
