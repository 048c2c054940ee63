// Arithmetic, logic and their compounds. Each call has a count form and two forms with a mask, repeats and strides.
#pragma once

#include "ascsim/vector/conversion.h"

namespace ascsim_api {

/// Whether the device compiler refuses an operation from sources of U to a destination of T.
template <Opcode opcode, typename T, typename U>
constexpr bool refuses_types(bool count_form) {
    constexpr DType kTo = kDType<T>, kFrom = kDType<U>;
    const bool logic = opcode == Opcode::And || opcode == Opcode::Or || opcode == Opcode::Not;
    if (count_form && logic && kFeatures.casts_to_16_bits) return false;
    if (!kBuildsVectorCalls || !kRefusals.calls.checks(opcode)) return false;
    if (kRefusals.calls.refuses(opcode, kFrom)) return true;
    switch (opcode) {
        case Opcode::MulAddDst: return kTo != kFrom && kTo != DType::Float;
        case Opcode::AddReluCast:
        case Opcode::SubReluCast: return kTo != (kFrom == DType::Float ? DType::Half : DType::Int8);
        case Opcode::AddDeqRelu: return kTo != DType::Half;
        default: return false;
    }
}

/// The parameter of a scalar call's second form, which serves tensors of a TensorTrait.
template <typename T, typename Scalar>
using IfElementOf = std::enable_if_t<std::is_same_v<AscendC::PrimT<T>, Scalar>, bool>;

}  // namespace ascsim_api

#define ASCSIM_UNARY(Name)                                                                                        \
    ASCSIM_FORM(Name, (typename T), (const LocalTensor<T>& dst, const LocalTensor<T>& src, const int32_t& count), \
                ASCSIM_REFUSE_TYPES_IF(refuses_types<Opcode::Name, T, T>(true));                                  \
                issue_vector(#Name, {Opcode::Name}, by_count(count), dense_operands(dst, src)))                   \
    ASCSIM_MASKED(Name, uint64_t, uint64_t, (typename T, bool isSetMask = true),                                  \
                  (const LocalTensor<T>& dst, const LocalTensor<T>& src),                                         \
                  (uint8_t repeatTime, const UnaryRepeatParams& repeatParams),                                    \
                  ASCSIM_REFUSE_TYPES_IF(kRefused<Opcode::Name, T>);                                              \
                  issue_vector(#Name, {Opcode::Name}, by_mask(mask, repeatTime, isSetMask),                       \
                               strided_operands(operand(dst), operand(src), repeatParams)))

/// `Source` is the sources' element type; the template parameters come last.
#define ASCSIM_BINARY_FORMS(Name, Operation, Source, Count, Bits, issue, ...)                                       \
    ASCSIM_FORM(                                                                                                    \
        Name, (__VA_ARGS__),                                                                                        \
        (const LocalTensor<T>& dst, const LocalTensor<Source>& src0, const LocalTensor<Source>& src1, Count count), \
        ASCSIM_REFUSE_TYPES_IF(refuses_types<Opcode::Operation, T, Source>(true));                                  \
        issue(#Name, {Opcode::Operation}, by_count(static_cast<int32_t>(count)), dense_operands(dst, src0, &src1))) \
    ASCSIM_MASKED(Name, uint64_t, Bits, (__VA_ARGS__, bool isSetMask = true),                                       \
                  (const LocalTensor<T>& dst, const LocalTensor<Source>& src0, const LocalTensor<Source>& src1),    \
                  (uint8_t repeatTime, const BinaryRepeatParams& repeatParams),                                     \
                  ASCSIM_REFUSE_TYPES_IF(refuses_types<Opcode::Operation, T, Source>(false));                       \
                  issue(#Name, {Opcode::Operation}, by_mask(mask, repeatTime, isSetMask),                           \
                        strided_operands(operand(dst), operand(src0), operand(src1), repeatParams)))
#define ASCSIM_BINARY_AS(Name, Operation) \
    ASCSIM_BINARY_FORMS(Name, Operation, T, const int32_t&, uint64_t, issue_vector, typename T)
#define ASCSIM_BINARY(Name) ASCSIM_BINARY_AS(Name, Name)
#define ASCSIM_NARROWING(Name) \
    ASCSIM_BINARY_FORMS(Name, Name, U, uint32_t, uint64_t, issue_vector, typename T, typename U)

#define ASCSIM_SCALAR_COUNTED(Name, Source, Scalar, heading)                                                          \
    ASCSIM_FORM(                                                                                                      \
        Name, heading,                                                                                                \
        (const LocalTensor<T>& dst, const LocalTensor<Source>& src, const Scalar& scalarValue, const int32_t& count), \
        ASCSIM_REFUSE_TYPES_IF(kRefused<Opcode::Name, Source>);                                                       \
        issue_vector(#Name, {Opcode::Name}, by_count(count, isSetMask), dense_operands(dst, src),                     \
                     bits_of(scalarValue)))
/// The last arguments are the parameters that follow repeatParams.
#define ASCSIM_SCALAR_MASKED(Name, operation, Source, Scalar, heading, ...)                               \
    ASCSIM_MASKED(Name, uint64_t, uint64_t, heading,                                                      \
                  (const LocalTensor<T>& dst, const LocalTensor<Source>& src, const Scalar& scalarValue), \
                  (uint8_t repeatTime, const UnaryRepeatParams& repeatParams, ##__VA_ARGS__),             \
                  ASCSIM_REFUSE_TYPES_IF(kRefused<Opcode::Name, Source>);                                 \
                  issue_vector(#Name, operation, by_mask(mask, repeatTime, isSetMask),                    \
                               strided_operands(operand(dst), operand(src), repeatParams), bits_of(scalarValue)))
#define ASCSIM_OF_ELEMENT (typename T, bool isSetMask = true)
#define ASCSIM_OF_TRAIT (typename T, typename U, bool isSetMask = true, ascsim_api::IfElementOf<T, U> = true)
#define ASCSIM_WITH_SCALAR(Name)                                        \
    ASCSIM_SCALAR_COUNTED(Name, T, T, ASCSIM_OF_ELEMENT)                \
    ASCSIM_SCALAR_COUNTED(Name, T, U, ASCSIM_OF_TRAIT)                  \
    ASCSIM_SCALAR_MASKED(Name, {Opcode::Name}, T, T, ASCSIM_OF_ELEMENT) \
    ASCSIM_SCALAR_MASKED(Name, {Opcode::Name}, T, U, ASCSIM_OF_TRAIT)

namespace AscendC {

// On the 950 these take a configuration: see precision.h.
#ifndef ASCSIM_VECTOR_FUNCTIONS
ASCSIM_UNARY(Exp)
ASCSIM_UNARY(Ln)
ASCSIM_UNARY(Reciprocal)
ASCSIM_UNARY(Sqrt)
ASCSIM_UNARY(Rsqrt)
ASCSIM_BINARY(Div)
#endif

ASCSIM_UNARY(Abs)
ASCSIM_UNARY(Relu)
ASCSIM_UNARY(Not)

ASCSIM_BINARY(Add)
ASCSIM_BINARY(Sub)
ASCSIM_BINARY(Mul)
ASCSIM_BINARY(Max)
ASCSIM_BINARY(Min)
ASCSIM_BINARY(And)
ASCSIM_BINARY(Or)
ASCSIM_BINARY(AddRelu)
ASCSIM_BINARY(SubRelu)
ASCSIM_BINARY(FusedMulAdd)
ASCSIM_BINARY(MulAddRelu)
ASCSIM_BINARY_AS(FusedMulAddRelu, MulAddRelu)

ASCSIM_NARROWING(MulCast)
ASCSIM_NARROWING(AddReluCast)
ASCSIM_NARROWING(SubReluCast)
ASCSIM_BINARY_FORMS(MulAddDst, MulAddDst, U, const int32_t&, const uint64_t, issue_vector, typename T, typename U)
ASCSIM_BINARY_FORMS(AddDeqRelu, AddDeqRelu, U, const int32_t&, uint64_t, issue_scaled_sum, typename T, typename U)

ASCSIM_MASKED(AddDeqRelu, uint64_t, uint64_t, (bool isSetMask = true),
              (const LocalTensor<half>& dst, const LocalTensor<int32_t>& src0, const LocalTensor<int32_t>& src1),
              (uint8_t repeatTime, const BinaryRepeatParams& repeatParams),
              AddDeqRelu<half, int32_t, isSetMask>(dst, src0, src1, mask, repeatTime, repeatParams))

ASCSIM_WITH_SCALAR(Adds)
ASCSIM_WITH_SCALAR(Muls)
ASCSIM_WITH_SCALAR(Maxs)
ASCSIM_WITH_SCALAR(Mins)
ASCSIM_WITH_SCALAR(LeakyRelu)
ASCSIM_WITH_SCALAR(ShiftLeft)

ASCSIM_SCALAR_COUNTED(ShiftRight, T, T, ASCSIM_OF_ELEMENT)
ASCSIM_SCALAR_COUNTED(ShiftRight, T, U, ASCSIM_OF_TRAIT)
ASCSIM_SCALAR_MASKED(ShiftRight, with<Opcode::ShiftRight>({roundEn}), T, T, ASCSIM_OF_ELEMENT, bool roundEn = false)
ASCSIM_SCALAR_MASKED(ShiftRight, with<Opcode::ShiftRight>({roundEn}), T, U, ASCSIM_OF_TRAIT, bool roundEn)

ASCSIM_FORM(Axpy, (typename T, typename U),
            (const LocalTensor<T>& dst, const LocalTensor<U>& src, const U& scalarValue, const int32_t& count),
            ASCSIM_REFUSE_TYPES_IF(kRefused<Opcode::Axpy, U>);
            issue_vector("Axpy", {Opcode::Axpy}, by_count(count), dense_operands(dst, src), bits_of(scalarValue)))
ASCSIM_SCALAR_MASKED(Axpy, {Opcode::Axpy}, U, U, (typename T, typename U, bool isSetMask = true))

}  // namespace AscendC

#undef ASCSIM_UNARY
#undef ASCSIM_BINARY_FORMS
#undef ASCSIM_BINARY_AS
#undef ASCSIM_BINARY
#undef ASCSIM_NARROWING
#undef ASCSIM_SCALAR_COUNTED
#undef ASCSIM_SCALAR_MASKED
#undef ASCSIM_OF_ELEMENT
#undef ASCSIM_OF_TRAIT
#undef ASCSIM_WITH_SCALAR

#ifdef ASCSIM_VECTOR_FUNCTIONS
#include "ascsim/vector/precision.h"
#endif
