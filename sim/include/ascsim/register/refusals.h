// The types and modes with which a call on RegTensors does not compile. The C API and the built-ins have lists of their
// own, so their plain registers are left to the rows of models/ops/register.
#pragma once

#include "ascsim/core/refusals.h"
#include "ascsim/register/steps.h"

namespace ascsim_reg {

/// A bit for each DType.
using TypeSet = uint32_t;

template <typename... Types>
constexpr TypeSet kSetOf = (TypeSet{0} | ... | (TypeSet{1} << static_cast<int>(kTypeOf<Vector<Types>>)));

constexpr TypeSet kReals = kSetOf<half, float>;
constexpr TypeSet kComplexes = kSetOf<ascsim_implied::complex32, ascsim_implied::complex64>;
constexpr TypeSet kWideIntegers = kSetOf<int16_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t>;
constexpr TypeSet kIntegers = kWideIntegers | kSetOf<int8_t, uint8_t>;
constexpr TypeSet kOrdered = kIntegers | kReals | kSetOf<bfloat16_t>;
constexpr TypeSet kAdded = kOrdered | kComplexes;
constexpr TypeSet kDivided = kWideIntegers | kReals | kComplexes;
constexpr TypeSet kMultiplied = kDivided | kSetOf<bfloat16_t>;
constexpr TypeSet kSigned = kReals | kSetOf<int8_t, int16_t, int32_t, int64_t>;
constexpr TypeSet kRectified = kReals | kSetOf<int32_t, int64_t>;

/// What Cast makes of a type.
constexpr TypeSet casts_of(DType from) {
    switch (from) {
        case DType::Int4: return kSetOf<int16_t, half, bfloat16_t>;
        case DType::Int8: return kSetOf<int16_t, half, int32_t>;
        case DType::Uint8: return kSetOf<uint16_t, half, uint32_t>;
        case DType::Int16: return kSetOf<int4x2_t, uint8_t, half, int32_t, uint32_t, float>;
        case DType::Uint16: return kSetOf<uint8_t, uint32_t>;
        case DType::Int32: return kSetOf<uint8_t, int16_t, uint16_t, float, int64_t>;
        case DType::Uint32: return kSetOf<uint8_t, int16_t, uint16_t>;
        case DType::Int64: return kSetOf<int32_t, float>;
        case DType::Half: return kSetOf<int4x2_t, int8_t, uint8_t, hifloat8_t, int16_t, bfloat16_t, int32_t, float>;
        case DType::Bfloat16: return kSetOf<fp4x2_e2m1_t, fp4x2_e1m2_t, fp8_e8m0_t, half, int32_t, float>;
        case DType::Float:
            return kSetOf<hifloat8_t, fp8_e5m2_t, fp8_e4m3fn_t, int16_t, half, bfloat16_t, int32_t, int64_t>;
        case DType::Hifloat8: return kReals;
        case DType::Fp8E4M3:
        case DType::Fp8E5M2: return kSetOf<float>;
        case DType::Fp8E8M0:
        case DType::Fp4E2M1:
        case DType::Fp4E1M2: return kSetOf<bfloat16_t>;
        default: return 0;
    }
}

template <typename U>
constexpr bool kIsChecked = ascsim_api::kBuildsVectorCalls && !std::is_same_v<U, Vector<Element<U>>>;

template <typename U, TypeSet types, MaskMergeMode mode = MaskMergeMode::ZEROING>
ASCSIM_FN void require() {
    ASCSIM_REFUSE_TYPES_IF(kIsChecked<U> && (types & kSetOf<Element<U>>) == 0);
    ASCSIM_REFUSE_IF("{api} has no MERGING mode on this chip",
                     "compute into another register, and Move the result with the mask",
                     kIsChecked<U> && mode == MaskMergeMode::MERGING);
}

/// How many elements of the narrower type fit in one of the wider. Two 4-bit elements are converted together.
template <typename To, typename From>
constexpr int cast_slots() {
    constexpr TypeSet kNibbles = kSetOf<int4x2_t, fp4x2_e2m1_t, fp4x2_e1m2_t>;
    constexpr int kTo = kPartBytes<To>;
    constexpr int kFrom = kPartBytes<From>;
    return (kSetOf<Element<To>, Element<From>> & kNibbles) != 0 ? 4 : kTo > kFrom ? kTo / kFrom : kFrom / kTo;
}

/// A conversion that is exact ignores the mode.
template <typename To, typename From>
constexpr bool cast_takes(AscendC::RoundMode mode) {
    using AscendC::RoundMode;
    constexpr TypeSet kTo = kSetOf<To>;
    constexpr TypeSet kFrom = kSetOf<From>;
    constexpr TypeSet kFloats = kReals | kSetOf<bfloat16_t>;
    constexpr bool kFromInteger = (kFrom & kWideIntegers) != 0 && (kTo & kReals) != 0 && sizeof(To) <= sizeof(From);
    constexpr bool kFromFloat = (kFrom & kFloats) != 0 && (kTo & kSetOf<float, fp8_e8m0_t>) == 0;
    if (!kFromInteger && !kFromFloat) return true;
    const bool is_unset = mode == RoundMode::CAST_NONE || mode == RoundMode::UNKNOWN;
    if (kTo == kSetOf<hifloat8_t>) return is_unset || mode == RoundMode::CAST_ROUND || mode == RoundMode::CAST_HYBRID;
    if ((kTo & kSetOf<fp8_e4m3fn_t, fp8_e5m2_t>) != 0) return mode == RoundMode::CAST_RINT;
    constexpr bool kToHalf = kFrom == kSetOf<float> && kTo == kSetOf<half>;
    constexpr bool kHasDefault = kToHalf || (kFromInteger && sizeof(To) == sizeof(From)) ||
                                 (kFrom == kSetOf<half> && (kTo & kSetOf<int4x2_t, int8_t, uint8_t>) != 0);
    if (mode == RoundMode::CAST_NONE) return kHasDefault;
    return mode == RoundMode::CAST_ODD ? kToHalf : !is_unset && mode != RoundMode::CAST_HYBRID;
}

template <typename To, typename From, const AscendC::Reg::CastTrait& trait>
ASCSIM_FN void require_cast() {
    using AscendC::Reg::RegLayout;
    constexpr bool kExists = kIsChecked<To> && (casts_of(kTypeOf<From>) & kSetOf<Element<To>>) != 0;
    constexpr int kSlots = cast_slots<To, From>();
    ASCSIM_REFUSE_IF(
        "{api} between registers of {types} does not compile with this RegLayout",
        "use ZERO or ONE if one type is twice as wide as the other, and ZERO to THREE if it is four times "
        "as wide",
        kExists && kSlots > 1 && (trait.layoutMode == RegLayout::UNKNOWN || int(trait.layoutMode) >= kSlots));
    ASCSIM_REFUSE_IF(
        "{api} between registers of {types} does not compile with this RoundMode",
        "name a mode: fp8 takes only CAST_RINT, hifloat8_t takes CAST_ROUND or CAST_HYBRID, and only float "
        "to half takes CAST_ODD",
        kExists && !cast_takes<Element<To>, Element<From>>(trait.roundMode));
    ASCSIM_REFUSE_IF("{api} does not compile with MERGING and this RegLayout",
                     "convert with ZEROING, and combine the two registers with Or",
                     kExists && trait.mrgMode == MaskMergeMode::MERGING && trait.layoutMode > RegLayout::ZERO);
    ASCSIM_REFUSE_IF("{api} between registers of {types} does not compile for this chip",
                     "convert in two steps, such as from float to half and then to int8_t",
                     kIsChecked<To> && (casts_of(kTypeOf<From>) & kSetOf<Element<To>>) == 0);
}

template <AscendC::Reg::MemType first, AscendC::Reg::MemType second>
ASCSIM_FN void require_barrier() {
    using AscendC::Reg::MemType;
    // For each MemType, a bit for each that may wait for it.
    constexpr unsigned kFollowers[] = {0b1111, 0b0101, 0b0011, 0b0001, 0b110000, 0b010000};
    ASCSIM_REFUSE_IF(
        "{api} does not compile for this pair of MemType",
        "one of the two must be a store and one a vector access, or use VEC_ALL with VEC_ALL or SCALAR_ALL",
        (kFollowers[static_cast<int>(first)] >> static_cast<int>(second) & 1) == 0);
}

template <typename T, typename Indices>
ASCSIM_FN void require_index_type() {
    constexpr TypeSet kFitting = sizeof(T) <= 2   ? kSetOf<uint16_t>
                                 : sizeof(T) == 4 ? kSetOf<uint32_t>
                                                  : kSetOf<uint32_t, uint64_t>;
    ASCSIM_REFUSE_IF("{api} does not compile with indices of this type",
                     "indices must be uint16_t for elements of 8 or 16 bits, uint32_t for 32 bits, and uint32_t or "
                     "uint64_t for 64 bits",
                     kIsChecked<Indices> && (kFitting & kSetOf<Element<Indices>>) == 0);
}

}  // namespace ascsim_reg
