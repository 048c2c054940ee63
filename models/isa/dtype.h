// Element types, and sets of them.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "models/isa/units.h"

namespace ascsim {

enum class DType : std::uint8_t {
    None,
    Bool,
    Int4,
    Int8,
    Uint8,
    Int16,
    Uint16,
    Int32,
    Uint32,
    Int64,
    Uint64,
    Half,
    Bfloat16,
    Float,
    Double
};
constexpr std::size_t kDTypeCount = 15;

constexpr int bits_of(DType type) {
    constexpr std::array<int, kDTypeCount> kBits{8, 8, 4, 8, 8, 16, 16, 32, 32, 64, 64, 16, 16, 32, 64};
    return kBits[index_of(type)];
}

/// The bytes that `count` packed elements take.
constexpr Bytes size_of(DType type, std::int64_t count = 1) { return Bytes(divide_up(count * bits_of(type), 8)); }

/// The type's name in Ascend C source.
constexpr std::string_view name_of(DType type) {
    constexpr std::array<std::string_view, kDTypeCount> kNames{
        "an unknown type", "bool",    "int4b_t",  "int8_t", "uint8_t",    "int16_t", "uint16_t", "int32_t",
        "uint32_t",        "int64_t", "uint64_t", "half",   "bfloat16_t", "float",   "double"};
    return kNames[index_of(type)];
}

class DTypeSet {
public:
    constexpr DTypeSet() = default;
    constexpr DTypeSet(std::initializer_list<DType> types) {
        for (const DType type : types) members_ |= 1U << index_of(type);
    }

    constexpr bool contains(DType type) const { return ((members_ >> index_of(type)) & 1U) != 0; }
    constexpr bool empty() const { return members_ == 0; }
    friend constexpr DTypeSet operator|(DTypeSet a, DTypeSet b) {
        a.members_ |= b.members_;
        return a;
    }

private:
    std::uint32_t members_ = 0;
};

}  // namespace ascsim
