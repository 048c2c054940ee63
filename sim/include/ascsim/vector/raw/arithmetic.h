// The built-ins for arithmetic and reductions, each a row on the operation of its documented call.
#pragma once

#include "ascsim/vector/raw/issue.h"

#define ASCSIM_RAW_UNARY(name, Operation)                                                                           \
    ASCSIM_FORM(name, (typename T), (__ubuf__ T * dst, __ubuf__ const T* src, ASCSIM_UNARY_STEPS, ASCSIM_SWITCHES), \
                ASCSIM_REFUSE_TYPES_IF(kRefused<Opcode::Operation, T>);                                             \
                require_plain(#name, firstSwitch || secondSwitch);                                                  \
                issue_vector(#name, {Opcode::Operation}, by_register(repeats), {ASCSIM_RAW_DST, ASCSIM_RAW_SRC}))
ASCSIM_RAW_UNARY(vabs, Abs)
ASCSIM_RAW_UNARY(vcopy, Copy)
ASCSIM_RAW_UNARY(vexp, Exp)
ASCSIM_RAW_UNARY(vln, Ln)
ASCSIM_RAW_UNARY(vnot, Not)
ASCSIM_RAW_UNARY(vrec, Reciprocal)
ASCSIM_RAW_UNARY(vrelu, Relu)
ASCSIM_RAW_UNARY(vrsqrt, Rsqrt)
ASCSIM_RAW_UNARY(vsqrt, Sqrt)

/// `Source` is the element type of the source and the scalar; the template parameters come last.
#define ASCSIM_RAW_WITH_SCALAR(name, Operation, Source, ...)                                                      \
    ASCSIM_FORM(name, (__VA_ARGS__),                                                                              \
                (__ubuf__ T * dst, __ubuf__ const Source* src, AscendC::PrimT<Source> scalar, ASCSIM_UNARY_STEPS, \
                 ASCSIM_SWITCHES),                                                                                \
                ASCSIM_REFUSE_TYPES_IF(kRefused<Opcode::Operation, Source>);                                      \
                require_plain(#name, firstSwitch || secondSwitch);                                                \
                issue_vector(#name, {Opcode::Operation}, by_register(repeats), {ASCSIM_RAW_DST, ASCSIM_RAW_SRC},  \
                             bits_of(scalar)))
ASCSIM_RAW_WITH_SCALAR(vadds, Adds, T, typename T)
ASCSIM_RAW_WITH_SCALAR(vaxpy, Axpy, U, typename T, typename U)
ASCSIM_RAW_WITH_SCALAR(vlrelu, LeakyRelu, T, typename T)
ASCSIM_RAW_WITH_SCALAR(vmaxs, Maxs, T, typename T)
ASCSIM_RAW_WITH_SCALAR(vmins, Mins, T, typename T)
ASCSIM_RAW_WITH_SCALAR(vmuls, Muls, T, typename T)
ASCSIM_RAW_WITH_SCALAR(vshl, ShiftLeft, T, typename T)

ASCSIM_FORM(vshr, (typename T),
            (__ubuf__ T * dst, __ubuf__ const T* src, AscendC::PrimT<T> distance, ASCSIM_UNARY_STEPS,
             bool rounds = false),
            ASCSIM_REFUSE_TYPES_IF(kRefused<Opcode::ShiftRight, T>);
            issue_vector("vshr", with<Opcode::ShiftRight>({rounds}), by_register(repeats),
                         {ASCSIM_RAW_DST, ASCSIM_RAW_SRC}, bits_of(distance)))

ASCSIM_FORM(vector_dup, (typename T),
            (__ubuf__ T * dst, AscendC::PrimT<T> scalar, uint8_t repeats, uint16_t dstBlk, uint16_t /*srcBlk*/,
             uint16_t dstRep, uint16_t /*srcRep*/),
            ASCSIM_REFUSE_TYPES_IF(kRefused<Opcode::Duplicate, T>);
            issue_vector("vector_dup", {Opcode::Duplicate}, by_register(repeats), {ASCSIM_RAW_DST}, bits_of(scalar)))

#define ASCSIM_RAW_BINARY_OF(name, Operation, Result, Source, ...)                                                     \
    ASCSIM_FORM(name, (__VA_ARGS__),                                                                                   \
                (__ubuf__ Result * dst, __ubuf__ const Source* src0, __ubuf__ const Source* src1, ASCSIM_BINARY_STEPS, \
                 ASCSIM_SWITCHES),                                                                                     \
                ASCSIM_REFUSE_TYPES_IF(refuses_types<Opcode::Operation, Result, Source>(false));                       \
                require_plain(#name, firstSwitch || secondSwitch);                                                     \
                issue_vector(#name, {Opcode::Operation}, by_register(repeats), {ASCSIM_RAW_DST, ASCSIM_RAW_SOURCES}))
#define ASCSIM_RAW_BINARY(name, Operation) ASCSIM_RAW_BINARY_OF(name, Operation, T, T, typename T)
#define ASCSIM_RAW_NARROWING(name, Operation, Result, Source) \
    ASCSIM_RAW_BINARY_OF(name, Operation, Result, Source, typename = void)
ASCSIM_RAW_BINARY(vadd, Add)
ASCSIM_RAW_BINARY(vaddrelu, AddRelu)
ASCSIM_RAW_BINARY(vand, And)
ASCSIM_RAW_BINARY(vdiv, Div)
ASCSIM_RAW_BINARY(vmadd, FusedMulAdd)
ASCSIM_RAW_BINARY(vmaddrelu, MulAddRelu)
ASCSIM_RAW_BINARY(vmax, Max)
ASCSIM_RAW_BINARY(vmin, Min)
ASCSIM_RAW_BINARY(vmul, Mul)
ASCSIM_RAW_BINARY(vor, Or)
ASCSIM_RAW_BINARY(vsub, Sub)
ASCSIM_RAW_BINARY(vsubrelu, SubRelu)
ASCSIM_RAW_BINARY_OF(vmla, MulAddDst, T, U, typename T, typename U)
ASCSIM_RAW_NARROWING(vaddreluconv_f162s8, AddReluCast, int8_t, half)
ASCSIM_RAW_NARROWING(vaddreluconv_f322f16, AddReluCast, half, float)
ASCSIM_RAW_NARROWING(vaddreluconv_s162s8, AddReluCast, int8_t, int16_t)
ASCSIM_RAW_NARROWING(vmulconv_f162s8, MulCast, int8_t, half)
ASCSIM_RAW_NARROWING(vmulconv_f162u8, MulCast, uint8_t, half)
ASCSIM_RAW_NARROWING(vsubreluconv_f162s8, SubReluCast, int8_t, half)
ASCSIM_RAW_NARROWING(vsubreluconv_f322f16, SubReluCast, half, float)
ASCSIM_RAW_NARROWING(vsubreluconv_s162s8, SubReluCast, int8_t, int16_t)

/// What vcmax and vcmin write for each repeat.
enum Order_t { VALUE_INDEX, INDEX_VALUE, ONLY_VALUE, ONLY_INDEX };

#define ASCSIM_REDUCED \
    __ubuf__ T *dst, __ubuf__ const T *src, uint8_t repeats, uint16_t dstRep, uint16_t srcBlk, uint16_t srcRep
/// The last arguments are those of `reducing`.
#define ASCSIM_RAW_REDUCE(name, Operation, ...)                                               \
    ASCSIM_REFUSE_TYPES_IF(kRefused<Opcode::Operation, T>);                                   \
    issue_vector(#name, with<Opcode::Operation>(reducing(__VA_ARGS__)), by_register(repeats), \
                 {AtPointer(dst), ASCSIM_RAW_SRC})
#define ASCSIM_RAW_PART_REDUCTION(name, Operation, type) \
    ASCSIM_FORM(name, (typename T), (ASCSIM_REDUCED), ASCSIM_RAW_REDUCE(name, Operation, ReduceType::type, dstRep))
#define ASCSIM_RAW_EXTREME(name, type)                                         \
    ASCSIM_FORM(name, (typename T), (ASCSIM_REDUCED, int order = VALUE_INDEX), \
                ASCSIM_RAW_REDUCE(name, ReduceRepeat, ReduceType::type, dstRep, static_cast<ReduceOrder>(order)))
ASCSIM_RAW_PART_REDUCTION(vcgadd, ReduceDataBlock, SUM)
ASCSIM_RAW_PART_REDUCTION(vcgmax, ReduceDataBlock, MAX)
ASCSIM_RAW_PART_REDUCTION(vcgmin, ReduceDataBlock, MIN)
ASCSIM_RAW_PART_REDUCTION(vcpadd, ReducePairElem, SUM)
ASCSIM_RAW_EXTREME(vcmax, MAX)
ASCSIM_RAW_EXTREME(vcmin, MIN)

/// With `accumulates` the sum of all repeats goes to the register that get_acc_val reads, and not to dst.
template <typename T>
ASCSIM_FN void vcadd(ASCSIM_REDUCED, bool accumulates = false) {
    using namespace ascsim_api;
    if (accumulates) {
        if (!kUnits.sum_register) not_on_this_chip("vcadd into the register of get_acc_val");
        issue_vector("vcadd", with<Opcode::ReduceSum>(reducing(ReduceType::SUM, 0)), by_register(repeats),
                     {Operand{nullptr, kDType<T>}, ASCSIM_RAW_SRC});
    } else {
        ASCSIM_RAW_REDUCE(vcadd, ReduceRepeat, ReduceType::SUM, dstRep);
    }
}

#undef ASCSIM_RAW_UNARY
#undef ASCSIM_RAW_WITH_SCALAR
#undef ASCSIM_RAW_BINARY_OF
#undef ASCSIM_RAW_BINARY
#undef ASCSIM_RAW_NARROWING
#undef ASCSIM_REDUCED
#undef ASCSIM_RAW_REDUCE
#undef ASCSIM_RAW_PART_REDUCTION
#undef ASCSIM_RAW_EXTREME
