// The configurations that say how exactly the Ascend 950 computes Exp, Ln, Sqrt, Rsqrt, Reciprocal and Div.
#pragma once

#include "ascsim/vector/issue.h"

/// The last arguments are the algorithms after INTRINSIC.
#define ASCSIM_ALGORITHMS(Name, NAME, ...)         \
    enum class Name##Algo{INTRINSIC, __VA_ARGS__}; \
    struct Name##Config {                          \
        Name##Algo algo = Name##Algo::INTRINSIC;   \
    };                                             \
    inline constexpr Name##Config DEFAULT_##NAME##_CONFIG{};

namespace AscendC {

ASCSIM_ALGORITHMS(Exp, EXP, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
ASCSIM_ALGORITHMS(Ln, LN, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
ASCSIM_ALGORITHMS(Log, Log, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
ASCSIM_ALGORITHMS(Log2, Log2, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
ASCSIM_ALGORITHMS(Log10, Log10, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
ASCSIM_ALGORITHMS(Reciprocal, RECIPROCAL, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
ASCSIM_ALGORITHMS(Div, DIV, DIFF_COMPENSATION, PRECISION_1ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_TRUE,
                  PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE)
ASCSIM_ALGORITHMS(Sqrt, SQRT, FAST_INVERSE, PRECISION_1ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE)
ASCSIM_ALGORITHMS(Rsqrt, RSQRT, FAST_INVERSE, PRECISION_1ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_FALSE,
                  PRECISION_1ULP_FTZ_FALSE)

}  // namespace AscendC

#undef ASCSIM_ALGORITHMS

namespace ascsim_api {

template <typename Algo>
constexpr bool keeps_subnormals(Algo algo) {
    if constexpr (std::is_same_v<Algo, AscendC::DivAlgo>) {
        return algo >= Algo::PRECISION_0ULP_FTZ_FALSE;
    } else {
        return algo != Algo::INTRINSIC && algo != Algo::PRECISION_1ULP_FTZ_TRUE;
    }
}

}  // namespace ascsim_api

/// The last arguments are the operands of the form with a mask.
#define ASCSIM_CONFIGURED(Name, NAME, tensors, Strides, dense, ...)                                                   \
    ASCSIM_FORM(Name, (typename T, const Name##Config& config = DEFAULT_##NAME##_CONFIG),                             \
                (ASCSIM_UNPACK tensors, const int32_t& count),                                                        \
                issue_vector(#Name, with<Opcode::Name>({keeps_subnormals(config.algo)}), by_count(count),             \
                             dense_operands dense))                                                                   \
    ASCSIM_MASKED(Name, uint64_t, uint64_t,                                                                           \
                  (typename T, bool isSetMask = true, const Name##Config& config = DEFAULT_##NAME##_CONFIG), tensors, \
                  (uint8_t repeatTime, const Strides& repeatParams),                                                  \
                  issue_vector(#Name, with<Opcode::Name>({keeps_subnormals(config.algo)}),                            \
                               by_mask(mask, repeatTime, isSetMask), strided_operands(__VA_ARGS__, repeatParams)))
#define ASCSIM_CONFIGURED_UNARY(Name, NAME)                                                                  \
    ASCSIM_CONFIGURED(Name, NAME, (const LocalTensor<T>& dst, const LocalTensor<T>& src), UnaryRepeatParams, \
                      (dst, src), operand(dst), operand(src))

namespace AscendC {

ASCSIM_CONFIGURED_UNARY(Exp, EXP)
ASCSIM_CONFIGURED_UNARY(Ln, LN)
ASCSIM_CONFIGURED_UNARY(Reciprocal, RECIPROCAL)
ASCSIM_CONFIGURED_UNARY(Sqrt, SQRT)
ASCSIM_CONFIGURED_UNARY(Rsqrt, RSQRT)
ASCSIM_CONFIGURED(Div, DIV, (const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1),
                  BinaryRepeatParams, (dst, src0, &src1), operand(dst), operand(src0), operand(src1))

}  // namespace AscendC

#undef ASCSIM_CONFIGURED
#undef ASCSIM_CONFIGURED_UNARY
