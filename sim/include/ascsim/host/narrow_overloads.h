// Lets host code pass half and bfloat16_t to streams and to the mathematical functions. They convert equally well to
// float and to double, so without these overloads such a call is ambiguous.
#pragma once

#include <iosfwd>
#include <type_traits>

namespace ascsim_api::narrow {

/// `Result`, if T is a 16-bit float. The types are not named, because ascsim's own compiler need not have them.
template <typename T, typename Result = float>
using IfNarrow = std::enable_if_t<!std::is_integral_v<T> && !std::is_class_v<T> && !std::is_enum_v<T> &&
                                      std::is_convertible_v<T, float> && sizeof(T) == 2,
                                  Result>;

template <typename Char, typename Traits, typename T>
IfNarrow<T, std::basic_ostream<Char, Traits>&> operator<<(std::basic_ostream<Char, Traits>& stream, T value) {
    return stream << static_cast<float>(value);
}

}  // namespace ascsim_api::narrow

// NOLINTBEGIN(cert-dcl58-cpp): a built-in type has no namespace of its own in which a call could find them.
namespace std {
using ascsim_api::narrow::operator<<;
}

#define ASCSIM_AS_FLOAT(Result, name, builtin)                 \
    namespace ascsim_api::narrow {                             \
    template <typename T>                                      \
    IfNarrow<T, Result> name(T value) {                        \
        return __builtin_##builtin(static_cast<float>(value)); \
    }                                                          \
    }                                                          \
    namespace std {                                            \
    using ascsim_api::narrow::name;                            \
    }                                                          \
    using ascsim_api::narrow::name;
// NOLINTEND(cert-dcl58-cpp)

ASCSIM_AS_FLOAT(float, abs, fabsf)
ASCSIM_AS_FLOAT(float, fabs, fabsf)
ASCSIM_AS_FLOAT(float, sqrt, sqrtf)
ASCSIM_AS_FLOAT(float, exp, expf)
ASCSIM_AS_FLOAT(float, log, logf)
ASCSIM_AS_FLOAT(float, sin, sinf)
ASCSIM_AS_FLOAT(float, cos, cosf)
ASCSIM_AS_FLOAT(float, tanh, tanhf)
ASCSIM_AS_FLOAT(float, erf, erff)
ASCSIM_AS_FLOAT(float, floor, floorf)
ASCSIM_AS_FLOAT(float, ceil, ceilf)
ASCSIM_AS_FLOAT(float, round, roundf)
ASCSIM_AS_FLOAT(float, trunc, truncf)
ASCSIM_AS_FLOAT(bool, isnan, isnan)
ASCSIM_AS_FLOAT(bool, isinf, isinf)
ASCSIM_AS_FLOAT(bool, isfinite, isfinite)

#undef ASCSIM_AS_FLOAT
