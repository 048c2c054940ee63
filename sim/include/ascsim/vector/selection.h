// Compare and Select, and the register that can carry bits from one to the other.
#pragma once

#include "ascsim/vector/issue.h"

namespace AscendC {

enum class CMPMODE : uint8_t { LT, GT, EQ, LE, GE, NE };
enum class SELMODE : uint8_t { VSEL_CMPMASK_SPR, VSEL_TENSOR_SCALAR_MODE, VSEL_TENSOR_TENSOR_MODE };

}  // namespace AscendC

namespace ascsim_api {

ASCSIM_FN ascsim::CompareParameters comparing(AscendC::CMPMODE mode) {
    return {static_cast<ascsim::CompareParameters::Relation>(mode)};
}
ASCSIM_FN ascsim::SelectParameters selecting(AscendC::SELMODE mode, bool from_register = false) {
    return {static_cast<ascsim::SelectParameters::Mode>(mode), from_register};
}

/// A comparison's count form drops what does not fill a repeat.
template <typename T>
ASCSIM_FN LaneSpan by_whole_repeats(int64_t count) {
    return by_repeats(count * kBits<T> / (8 * AscendC::ONE_REPEAT_BYTE_SIZE));
}

/// `bits` is null, or the scalar is missing, where the compare register stands in.
ASCSIM_FN void issue_select(const LaneSpan& span, VectorOperands operands, const TensorBase* bits,
                            AscendC::SELMODE mode, uint64_t scalar, bool from_register = false) {
    if (bits != nullptr) operands.all[3] = untyped_operand(*bits);
    issue_vector("Select", with<Opcode::Select>(selecting(mode, from_register)), span, operands, scalar);
}

}  // namespace ascsim_api

namespace AscendC {

template <typename T, typename U>
ASCSIM_FN void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
                       CMPMODE cmpMode, uint32_t count) {
    issue_vector("Compare", ascsim_api::with<ascsim::Opcode::Compare>(ascsim_api::comparing(cmpMode)),
                 ascsim_api::by_whole_repeats<T>(count), {untyped_operand(dst), operand(src0), operand(src1)});
}

ASCSIM_MASKED(Compare, uint64_t, const uint64_t, (typename T, typename U, bool isSetMask = true),
              (const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE cmpMode),
              (uint8_t repeatTime, const BinaryRepeatParams& repeatParams),
              issue_vector("Compare", with<ascsim::Opcode::Compare>(comparing(cmpMode)),
                           by_mask(mask, repeatTime, isSetMask),
                           strided_operands(untyped_operand(dst), operand(src0), operand(src1), repeatParams)))

ASCSIM_MASKED(Compare, uint64_t, const uint64_t, (typename T, bool isSetMask = true),
              (const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE cmpMode),
              (const BinaryRepeatParams& repeatParams),
              issue_vector("Compare", with<ascsim::Opcode::CompareToRegister>(comparing(cmpMode)),
                           by_mask(mask, 1, isSetMask),
                           strided_operands({}, operand(src0), operand(src1), repeatParams)))

#define ASCSIM_COMPARE_WITH_SCALAR(Name)                                                                      \
    template <typename T, typename U>                                                                         \
    ASCSIM_FN void Name(const LocalTensor<U>& dst, const LocalTensor<T>& src0, T src1Scalar, CMPMODE cmpMode, \
                        uint32_t count) {                                                                     \
        issue_vector(#Name, ascsim_api::with<ascsim::Opcode::Compares>(ascsim_api::comparing(cmpMode)),       \
                     ascsim_api::by_whole_repeats<T>(count), {untyped_operand(dst), operand(src0)},           \
                     ascsim_api::bits_of(src1Scalar));                                                        \
    }                                                                                                         \
    ASCSIM_MASKED(                                                                                            \
        Name, uint64_t, const uint64_t, (typename T, typename U, bool isSetMask = true),                      \
        (const LocalTensor<U>& dst, const LocalTensor<T>& src0, T src1Scalar, CMPMODE cmpMode),               \
        (uint8_t repeatTime, const UnaryRepeatParams& repeatParams),                                          \
        issue_vector(#Name, with<Opcode::Compares>(comparing(cmpMode)), by_mask(mask, repeatTime, isSetMask), \
                     strided_operands(untyped_operand(dst), operand(src0), repeatParams), bits_of(src1Scalar)))

ASCSIM_COMPARE_WITH_SCALAR(Compares)
ASCSIM_COMPARE_WITH_SCALAR(CompareScalar)

#undef ASCSIM_COMPARE_WITH_SCALAR

template <typename T>
ASCSIM_FN void GetCmpMask(const LocalTensor<T>& dst) {
    issue_vector("GetCmpMask", {ascsim::Opcode::GetCmpMask}, ascsim_api::by_repeats(1), {untyped_operand(dst)});
}

template <typename T>
ASCSIM_FN void SetCmpMask(const LocalTensor<T>& src) {
    issue_vector("SetCmpMask", {ascsim::Opcode::SetCmpMask}, ascsim_api::by_repeats(1),
                 {ascsim_abi::Operand{}, untyped_operand(src)});
}

template <typename T, typename U>
ASCSIM_FN void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0,
                      const LocalTensor<T>& src1, SELMODE selMode, uint32_t count) {
    issue_select(ascsim_api::by_count(count), dense_operands(dst, src0, &src1), &selMask, selMode, 0);
}

ASCSIM_MASKED(Select, uint64_t, uint64_t, (typename T, typename U, bool isSetMask = true),
              (const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0,
               const LocalTensor<T>& src1, SELMODE selMode),
              (uint8_t repeatTime, const BinaryRepeatParams& repeatParams),
              issue_select(by_mask(mask, repeatTime, isSetMask),
                           strided_operands(operand(dst), operand(src0), operand(src1), repeatParams), &selMask,
                           selMode, 0))

template <typename T, SELMODE selMode>
ASCSIM_FN void Select(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
                      uint8_t repeatTime, const BinaryRepeatParams& repeatParams) {
    issue_select(ascsim_api::by_mask(0, repeatTime, false),
                 ascsim_api::strided_operands(operand(dst), operand(src0), operand(src1), repeatParams), nullptr,
                 selMode, 0, true);
}

template <typename T, typename U>
ASCSIM_FN void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0, T src1,
                      SELMODE, uint32_t count) {
    issue_select(ascsim_api::by_count(count), dense_operands(dst, src0), &selMask, SELMODE::VSEL_TENSOR_SCALAR_MODE,
                 ascsim_api::bits_of(src1));
}

ASCSIM_MASKED(Select, uint64_t, uint64_t, (typename T, typename U, bool isSetMask = true),
              (const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0, T src1, SELMODE),
              (uint8_t repeatTime, const BinaryRepeatParams& repeatParams),
              issue_select(by_mask(mask, repeatTime, isSetMask),
                           strided_operands(operand(dst), operand(src0), {}, repeatParams), &selMask,
                           SELMODE::VSEL_TENSOR_SCALAR_MODE, bits_of(src1)))

template <typename T, typename U>
ASCSIM_FN void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0,
                      uint8_t repeatTime, const BinaryRepeatParams& repeatParams) {
    issue_select(ascsim_api::by_mask(0, repeatTime, false),
                 ascsim_api::strided_operands(operand(dst), operand(src0), {}, repeatParams), &selMask,
                 SELMODE::VSEL_TENSOR_SCALAR_MODE, 0, true);
}

}  // namespace AscendC
