// The scalar types half and bfloat16_t. They follow the arithmetic conversions of a built-in type: an integer operand
// converts to them, and they convert to a float or double operand.
#pragma once

#include <stdint.h>

#include "../isa/narrow_float.h"

struct half;
struct bfloat16_t;

namespace ascsim::narrow {

/// The type in which `Self` and `Other` meet. It has no `type` for anything but a number.
template <class Self, class Other, bool kIsClass = __is_class(Other), class = double>
struct Common {};
template <class Self, class Other>
struct Common<Self, Other, false, decltype(static_cast<double>(Other()))> {
    using type = Self;
};
template <class Self>
struct Common<Self, float, false> {
    using type = float;
};
template <class Self>
struct Common<Self, double, false> {
    using type = double;
};
template <class Self>
struct Common<Self, long double, false> {
    using type = double;
};
template <class Self>
struct Common<Self, Self, true> {
    using type = Self;
};
template <>
struct Common<half, bfloat16_t, true> {
    using type = float;
};
template <>
struct Common<bfloat16_t, half, true> {
    using type = float;
};

/// As Common, for a built-in type only: two classes are left to the operators of the one on the left.
template <class Self, class Other, bool kIsClass = __is_class(Other)>
struct CommonWithBuiltIn : Common<Self, Other> {};
template <class Self, class Other>
struct CommonWithBuiltIn<Self, Other, true> {};

template <class T>
constexpr uint16_t encode(FloatFormat format, T value) {
    // A double cannot hold every 64-bit integer, and rounding twice would be wrong.
    if constexpr (sizeof(T) == 8 && !__is_same(T, double)) {
        const auto bits = static_cast<uint64_t>(value);
        const bool negative = static_cast<double>(value) < 0;
        return static_cast<uint16_t>(
            encode_scaled(format, negative, negative ? 0 - bits : bits, 0, Rounding::NearestEven));
    } else {
        return static_cast<uint16_t>(encode_double(format, static_cast<double>(value)));
    }
}

// A double holds more than twice the digits of either type, so the result is rounded as if only once.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is an operator.
#define ASCSIM_NARROW_ARITHMETIC(op)                                                             \
    template <class T, class R = typename Common<Self, T>::type>                                 \
    friend constexpr R operator op(Self a, T b) {                                                \
        return static_cast<R>(static_cast<double>(a) op static_cast<double>(static_cast<R>(b))); \
    }                                                                                            \
    template <class T, class R = typename CommonWithBuiltIn<Self, T>::type>                      \
    friend constexpr R operator op(T a, Self b) {                                                \
        return static_cast<R>(static_cast<double>(static_cast<R>(a)) op static_cast<double>(b)); \
    }                                                                                            \
    template <class T>                                                                           \
    constexpr Self& operator op##=(T other) {                                                    \
        return self() = Self(self() op other);                                                   \
    }
// NOLINTEND(bugprone-macro-parentheses)

/// Comparisons, and compound assignment to a built-in type, go through the conversion to float.
template <class Self, int kExponentBits>
struct Number {
    uint16_t val;

    Number() = default;
    template <class T, class = typename Common<Self, T>::type>
    constexpr Number(T value) : val(encode(FloatFormat{kExponentBits, 15 - kExponentBits}, value)) {}

    static constexpr Self FromBits(uint16_t bits) {
        Self result{};
        result.val = bits;
        return result;
    }

    constexpr float ToFloat() const { return kExponentBits == 5 ? half_to_float(val) : bfloat16_to_float(val); }
    constexpr operator float() const { return ToFloat(); }

    constexpr Self operator+() const { return FromBits(val); }
    constexpr Self operator-() const { return FromBits(val ^ 0x8000U); }
    constexpr Self& operator++() { return *this += 1; }
    constexpr Self& operator--() { return *this -= 1; }
    constexpr Self operator++(int) { return step(1); }
    constexpr Self operator--(int) { return step(-1); }

    ASCSIM_NARROW_ARITHMETIC(+)
    ASCSIM_NARROW_ARITHMETIC(-)
    ASCSIM_NARROW_ARITHMETIC(*)
    ASCSIM_NARROW_ARITHMETIC(/)

private:
    constexpr Self& self() { return static_cast<Self&>(*this); }
    constexpr Self step(int by) {
        const Self before = self();
        *this += by;
        return before;
    }
};

#undef ASCSIM_NARROW_ARITHMETIC

}  // namespace ascsim::narrow

struct half : ascsim::narrow::Number<half, 5> {
    using Number::Number;
    half() = default;
};

struct bfloat16_t : ascsim::narrow::Number<bfloat16_t, 8> {
    using Number::Number;
    bfloat16_t() = default;
};
