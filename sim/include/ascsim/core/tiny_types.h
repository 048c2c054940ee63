// The floating-point types of 8 and 4 bits, on a chip that has them.
#pragma once

#include <type_traits>

#include "../isa/tiny_float.h"

namespace ascsim_api {

/// One element of 8 bits, or two of 4 bits with the first in the low half. As a number, a pair is its first element.
template <ascsim::DType Type>
struct TinyFloat {
    static constexpr ascsim::DType kType = Type;
    uint8_t data;

    TinyFloat() = default;
    template <typename Number, typename = decltype(static_cast<float>(Number())),
              typename = std::enable_if_t<!std::is_class_v<Number>>>
    constexpr TinyFloat(Number value)
        : data(ascsim::tiny_from_double(Type, static_cast<float>(value), ascsim::usual_rounding(Type),
                                        ascsim::Overflow::Saturate)) {}
    constexpr operator float() const { return ascsim::tiny_to_float(Type, data); }

    static constexpr TinyFloat from_bits(uint8_t bits) { return __builtin_bit_cast(TinyFloat, bits); }
};

}  // namespace ascsim_api

using float8_e4m3_t = ascsim_api::TinyFloat<ascsim::DType::Fp8E4M3>;
using float8_e5m2_t = ascsim_api::TinyFloat<ascsim::DType::Fp8E5M2>;
using float8_e8m0_t = ascsim_api::TinyFloat<ascsim::DType::Fp8E8M0>;
using hifloat8_t = ascsim_api::TinyFloat<ascsim::DType::Hifloat8>;
using float4_e2m1x2_t = ascsim_api::TinyFloat<ascsim::DType::Fp4E2M1>;
using float4_e1m2x2_t = ascsim_api::TinyFloat<ascsim::DType::Fp4E1M2>;

using fp8_e4m3fn_t = float8_e4m3_t;
using fp8_e5m2_t = float8_e5m2_t;
using fp8_e8m0_t = float8_e8m0_t;
using fp4x2_e2m1_t = float4_e2m1x2_t;
using fp4x2_e1m2_t = float4_e1m2x2_t;

/// Two 4-bit integers, the first in the low half. A tensor of it counts bytes, unlike one of int4b_t.
struct int4x2_t {
    uint8_t data;
};
