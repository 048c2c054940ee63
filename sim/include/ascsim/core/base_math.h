// The integer helpers of the production libraries, which host code and kernels share.
#pragma once

namespace Ops::Base {

// A zero divisor leaves a quotient at `x`, and makes a multiple zero.
template <class T>
constexpr T FloorDiv(T x, T divisor) {
    return divisor == 0 ? x : x / divisor;
}

template <class T>
constexpr T CeilDiv(T x, T divisor) {
    if (divisor == 0) return x;
    const bool roundsUp = x % divisor != 0 && (x > 0) == (divisor > 0);
    return x / divisor + (roundsUp ? 1 : 0);
}

template <class T>
constexpr T FloorAlign(T x, T unit) {
    return FloorDiv(x, unit) * unit;
}

template <class T>
constexpr T CeilAlign(T x, T unit) {
    return CeilDiv(x, unit) * unit;
}

}  // namespace Ops::Base
