// The older spelling of the SIMT calls, in AscendC::Simt, and the device compiler's own names for the warp calls.
#pragma once

#include "ascsim/simt/memory.h"
#include "ascsim/simt/narrow_math.h"
#include "ascsim/simt/warp.h"
#include "ascsim/vector/conversion.h"

#define ASCSIM_ALSO(name, target)                 \
    template <typename... Arguments>              \
    ASCSIM_FN auto name(Arguments... arguments) { \
        return target(arguments...);              \
    }
/// Its first template argument may be given.
#define ASCSIM_ALSO_TYPED(name, target)                    \
    template <typename T, typename... Arguments>           \
    ASCSIM_FN auto name(T first, Arguments... arguments) { \
        return target(first, arguments...);                \
    }

ASCSIM_ALSO(__shfl, asc_shfl)
ASCSIM_ALSO(__shfl_up, asc_shfl_up)
ASCSIM_ALSO(__shfl_down, asc_shfl_down)
ASCSIM_ALSO(__shfl_xor, asc_shfl_xor)
ASCSIM_ALSO(__ballot, asc_ballot)
ASCSIM_ALSO(__activemask, asc_activemask)

namespace ascsim_implied {
ASCSIM_ALSO(atomicCAS, asc_atomic_cas)
}

namespace AscendC::Simt {

using Dim3 = ::dim3;
enum class SatMode { NO_SAT, SAT };

template <auto function, typename... Arguments>
ASCSIM_FN void VF_CALL(Dim3 threads, Arguments&&... arguments) {
    ascsim_simt::start<function>(threads, arguments...);
}

template <int32_t axis = 0>
ASCSIM_FN uint32_t GetThreadIdx() {
    return axis == 0   ? ascsim_implied::threadIdx.x
           : axis == 1 ? ascsim_implied::threadIdx.y
                       : ascsim_implied::threadIdx.z;
}
template <int32_t axis = 0>
ASCSIM_FN uint32_t GetThreadNum() {
    return axis == 0 ? ascsim_implied::blockDim.x : axis == 1 ? ascsim_implied::blockDim.y : ascsim_implied::blockDim.z;
}
ASCSIM_FN uint32_t GetBlockIdx() { return ascsim_implied::blockIdx.x; }
ASCSIM_FN uint32_t GetBlockNum() { return ascsim_implied::gridDim.x; }
ASCSIM_FN int32_t GetWarpSize() { return ascsim_implied::warpSize; }

using AscendC::printf;
using AscendC::PRINTF;

ASCSIM_ALSO(ThreadBarrier, asc_syncthreads)
ASCSIM_ALSO(ThreadFence, asc_threadfence)
ASCSIM_ALSO(WarpAllSync, asc_all)
ASCSIM_ALSO(WarpAnySync, asc_any)
ASCSIM_ALSO(WarpBallotSync, asc_ballot)
ASCSIM_ALSO(WarpActiveMask, asc_activemask)
ASCSIM_ALSO_TYPED(WarpShflSync, asc_shfl)
ASCSIM_ALSO_TYPED(WarpShflUpSync, asc_shfl_up)
ASCSIM_ALSO_TYPED(WarpShflDownSync, asc_shfl_down)
ASCSIM_ALSO_TYPED(WarpShflXorSync, asc_shfl_xor)
ASCSIM_ALSO_TYPED(WarpReduceAddSync, asc_reduce_add)
ASCSIM_ALSO_TYPED(WarpReduceMaxSync, asc_reduce_max)
ASCSIM_ALSO_TYPED(WarpReduceMinSync, asc_reduce_min)
ASCSIM_FN int32_t Uni(int32_t predicate) {
    const uint32_t votes = asc_ballot(predicate);
    const uint32_t active = asc_activemask();
    return votes == 0 || votes == active;
}
template <typename T>
ASCSIM_FN ascsim_simt::Like<T> AtomicCas(T* address, ascsim_simt::Like<T> compare, ascsim_simt::Like<T> value) {
    return asc_atomic_cas(address, compare, value);
}

ASCSIM_ALSO_TYPED(Brev, __brev)
ASCSIM_ALSO_TYPED(Clz, __clz)
ASCSIM_ALSO_TYPED(Popc, __popc)
ASCSIM_ALSO_TYPED(Ffs, __ffs)
ASCSIM_ALSO_TYPED(BytePerm, __byte_perm)
ASCSIM_ALSO_TYPED(IsNan, ascsim_implied::isnan)
ASCSIM_ALSO_TYPED(IsInf, ascsim_implied::isinf)
ASCSIM_ALSO_TYPED(IsFinite, ascsim_implied::isfinite)
ASCSIM_ALSO_TYPED(Ilogb, ascsim_implied::ilogbf)
ASCSIM_ALSO_TYPED(Jn, ascsim_implied::jnf)
ASCSIM_ALSO_TYPED(Yn, ascsim_implied::ynf)
ASCSIM_ALSO_TYPED(Norm, ascsim_implied::normf)
ASCSIM_ALSO_TYPED(Rnorm, ascsim_implied::rnormf)

template <typename T>
ASCSIM_FN T MulHi(T x, ascsim_simt::Like<T> y) {
    if constexpr (sizeof(T) == 8) {
        return std::is_signed_v<T> ? __mul64hi(x, y) : __umul64hi(x, y);
    } else {
        return std::is_signed_v<T> ? __mulhi(x, y) : __umulhi(x, y);
    }
}
/// A division by the number that `magic` and `shift` were worked out for.
template <typename T>
ASCSIM_FN T UintDiv(T dividend, ascsim_simt::Like<T> magic, ascsim_simt::Like<T> shift) {
    return (MulHi(dividend, magic) + dividend) >> shift;
}

#define ASCSIM_OF_ANY(Name, of_integers, of_reals)                 \
    template <typename T>                                          \
    ASCSIM_FN T Name(T x, ascsim_simt::Like<T> y) {                \
        if constexpr (std::is_integral_v<T>) {                     \
            return of_integers;                                    \
        } else {                                                   \
            return static_cast<T>(ascsim_implied::of_reals(x, y)); \
        }                                                          \
    }
ASCSIM_OF_ANY(Max, x < y ? y : x, fmaxf)
ASCSIM_OF_ANY(Min, y < x ? y : x, fminf)
ASCSIM_OF_ANY(Mod, x % y, fmodf)
#undef ASCSIM_OF_ANY

template <typename T>
ASCSIM_FN T Abs(T x) {
    return static_cast<T>(::abs(x));
}
template <typename T>
ASCSIM_FN T Fma(T x, T y, T z) {
    if constexpr (std::is_integral_v<T>) {
        return x * y + z;
    } else if constexpr (sizeof(T) == 2) {
        return __hfma(x, y, z);
    } else {
        return ascsim_implied::fmaf(x, y, z);
    }
}

// These compute in float, and a pair of 16-bit numbers goes element by element.
#define ASCSIM_IN_FLOAT(Name, name)                                                  \
    template <typename T, typename... Others>                                        \
    ASCSIM_FN T Name(T x, Others... others) {                                        \
        if constexpr (std::is_same_v<T, typename ascsim_simt::ElementOf<T>::Type>) { \
            return static_cast<T>(ascsim_implied::name(x, others...));               \
        } else {                                                                     \
            return T{Name(x.x, others.x...), Name(x.y, others.y...)};                \
        }                                                                            \
    }
ASCSIM_IN_FLOAT(Round, roundf)
ASCSIM_IN_FLOAT(Rint, rintf)
ASCSIM_IN_FLOAT(Floor, floorf)
ASCSIM_IN_FLOAT(Ceil, ceilf)
ASCSIM_IN_FLOAT(Trunc, truncf)
ASCSIM_IN_FLOAT(NearbyInt, nearbyintf)
ASCSIM_IN_FLOAT(Fdim, fdimf)
ASCSIM_IN_FLOAT(Remainder, remainderf)
ASCSIM_IN_FLOAT(RemQuo, remquof)
ASCSIM_IN_FLOAT(CopySign, copysignf)
ASCSIM_IN_FLOAT(NextAfter, nextafterf)
ASCSIM_IN_FLOAT(ScaLbn, scalbnf)
ASCSIM_IN_FLOAT(Ldexp, ldexpf)
ASCSIM_IN_FLOAT(Sin, sinf)
ASCSIM_IN_FLOAT(Cos, cosf)
ASCSIM_IN_FLOAT(Tan, tanf)
ASCSIM_IN_FLOAT(Sinpi, sinpif)
ASCSIM_IN_FLOAT(Cospi, cospif)
ASCSIM_IN_FLOAT(Tanpi, tanpif)
ASCSIM_IN_FLOAT(Asin, asinf)
ASCSIM_IN_FLOAT(Acos, acosf)
ASCSIM_IN_FLOAT(Atan, atanf)
ASCSIM_IN_FLOAT(Atan2, atan2f)
ASCSIM_IN_FLOAT(Sinh, sinhf)
ASCSIM_IN_FLOAT(Cosh, coshf)
ASCSIM_IN_FLOAT(Tanh, tanhf)
ASCSIM_IN_FLOAT(Asinh, asinhf)
ASCSIM_IN_FLOAT(Acosh, acoshf)
ASCSIM_IN_FLOAT(Atanh, atanhf)
ASCSIM_IN_FLOAT(Exp, expf)
ASCSIM_IN_FLOAT(Exp2, exp2f)
ASCSIM_IN_FLOAT(Exp10, exp10f)
ASCSIM_IN_FLOAT(Expm1, expm1f)
ASCSIM_IN_FLOAT(Log, logf)
ASCSIM_IN_FLOAT(Log2, log2f)
ASCSIM_IN_FLOAT(Log10, log10f)
ASCSIM_IN_FLOAT(Log1p, log1pf)
ASCSIM_IN_FLOAT(Logb, logbf)
ASCSIM_IN_FLOAT(Pow, powf)
ASCSIM_IN_FLOAT(Sqrt, sqrtf)
ASCSIM_IN_FLOAT(Rsqrt, rsqrtf)
ASCSIM_IN_FLOAT(Cbrt, cbrtf)
ASCSIM_IN_FLOAT(Rcbrt, rcbrtf)
ASCSIM_IN_FLOAT(Hypot, hypotf)
ASCSIM_IN_FLOAT(Rhypot, rhypotf)
ASCSIM_IN_FLOAT(Norm3d, norm3df)
ASCSIM_IN_FLOAT(Rnorm3d, rnorm3df)
ASCSIM_IN_FLOAT(Norm4d, norm4df)
ASCSIM_IN_FLOAT(Rnorm4d, rnorm4df)
ASCSIM_IN_FLOAT(Erf, erff)
ASCSIM_IN_FLOAT(Erfc, erfcf)
ASCSIM_IN_FLOAT(Erfinv, erfinvf)
ASCSIM_IN_FLOAT(Erfcinv, erfcinvf)
ASCSIM_IN_FLOAT(Erfcx, erfcxf)
ASCSIM_IN_FLOAT(Normcdf, normcdff)
ASCSIM_IN_FLOAT(Tgamma, tgammaf)
ASCSIM_IN_FLOAT(Lgamma, lgammaf)
ASCSIM_IN_FLOAT(J0, j0f)
ASCSIM_IN_FLOAT(J1, j1f)
ASCSIM_IN_FLOAT(Y0, y0f)
ASCSIM_IN_FLOAT(Y1, y1f)
ASCSIM_IN_FLOAT(CylBesselI0, cyl_bessel_i0f)
ASCSIM_IN_FLOAT(CylBesselI1, cyl_bessel_i1f)
#undef ASCSIM_IN_FLOAT

template <typename T>
ASCSIM_THREAD_FN void Sincos(T x, T& sine, T& cosine) {
    sine = Sin(x);
    cosine = Cos(x);
}
template <typename T>
ASCSIM_THREAD_FN void Sincospi(T x, T& sine, T& cosine) {
    sine = Sinpi(x);
    cosine = Cospi(x);
}
template <typename T, typename U>
ASCSIM_THREAD_FN T Frexp(T x, U& exponent) {
    int power = 0;
    const float fraction = ascsim_implied::frexpf(x, &power);
    exponent = power;
    return static_cast<T>(fraction);
}

template <typename To, typename From, RoundMode mode, SatMode saturation = SatMode::NO_SAT>
ASCSIM_FN To Cast(From x) {
    using ascsim::Rounding;
    constexpr Rounding kRounding = mode == RoundMode::CAST_FLOOR   ? Rounding::Floor
                                   : mode == RoundMode::CAST_CEIL  ? Rounding::Ceiling
                                   : mode == RoundMode::CAST_ROUND ? Rounding::NearestAway
                                   : mode == RoundMode::CAST_TRUNC || mode == RoundMode::CAST_ZERO ? Rounding::Truncate
                                   : mode == RoundMode::CAST_ODD                                   ? Rounding::Odd
                                                                 : Rounding::NearestEven;
    if constexpr (std::is_integral_v<To> && std::is_integral_v<From>) {
        return static_cast<To>(x);
    } else {
        return ascsim_simt::convert<To>(x, kRounding, saturation == SatMode::SAT, mode == RoundMode::CAST_HYBRID);
    }
}

}  // namespace AscendC::Simt

#undef ASCSIM_ALSO_TYPED
#undef ASCSIM_ALSO
