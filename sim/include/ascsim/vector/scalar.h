// The scalar unit's bit counts and conversions.
#pragma once

#include "ascsim/vector/conversion.h"

namespace AscendC {

template <int countValue>
constexpr int64_t GetBitCount(uint64_t valueIn) {
    ASCSIM_REFUSE_IF("the template argument of {api} must be 0 or 1", "", countValue != 0 && countValue != 1);
    return __builtin_popcountll(countValue == 0 ? ~valueIn : valueIn);
}

/// The place of the lowest bit that equals countValue, or -1.
template <int countValue>
constexpr int64_t GetSFFValue(uint64_t valueIn) {
    ASCSIM_REFUSE_IF("the template argument of {api} must be 0 or 1", "", countValue != 0 && countValue != 1);
    return __builtin_ffsll(static_cast<long long>(countValue == 0 ? ~valueIn : valueIn)) - 1;
}

constexpr int64_t CountLeadingZero(uint64_t valueIn) { return valueIn == 0 ? 64 : __builtin_clzll(valueIn); }

constexpr int64_t CountBitsCntSameAsSignBit(int64_t valueIn) {
    return valueIn == 0 || valueIn == -1
               ? -1
               : CountLeadingZero(static_cast<uint64_t>(valueIn < 0 ? ~valueIn : valueIn)) - 1;
}

constexpr int32_t CeilDivision(int32_t num1, int32_t num2) {
    return num2 == 0 ? 0 : static_cast<int32_t>((int64_t{num1} + num2 - 1) / num2);
}

template <typename T, typename U, RoundMode roundMode>
ASCSIM_FN U Cast(T valueIn) {
    constexpr bool kToHalf = std::is_same_v<U, half> && roundMode == RoundMode::CAST_ODD;
    constexpr bool kToInt32 =
        std::is_same_v<U, int32_t> && roundMode >= RoundMode::CAST_RINT && roundMode <= RoundMode::CAST_ROUND;
    if constexpr (!std::is_same_v<T, float> || !(kToHalf || kToInt32)) {
        ascsim_api::hold(ascsim::rules::kScalarCastTypes, "Cast", false);
        return U();
    } else if constexpr (kToHalf) {
        return ascsim_api::from_bits<half>(ascsim::encode_double(ascsim::kHalfFormat, valueIn, ascsim::Rounding::Odd));
    } else {
        const float whole = roundMode == RoundMode::CAST_RINT    ? __builtin_rintf(valueIn)
                            : roundMode == RoundMode::CAST_FLOOR ? __builtin_floorf(valueIn)
                            : roundMode == RoundMode::CAST_CEIL  ? __builtin_ceilf(valueIn)
                                                                 : __builtin_roundf(valueIn);
        if (__builtin_isnan(whole)) return 0;
        return whole >= 0x1p31F ? INT32_MAX : whole < -0x1p31F ? INT32_MIN : static_cast<int32_t>(whole);
    }
}

constexpr bfloat16_t Cast(const float& fVal) { return fVal; }
constexpr float Cast(const bfloat16_t& bVal) { return bVal; }

// The older names.
constexpr bfloat16_t ToBfloat16(const float& fVal) { return fVal; }
template <typename T>
constexpr float ToFloat(const T& bVal) {
    return static_cast<float>(bVal);
}
template <typename T, typename U, RoundMode roundMode>
ASCSIM_FN U ScalarCast(T valueIn) {
    return Cast<T, U, roundMode>(valueIn);
}
template <int countValue>
constexpr int64_t ScalarGetCountOfValue(uint64_t valueIn) {
    return GetBitCount<countValue>(valueIn);
}
template <int countValue>
constexpr int64_t ScalarGetSFFValue(uint64_t valueIn) {
    return GetSFFValue<countValue>(valueIn);
}
constexpr int64_t ScalarCountLeadingZero(uint64_t valueIn) { return CountLeadingZero(valueIn); }

/// A scalar's bits as an integer, and the reverse.
template <typename T, typename U = uint64_t>
ASCSIM_FN U GetScalarBitcodeValue(T scalarValue) {
    return ascsim_api::from_bits<U>(ascsim_api::bits_of(scalarValue));
}

}  // namespace AscendC
