// One element of any type, for the operations that are not written for each type.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#include "models/ops/elements.h"

namespace ascsim {

/// Wide enough for int64_t and uint64_t alike.
using WideInteger = __int128_t;

/// `real` is always valid. `integer` is exact for an integer type, and otherwise zero. A complex number keeps its parts
/// in `real` and `imaginary`.
struct Number {
    double real = 0;
    WideInteger integer = 0;
    double imaginary = 0;

    static Number of_integer(WideInteger value) { return {static_cast<double>(value), value}; }
};

constexpr bool is_integer(DType type) { return !is_real(type) && !is_complex(type); }

/// Any type that has whole bytes. One without arithmetic is read as its bits.
inline Number read_number(DType type, const void* element) {
    const auto* bytes = static_cast<const std::byte*>(element);
    if (type == DType::Double) return {element_at<double>(bytes, 0)};
    if (is_integer(type)) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, bytes, static_cast<std::size_t>(bits_of(type) / 8));
        const int spare = 64 - bits_of(type);
        return Number::of_integer(is_signed_integer(type)
                                      ? WideInteger{static_cast<std::int64_t>(bits << spare) >> spare}
                                      : WideInteger{bits});
    }
    std::array<float, 2> parts{};
    load_elements(part_of(type), bytes, parts.data(), is_complex(type) ? 2 : 1);
    return {parts[0], 0, parts[1]};
}

/// An integer keeps its low bits. Only half obeys `saturate`.
inline void write_number(DType type, void* element, const Number& value, bool saturate) {
    auto* bytes = static_cast<std::byte*>(element);
    if (is_complex(type)) {
        write_number(part_of(type), bytes, {value.real}, saturate);
        write_number(part_of(type), bytes + size_of(part_of(type)).value, {value.imaginary}, saturate);
    } else if (is_integer(type)) {
        const auto bits = static_cast<std::uint64_t>(value.integer);
        std::memcpy(bytes, &bits, static_cast<std::size_t>(bits_of(type) / 8));
    } else if (type == DType::Double) {
        set_element(bytes, 0, value.real);
    } else {
        const auto narrow = static_cast<float>(value.real);
        store_elements(type, &narrow, bytes, 1, saturate && type == DType::Half);
    }
}

}  // namespace ascsim
