// The type traits that the vendor's headers have beside AscendC::Std.
#pragma once

#include "ascsim/core/types.h"

namespace AscendC {

template <bool value>
using BoolInst = std::bool_constant<value>;
using TrueType = std::true_type;
using FalseType = std::false_type;

template <typename A, typename B>
struct IsSameType : std::is_same<A, B> {};

template <bool condition, typename IfTrue, typename IfFalse>
struct Conditional : std::conditional<condition, IfTrue, IfFalse> {};

template <bool first, bool second, typename Both, typename OnlyFirst, typename OnlySecond, typename Neither>
struct ConditionalMulti : std::conditional<first, std::conditional_t<second, Both, OnlyFirst>,
                                           std::conditional_t<second, OnlySecond, Neither>> {};

template <typename T, int... sizes>
constexpr bool SupportBytes() {
    return ((sizeof(T) == sizes) || ...);
}

template <auto value, auto... choices>
constexpr bool SupportEnum() {
    return ((value == choices) || ...);
}

template <typename T>
struct SizeOfBits {
    static constexpr uint32_t value = ascsim_api::kBits<T>;
};

template <typename T>
constexpr bool IsHalfByteDataType() {
    return ascsim::kDTypeRows[static_cast<int>(ascsim_api::kDType<T>)].bits == 4;
}

template <typename T>
struct GetPadValueType {
    using Type = T;
};

/// The memory in which a position lies.
constexpr Hardware GetPhyType(TPosition pos) {
    const ascsim_abi::Space space = ascsim_api::space_of(pos);
    return space == ascsim_abi::Space::None ? Hardware::MAX : static_cast<Hardware>(static_cast<int>(space) - 1);
}

/// A value and its bits.
union NotNumUnion {
    float f;
    uint32_t i;
};
union HalfUnion {
    half f;
    uint16_t i;
};

}  // namespace AscendC
