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

#define ASCSIM_LIMIT(Name, ...)                                                   \
    static constexpr T Name() { return ascsim_api::limit_value<T>(__VA_ARGS__); } \
    ASCSIM_FN static void Name(const LocalTensor<T>& dst, uint32_t count) { Duplicate(dst, Name(), count); }

namespace AscendC {

template <typename T>
class NumericLimits {
    static constexpr ascsim::FloatFormat kFormat = ascsim_api::kFormatOf<T>;
    static constexpr uint32_t kHiddenBit = 1U << kFormat.fraction_bits;
    static constexpr uint64_t kLargestInteger = ~0ULL >> (64 - 8 * sizeof(T) + std::is_signed_v<T>);

public:
    ASCSIM_LIMIT(Max, kFormat.largest(), kLargestInteger)
    ASCSIM_LIMIT(Lowest, kFormat.sign_bit() | kFormat.largest(), ~kLargestInteger)
    ASCSIM_LIMIT(Min, kHiddenBit, ~kLargestInteger)
    ASCSIM_LIMIT(Infinity, kFormat.infinity())
    ASCSIM_LIMIT(NegativeInfinity, kFormat.sign_bit() | kFormat.infinity())
    ASCSIM_LIMIT(QuietNaN, kFormat.infinity() | kHiddenBit >> 1)
    ASCSIM_LIMIT(SignalingNaN, kFormat.infinity() | kHiddenBit >> 2)
    ASCSIM_LIMIT(DeNormMin, 1)
};

}  // namespace AscendC

#undef ASCSIM_LIMIT
