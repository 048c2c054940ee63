// The math library of threads. In their code, the compiler sends each call of NAME to the simulator's ascsim_simt_NAME.
#pragma once

// A row has the name, the ThreadWork that it costs, and the formula, which is worked out in double and rounded once.
// `flushed` turns a subnormal into zero, as these instructions of the chip do.
#define ASCSIM_MATH_OF_ONE(X)                                        \
    X(sqrtf, Special, std::sqrt(flushed(x)))                         \
    X(rsqrtf, Special, 1 / std::sqrt(flushed(x)))                    \
    X(expf, Special, flushed(std::exp(x)))                           \
    X(exp2f, Special, flushed(std::exp2(x)))                         \
    X(exp10f, Special, flushed(std::pow(10.0, x)))                   \
    X(logf, Special, std::log(x))                                    \
    X(log2f, Special, std::log2(x))                                  \
    X(log10f, Special, std::log10(x))                                \
    X(logbf, Special, std::logb(x))                                  \
    X(expm1f, Elementary, std::expm1(flushed(x)))                    \
    X(log1pf, Elementary, std::log1p(x))                             \
    X(sinf, Elementary, std::sin(angle(x)))                          \
    X(cosf, Elementary, std::cos(angle(x)))                          \
    X(tanf, Elementary, std::tan(angle(x)))                          \
    X(sinpif, Elementary, sin_of_turns(x, 0))                        \
    X(cospif, Elementary, sin_of_turns(x, 0.5))                      \
    X(tanpif, Elementary, sin_of_turns(x, 0) / sin_of_turns(x, 0.5)) \
    X(asinf, Elementary, std::asin(x))                               \
    X(acosf, Elementary, std::acos(x))                               \
    X(atanf, Elementary, std::atan(x))                               \
    X(sinhf, Elementary, std::sinh(x))                               \
    X(coshf, Elementary, std::cosh(x))                               \
    X(tanhf, Elementary, std::tanh(x))                               \
    X(asinhf, Elementary, std::asinh(x))                             \
    X(acoshf, Elementary, std::acosh(x))                             \
    X(atanhf, Elementary, std::atanh(x))                             \
    X(cbrtf, Elementary, std::cbrt(x))                               \
    X(rcbrtf, Elementary, 1 / std::cbrt(x))                          \
    X(erff, Elementary, std::erf(x))                                 \
    X(erfcf, Intricate, std::erfc(x))                                \
    X(erfcxf, Intricate, scaled_erfc(x))                             \
    X(erfinvf, Intricate, inverse_erf(x))                            \
    X(erfcinvf, Intricate, inverse_erfc(x))                          \
    X(normcdff, Intricate, std::erfc(-x / std::sqrt(2.0)) / 2)       \
    X(normcdfinvf, Intricate, -std::sqrt(2.0) * inverse_erfc(2 * x)) \
    X(tgammaf, Intricate, std::tgamma(x))                            \
    X(lgammaf, Intricate, std::lgamma(x))                            \
    X(cyl_bessel_i0f, Intricate, modified_bessel(0, x))              \
    X(cyl_bessel_i1f, Intricate, modified_bessel(1, x))              \
    X(j0f, Intricate, ::j0(x))                                       \
    X(j1f, Intricate, ::j1(x))                                       \
    X(y0f, Intricate, ::y0(x))                                       \
    X(y1f, Intricate, ::y1(x))

#define ASCSIM_MATH_OF_TWO(X)                                                            \
    X(fdividef, Special, flushed(flushed(x) / flushed(y)))                               \
    X(fdimf, Simple, std::fdim(x, y))                                                    \
    X(fmaxf, Simple, x == y && std::signbit(x) ? y : std::fmax(x, y))                    \
    X(fminf, Simple, x == y && !std::signbit(x) ? y : std::fmin(x, y))                   \
    X(nextafterf, Special, std::nextafter(static_cast<float>(x), static_cast<float>(y))) \
    X(fmodf, Elementary, std::fmod(x, y))                                                \
    X(remainderf, Elementary, std::remainder(x, y))                                      \
    X(atan2f, Elementary, std::atan2(x, y))                                              \
    X(hypotf, Elementary, std::hypot(x, y))                                              \
    X(rhypotf, Elementary, 1 / std::hypot(x, y))                                         \
    X(powf, Intricate, std::pow(x, y))

#define ASCSIM_MATH_OF_ORDER(X)                          \
    X(jnf, Intricate, n < 0 ? std::nan("") : ::jn(n, x)) \
    X(ynf, Intricate, n < 0 ? std::nan("") : ::yn(n, x))
