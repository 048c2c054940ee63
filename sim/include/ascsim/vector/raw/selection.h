// The built-ins that compare and select, and move the compare register.
#pragma once

#include "ascsim/vector/raw/issue.h"

/// vcmp writes the compare register, vcmpv writes bits to UB, and vcmpvs does so for a scalar. The bits have no gaps.
#define ASCSIM_RAW_COMPARISONS(relation, MODE)                                                                   \
    ASCSIM_FORM(                                                                                                 \
        vcmp_##relation, (typename T), (__ubuf__ const T* src0, __ubuf__ const T* src1, ASCSIM_BINARY_STEPS),    \
        issue_vector("vcmp_" #relation, with<Opcode::CompareToRegister>(comparing(AscendC::CMPMODE::MODE)),      \
                     by_register(repeats), {Operand{nullptr, DType::None, dstBlk, dstRep}, ASCSIM_RAW_SOURCES})) \
    ASCSIM_FORM(vcmpv_##relation, (typename T),                                                                  \
                (__ubuf__ uint8_t * dst, __ubuf__ const T* src0, __ubuf__ const T* src1, ASCSIM_BINARY_STEPS),   \
                issue_vector("vcmpv_" #relation, with<Opcode::Compare>(comparing(AscendC::CMPMODE::MODE)),       \
                             compared_lanes(0, repeats, false), {ASCSIM_RAW_DST, ASCSIM_RAW_SOURCES}))           \
    ASCSIM_FORM(vcmpvs_##relation, (typename T),                                                                 \
                (__ubuf__ uint8_t * dst, __ubuf__ const T* src, AscendC::PrimT<T> scalar, ASCSIM_UNARY_STEPS),   \
                issue_vector("vcmpvs_" #relation, with<Opcode::Compares>(comparing(AscendC::CMPMODE::MODE)),     \
                             compared_lanes(0, repeats, false), {ASCSIM_RAW_DST, ASCSIM_RAW_SRC}, bits_of(scalar)))
ASCSIM_RAW_COMPARISONS(eq, EQ)
ASCSIM_RAW_COMPARISONS(ge, GE)
ASCSIM_RAW_COMPARISONS(gt, GT)
ASCSIM_RAW_COMPARISONS(le, LE)
ASCSIM_RAW_COMPARISONS(lt, LT)
ASCSIM_RAW_COMPARISONS(ne, NE)
#undef ASCSIM_RAW_COMPARISONS

ASCSIM_FN void get_cmpmask(__ubuf__ void* dst) {
    using namespace ascsim_api;
    issue_vector("get_cmpmask", {Opcode::GetCmpMask}, by_repeats(1), {bytes_at(dst)});
}

ASCSIM_FN void set_cmpmask(__ubuf__ const void* src) {
    using namespace ascsim_api;
    issue_vector("set_cmpmask", {Opcode::SetCmpMask}, by_repeats(1), {Operand{}, bytes_at(src)});
}

/// `mode` is a SELMODE. The compare register holds the bits, the scalar, or the address of the bits, in the order of
/// the modes. With a scalar, src1 points to the bits.
template <typename T>
ASCSIM_FN void vsel(__ubuf__ T* dst, __ubuf__ const T* src0, __ubuf__ const void* src1, ASCSIM_BINARY_STEPS,
                    uint8_t mode = 0) {
    using namespace ascsim_api;
    const auto how = static_cast<AscendC::SELMODE>(mode);
    const bool with_scalar = how == AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE;
    const AtPointer second = with_scalar ? bytes_at(src1) : AtPointer(static_cast<const T*>(src1), src1Blk, src1Rep);
    const Operand none{};
    issue_vector(
        "vsel", with<Opcode::Select>(selecting(how, true)), by_register(repeats),
        {ASCSIM_RAW_DST, AtPointer(src0, src0Blk, src0Rep), with_scalar ? none : second, with_scalar ? second : none});
}
