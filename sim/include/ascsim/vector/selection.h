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

/// A comparison's count form drops what does not fill a repeat, unless comparisons obey the mask.
template <typename T>
ASCSIM_FN LaneSpan compared_count(const char* api, int64_t count) {
    if (kFeatures.compare_obeys_mask) return by_count(count);
    constexpr int64_t kLanes = 8 * AscendC::ONE_REPEAT_BYTE_SIZE / kBits<T>;
    hold_vector(ascsim::rules::kComparedBytes, api, count % kLanes == 0,
                "count is %ld, so the last %ld are not compared", count, count % kLanes);
    return by_repeats(count / kLanes);
}

/// A comparison that ignores the mask does not set it either.
ASCSIM_FN LaneSpan compared_lanes(const LaneMask& mask, int64_t repeats, bool sets_mask) {
    return kFeatures.compare_obeys_mask ? by_mask(mask, repeats, sets_mask) : by_repeats(repeats);
}

/// Before the 950, Select sets its mask whatever isSetMask says.
ASCSIM_FN LaneSpan selected_lanes(const LaneMask& mask, int64_t repeats, bool sets_mask) {
    hold_vector(ascsim::rules::kSelectSetsMask, "Select", sets_mask || repeats == 0 || mask.low != 0 || mask.high != 0,
                "it is 0");
    return by_mask(mask, repeats, sets_mask || !kInRegisters);
}

/// `bits` is null, or the scalar is missing, where the compare register stands in. Otherwise the call loads that
/// register itself: a scalar or an address goes there through 32 elements at the reserved top of UB.
ASCSIM_FN void issue_select(const LaneSpan& span, VectorOperands operands, const TensorBase* bits,
                            AscendC::SELMODE mode, uint64_t scalar, bool from_register = false) {
    if (bits != nullptr) operands.all[3] = untyped_operand(*bits);
    const bool narrow = mode == AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE && operands.all[0].dtype == DType::Half;
    const Tensor scratch = reserved_ub(mode == AscendC::SELMODE::VSEL_CMPMASK_SPR ? 0 : narrow ? 64 : 128);
    if (!from_register && kFeatures.select_uses_scratch) operands.all[4] = {&scratch, DType::Uint8};
    issue_vector("Select", with<Opcode::Select>(selecting(mode, from_register)), span, operands, scalar);
}

}  // namespace ascsim_api

namespace AscendC {

template <typename T, typename U>
ASCSIM_FN void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
                       CMPMODE cmpMode, uint32_t count) {
    issue_vector("Compare", ascsim_api::with<ascsim::Opcode::Compare>(ascsim_api::comparing(cmpMode)),
                 ascsim_api::compared_count<T>("Compare", count),
                 {untyped_operand(dst), ascsim_api::dense_operand(src0), ascsim_api::dense_operand(src1)});
}

ASCSIM_MASKED(Compare, uint64_t, const uint64_t, (typename T, typename U, bool isSetMask = true),
              (const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE cmpMode),
              (uint8_t repeatTime, const BinaryRepeatParams& repeatParams),
              issue_vector("Compare", with<ascsim::Opcode::Compare>(comparing(cmpMode)),
                           compared_lanes(mask, repeatTime, isSetMask),
                           strided_operands(untyped_operand(dst), operand(src0), operand(src1), repeatParams)))

ASCSIM_MASKED(Compare, uint64_t, const uint64_t, (typename T, bool isSetMask = true),
              (const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE cmpMode),
              (const BinaryRepeatParams& repeatParams),
              issue_vector("Compare", with<ascsim::Opcode::CompareToRegister>(comparing(cmpMode)),
                           by_mask(mask, 1, isSetMask),
                           strided_operands({}, operand(src0), operand(src1), repeatParams)))

#define ASCSIM_COMPARE_WITH_SCALAR(Name)                                                                             \
    template <typename T, typename U>                                                                                \
    ASCSIM_FN void Name(const LocalTensor<U>& dst, const LocalTensor<T>& src0, T src1Scalar, CMPMODE cmpMode,        \
                        uint32_t count) {                                                                            \
        issue_vector(#Name, ascsim_api::with<ascsim::Opcode::Compares>(ascsim_api::comparing(cmpMode)),              \
                     ascsim_api::compared_count<T>(#Name, count),                                                    \
                     {untyped_operand(dst), ascsim_api::dense_operand(src0)}, ascsim_api::bits_of(src1Scalar));      \
    }                                                                                                                \
    ASCSIM_MASKED(                                                                                                   \
        Name, uint64_t, const uint64_t, (typename T, typename U, bool isSetMask = true),                             \
        (const LocalTensor<U>& dst, const LocalTensor<T>& src0, T src1Scalar, CMPMODE cmpMode),                      \
        (uint8_t repeatTime, const UnaryRepeatParams& repeatParams),                                                 \
        issue_vector(#Name, with<Opcode::Compares>(comparing(cmpMode)), compared_lanes(mask, repeatTime, isSetMask), \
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
              issue_select(selected_lanes(mask, repeatTime, isSetMask),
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
              issue_select(selected_lanes(mask, repeatTime, isSetMask),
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
