// Scalar helpers that kernels use without declaring them. Many declare their own, so each of these loses to any other
// overload of its name.
#pragma once

#include "ascsim/core/types.h"

namespace ascsim_api {

/// An argument that needs a user-defined conversion, which ranks below every built-in one.
struct AnyInteger {
    template <typename T, typename = decltype(static_cast<int64_t>(T()))>
    constexpr AnyInteger(T given) : value(static_cast<int64_t>(given)) {}

    int64_t value;
};

template <typename T, typename Result>
using IfNumber = std::enable_if_t<std::is_convertible_v<T, float>, Result>;

template <typename T, typename U>
using Larger = std::conditional_t<std::is_same_v<T, U>, T, decltype(T() + U())>;

}  // namespace ascsim_api

namespace AscendC {

constexpr int64_t CeilDiv(ascsim_api::AnyInteger a, ascsim_api::AnyInteger b) {
    return b.value == 0 ? 0 : (a.value + b.value - 1) / b.value;
}
constexpr int64_t CeilAlign(ascsim_api::AnyInteger a, ascsim_api::AnyInteger b) { return CeilDiv(a, b) * b.value; }
constexpr uint32_t Ceil(ascsim_api::AnyInteger a, ascsim_api::AnyInteger b) {
    return static_cast<uint32_t>(CeilDiv(a, b));
}
constexpr uint32_t DivCeil(ascsim_api::AnyInteger a, ascsim_api::AnyInteger b) { return Ceil(a, b); }
constexpr uint32_t ConstCeil(ascsim_api::AnyInteger a, ascsim_api::AnyInteger b) { return Ceil(a, b); }
constexpr uint32_t AlignUp(ascsim_api::AnyInteger a, ascsim_api::AnyInteger b) {
    return static_cast<uint32_t>(CeilAlign(a, b));
}

}  // namespace AscendC

// The device compiler's built-in functions. The empty parameter pack makes them the least specialised templates.
template <typename T, typename U, typename... None, typename = std::enable_if_t<sizeof...(None) == 0>>
constexpr ascsim_api::IfNumber<T, ascsim_api::Larger<T, U>> min(T a, U b, None...) {
    using Result = ascsim_api::Larger<T, U>;
    return Result(b) < Result(a) ? Result(b) : Result(a);
}

template <typename T, typename U, typename... None, typename = std::enable_if_t<sizeof...(None) == 0>>
constexpr ascsim_api::IfNumber<T, ascsim_api::Larger<T, U>> max(T a, U b, None...) {
    using Result = ascsim_api::Larger<T, U>;
    return Result(a) < Result(b) ? Result(b) : Result(a);
}

template <typename T, typename... None, typename = std::enable_if_t<sizeof...(None) == 0>>
constexpr ascsim_api::IfNumber<T, decltype(+T())> abs(T value, None...) {
    // Subtracting from zero turns -0 into +0.
    return T(0) < value ? +value : T(0) - value;
}

template <typename T, typename... None, typename = std::enable_if_t<sizeof...(None) == 0>>
ASCSIM_FN ascsim_api::IfNumber<T, std::conditional_t<std::is_integral_v<T>, double, T>> sqrt(T value, None...) {
    return __builtin_sqrt(static_cast<double>(value));
}
