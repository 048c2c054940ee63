// What the vendor's two classes for 16-bit floats in host code share: arithmetic, comparisons and printing.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <ostream>
#include <type_traits>

#include "../isa/narrow_float.h"

namespace ascsim_api {

/// `Float` converts to and from float. Each operation is done there, and rounds once.
template <typename Float>
struct HostFloat {
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is an operator
#define ASCSIM_ARITHMETIC(op)                                         \
    friend Float operator op(const Float& a, const Float& b) {        \
        return Float(static_cast<float>(a) op static_cast<float>(b)); \
    }                                                                 \
    friend Float& operator op##=(Float& a, const Float& b) { return a = a op b; }
    ASCSIM_ARITHMETIC(+)
    ASCSIM_ARITHMETIC(-)
    ASCSIM_ARITHMETIC(*)
    ASCSIM_ARITHMETIC(/)
#undef ASCSIM_ARITHMETIC
    friend Float operator-(const Float& a) { return Float(-static_cast<float>(a)); }

#define ASCSIM_COMPARISON(op)                                                                                          \
    friend bool operator op(const Float& a, const Float& b) { return static_cast<float>(a) op static_cast<float>(b); } \
    template <typename T, std::enable_if_t<std::is_arithmetic_v<T>, bool> = true>                                      \
    friend bool operator op(T a, const Float& b) {                                                                     \
        return a op static_cast<float>(b);                                                                             \
    }                                                                                                                  \
    template <typename T, std::enable_if_t<std::is_arithmetic_v<T>, bool> = true>                                      \
    friend bool operator op(const Float& a, T b) {                                                                     \
        return static_cast<float>(a) op b;                                                                             \
    }
    ASCSIM_COMPARISON(==)
    ASCSIM_COMPARISON(!=)
    ASCSIM_COMPARISON(<)
    ASCSIM_COMPARISON(<=)
    ASCSIM_COMPARISON(>)
    ASCSIM_COMPARISON(>=)
#undef ASCSIM_COMPARISON
    // NOLINTEND(bugprone-macro-parentheses)

    friend std::ostream& operator<<(std::ostream& stream, const Float& value) {
        return stream << static_cast<float>(value);
    }
};

}  // namespace ascsim_api
