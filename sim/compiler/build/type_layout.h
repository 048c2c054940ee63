// How a value of one of the kernel's types lies in memory.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "models/isa/dtype.h"

namespace ascsim {

struct MemberLayout;

struct TypeLayout {
    /// A union is a Struct whose members overlap. half and bfloat16_t are Numbers. Opaque is anything else.
    enum class Kind : std::uint8_t { Number, Enum, Pointer, Array, Struct, Opaque };

    Kind kind = Kind::Opaque;
    /// As the source names it; empty if it has no name.
    std::string name;
    std::size_t size = 0;
    /// Of a Number, of an Enum's values, or of what a Pointer points to if that is a number.
    DType dtype = DType::None;
    /// A Struct's members, inherited ones included; or one unnamed member, the first element of an Array.
    std::vector<MemberLayout> members;
    /// The elements of an Array.
    std::size_t length = 0;
    std::vector<std::pair<std::string, std::int64_t>> enumerators;
};

struct MemberLayout {
    std::string name;
    std::size_t offset = 0;
    TypeLayout type;
    /// A bit field takes `bit_count` bits from bit `first_bit` of the byte at `offset` upwards. Zero for other members.
    int bit_count = 0;
    int first_bit = 0;
};

}  // namespace ascsim
