// NumericLimits: the extreme values of an element type, alone or filling a tensor.
#pragma once

#include "ascsim/vector/movement.h"

namespace ascsim_api {

template <typename T>
constexpr ascsim::FloatFormat kFormatOf = kDType<T> == DType::Half       ? ascsim::kHalfFormat
                                          : kDType<T> == DType::Bfloat16 ? ascsim::kBfloat16Format
                                                                         : ascsim::kFloatFormat;

/// A floating-point value from its bits, or else an integer.
template <typename T>
constexpr T limit_value(uint32_t bits, uint64_t integer = 0) {
    if constexpr (std::is_integral_v<T>) {
        return static_cast<T>(integer);
    } else if constexpr (sizeof(T) == sizeof(bits)) {
        return __builtin_bit_cast(T, bits);
    } else {
        return __builtin_bit_cast(T, static_cast<uint16_t>(bits));
    }
}

}  // namespace ascsim_api

#define ASCSIM_LIMIT(Name, Taken, ...)                                                               \
    static constexpr T Name() {                                                                      \
        ASCSIM_REFUSE_IF("NumericLimits has no {api} for this type", "write the value as a literal", \
                         ascsim_api::kLibraryRefuses<T, ASCSIM_UNPACK Taken>);                       \
        return ascsim_api::limit_value<T>(__VA_ARGS__);                                              \
    }                                                                                                \
    ASCSIM_FN static void Name(const LocalTensor<T>& dst, uint32_t count) { Duplicate(dst, Name(), count); }
#define ASCSIM_NUMBERS (int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t, half, float)

namespace AscendC {

template <typename T>
class NumericLimits {
    static constexpr ascsim::FloatFormat kFormat = ascsim_api::kFormatOf<T>;
    static constexpr uint32_t kHiddenBit = 1U << kFormat.fraction_bits;
    static constexpr uint64_t kLargestInteger = ~0ULL >> (64 - 8 * sizeof(T) + std::is_signed_v<T>);

public:
    ASCSIM_LIMIT(Max, ASCSIM_NUMBERS, kFormat.largest(), kLargestInteger)
    ASCSIM_LIMIT(Lowest, ASCSIM_NUMBERS, kFormat.sign_bit() | kFormat.largest(), ~kLargestInteger)
    ASCSIM_LIMIT(Min, ASCSIM_NUMBERS, kHiddenBit, ~kLargestInteger)
    ASCSIM_LIMIT(Infinity, (half, float), kFormat.infinity())
    ASCSIM_LIMIT(NegativeInfinity, (half, float), kFormat.sign_bit() | kFormat.infinity())
    ASCSIM_LIMIT(QuietNaN, (half, float), kFormat.infinity() | kHiddenBit >> 1)
    ASCSIM_LIMIT(SignalingNaN, (half, float), kFormat.infinity() | kHiddenBit >> 2)
    ASCSIM_LIMIT(DeNormMin, (half, float), 1)
};

}  // namespace AscendC

#undef ASCSIM_LIMIT
#undef ASCSIM_NUMBERS
