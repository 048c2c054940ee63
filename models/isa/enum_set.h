// A set of the values of an enumeration that has at most 32.
// Kernel headers include this file too, so it is C++17 and needs nothing else of the model.
#pragma once

#include <stdint.h>

#include <initializer_list>

namespace ascsim {

template <class Enum>
class EnumSet {
public:
    constexpr EnumSet() = default;
    constexpr EnumSet(std::initializer_list<Enum> values) {
        for (const Enum value : values) members_ |= 1U << static_cast<int>(value);
    }

    constexpr bool contains(Enum value) const { return (members_ >> static_cast<int>(value) & 1U) != 0; }
    constexpr bool empty() const { return members_ == 0; }
    friend constexpr EnumSet operator|(EnumSet a, EnumSet b) {
        a.members_ |= b.members_;
        return a;
    }

private:
    uint32_t members_ = 0;
};

}  // namespace ascsim
