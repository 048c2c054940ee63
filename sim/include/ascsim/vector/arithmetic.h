// Arithmetic, logic and their compounds. Each call has a count form and a form with a mask, repeats and strides.
#pragma once

#include "ascsim/vector/issue.h"

namespace ascsim_api {

/// Every call with a scalar takes roundEn, and only ShiftRight obeys it.
ASCSIM_FN Operation with_rounding(Opcode opcode, const ascsim::ShiftParameters& shift) {
    return opcode == Opcode::ShiftRight ? with<Opcode::ShiftRight>(shift) : Operation{opcode};
}

}  // namespace ascsim_api

#define ASCSIM_UNARY(Name)                                                                                  \
    template <typename T>                                                                                   \
    ASCSIM_FN void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count) {              \
        issue_vector(#Name, {ascsim::Opcode::Name}, ascsim_api::by_count(count), dense_operands(dst, src)); \
    }                                                                                                       \
    template <typename T, bool isSetMask = true>                                                            \
    ASCSIM_FN void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, ascsim_api::LaneMask mask,    \
                        uint8_t repeatTime, const UnaryRepeatParams& repeatParams) {                        \
        issue_vector(#Name, {ascsim::Opcode::Name}, by_mask(mask, repeatTime, isSetMask),                   \
                     ascsim_api::strided_operands(operand(dst), operand(src), repeatParams));               \
    }

/// `Source` is the sources' element type; the template parameters follow.
#define ASCSIM_BINARY_FORMS(Name, Operation, Source, scalar, ...)                                                     \
    template <__VA_ARGS__>                                                                                            \
    ASCSIM_FN void Name(const LocalTensor<T>& dst, const LocalTensor<Source>& src0, const LocalTensor<Source>& src1,  \
                        int32_t count) {                                                                              \
        issue_vector(#Name, {ascsim::Opcode::Operation}, ascsim_api::by_count(count),                                 \
                     dense_operands(dst, src0, &src1), scalar);                                                       \
    }                                                                                                                 \
    template <__VA_ARGS__, bool isSetMask = true>                                                                     \
    ASCSIM_FN void Name(const LocalTensor<T>& dst, const LocalTensor<Source>& src0, const LocalTensor<Source>& src1,  \
                        ascsim_api::LaneMask mask, uint8_t repeatTime, const BinaryRepeatParams& repeatParams) {      \
        issue_vector(#Name, {ascsim::Opcode::Operation}, by_mask(mask, repeatTime, isSetMask),                        \
                     ascsim_api::strided_operands(operand(dst), operand(src0), operand(src1), repeatParams), scalar); \
    }
#define ASCSIM_BINARY(Name) ASCSIM_BINARY_FORMS(Name, Name, T, 0, typename T)
#define ASCSIM_MIXED_BINARY(Name) ASCSIM_BINARY_FORMS(Name, Name, U, 0, typename T, typename U)

#define ASCSIM_SCALAR_FORMS(Name, Source, ...)                                                                         \
    template <__VA_ARGS__, bool isSetMask = true>                                                                      \
    ASCSIM_FN void Name(const LocalTensor<T>& dst, const LocalTensor<Source>& src, PrimT<Source> scalarValue,          \
                        int32_t count) {                                                                               \
        issue_vector(#Name, {ascsim::Opcode::Name}, ascsim_api::by_count(count, isSetMask), dense_operands(dst, src),  \
                     ascsim_api::bits_of(scalarValue));                                                                \
    }                                                                                                                  \
    template <__VA_ARGS__, bool isSetMask = true>                                                                      \
    ASCSIM_FN void Name(const LocalTensor<T>& dst, const LocalTensor<Source>& src, PrimT<Source> scalarValue,          \
                        ascsim_api::LaneMask mask, uint8_t repeatTime, const UnaryRepeatParams& repeatParams,          \
                        bool roundEn = false) {                                                                        \
        issue_vector(                                                                                                  \
            #Name, ascsim_api::with_rounding(ascsim::Opcode::Name, {roundEn}), by_mask(mask, repeatTime, isSetMask),   \
            ascsim_api::strided_operands(operand(dst), operand(src), repeatParams), ascsim_api::bits_of(scalarValue)); \
    }
/// A caller may name the scalar's type as well, as those with TensorTrait elements do.
#define ASCSIM_WITH_SCALAR(Name)             \
    ASCSIM_SCALAR_FORMS(Name, T, typename T) \
    ASCSIM_SCALAR_FORMS(Name, T, typename T, typename U)

namespace AscendC {

ASCSIM_UNARY(Exp)
ASCSIM_UNARY(Ln)
ASCSIM_UNARY(Abs)
ASCSIM_UNARY(Reciprocal)
ASCSIM_UNARY(Sqrt)
ASCSIM_UNARY(Rsqrt)
ASCSIM_UNARY(Relu)
ASCSIM_UNARY(Not)

ASCSIM_BINARY(Add)
ASCSIM_BINARY(Sub)
ASCSIM_BINARY(Mul)
ASCSIM_BINARY(Div)
ASCSIM_BINARY(Max)
ASCSIM_BINARY(Min)
ASCSIM_BINARY(And)
ASCSIM_BINARY(Or)
ASCSIM_BINARY(AddRelu)
ASCSIM_BINARY(SubRelu)
ASCSIM_BINARY(FusedMulAdd)
ASCSIM_BINARY(MulAddRelu)
ASCSIM_BINARY_FORMS(FusedMulAddRelu, MulAddRelu, T, 0, typename T)

ASCSIM_MIXED_BINARY(MulAddDst)
ASCSIM_MIXED_BINARY(MulCast)
ASCSIM_MIXED_BINARY(AddReluCast)
ASCSIM_MIXED_BINARY(SubReluCast)
ASCSIM_BINARY_FORMS(AddDeqRelu, AddDeqRelu, U, ascsim_get_register(ascsim_abi::Register::DeqScale), typename T,
                    typename U)

template <bool isSetMask>
ASCSIM_FN void AddDeqRelu(const LocalTensor<half>& dst, const LocalTensor<int32_t>& src0,
                          const LocalTensor<int32_t>& src1, ascsim_api::LaneMask mask, uint8_t repeatTime,
                          const BinaryRepeatParams& repeatParams) {
    AddDeqRelu<half, int32_t, isSetMask>(dst, src0, src1, mask, repeatTime, repeatParams);
}

ASCSIM_WITH_SCALAR(Adds)
ASCSIM_WITH_SCALAR(Muls)
ASCSIM_WITH_SCALAR(Maxs)
ASCSIM_WITH_SCALAR(Mins)
ASCSIM_WITH_SCALAR(LeakyRelu)
ASCSIM_WITH_SCALAR(ShiftLeft)
ASCSIM_WITH_SCALAR(ShiftRight)
ASCSIM_SCALAR_FORMS(Axpy, U, typename T, typename U)

}  // namespace AscendC

#undef ASCSIM_UNARY
#undef ASCSIM_BINARY_FORMS
#undef ASCSIM_BINARY
#undef ASCSIM_MIXED_BINARY
#undef ASCSIM_SCALAR_FORMS
#undef ASCSIM_WITH_SCALAR
