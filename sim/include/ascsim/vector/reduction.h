// Reductions of pairs, blocks, repeats and whole tensors, and the registers that keep their results.
#pragma once

#include "ascsim/vector/issue.h"

ASCSIM_FN int64_t get_acc_val() { return ascsim_get_result(ascsim_abi::Result::ReduceSum); }
/// The value is in the low 32 bits, and its index above.
ASCSIM_FN int64_t get_max_min_cnt() { return ascsim_get_result(ascsim_abi::Result::ReduceExtreme); }

namespace AscendC {

enum class ReduceType : uint8_t { SUM, MAX, MIN };
enum class ReduceOrder : uint8_t { ORDER_VALUE_INDEX, ORDER_INDEX_VALUE, ORDER_ONLY_VALUE, ORDER_ONLY_INDEX };

}  // namespace AscendC

namespace ascsim_api {

using AscendC::ReduceOrder;
using AscendC::ReduceType;

ASCSIM_FN ascsim::ReduceParameters reducing(ReduceType type, int64_t dst_stride,
                                            ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {
    using ascsim::ReduceParameters;
    return {static_cast<ReduceParameters::Fold>(type), static_cast<ReduceParameters::Order>(order), dst_stride};
}

/// Some calls end with the scalar unit storing their result, which orders it before all that follows.
ASCSIM_FN void pass_through_scalar_unit() {
    ascsim_order(Pipe::Vector, Pipe::Scalar);
    ascsim_order(Pipe::Scalar, Pipe::Vector);
    ascsim_order(Pipe::Scalar, Pipe::Mte3);
}

/// Reduces each repeat into `work`, and then those results.
ASCSIM_FN void reduce_in_passes(const char* api, ReduceType type, const LaneSpan& span, Operand dst, Operand src,
                                Operand work, bool with_index) {
    const bool count_form = span.form == MaskForm::Count;
    const bool counted = count_form || ascsim_get_register(Register::MaskIsCounter) != 0;
    const int64_t lanes = lanes_per_repeat(src.dtype);
    const int64_t repeats = counted ? (static_cast<int64_t>(span.low) + lanes - 1) / lanes : span.repeats;
    ascsim::ReduceParameters first = reducing(type, 1);
    first.first_pass = true;
    issue_vector(api, with<Opcode::ReduceRepeat>(first), span, {work, src});
    if (span.low == 0 && span.high == 0) return;
    ascsim_order(Pipe::Vector, Pipe::Vector);
    const ReduceOrder order = with_index ? ReduceOrder::ORDER_VALUE_INDEX : ReduceOrder::ORDER_ONLY_VALUE;
    issue_vector(api, with<Opcode::ReduceLastPass>(reducing(type, 0, order)),
                 by_count(type == ReduceType::SUM ? repeats : 2 * repeats), {dst, work});
    if (with_index || (count_form && kFeatures.reduction_ends_in_scalar)) pass_through_scalar_unit();
    if (counted && !count_form) ascsim_set_register(Register::MaskIsCounter, 1);
}

}  // namespace ascsim_api

// The calls below differ in the row that they issue, in whether a template parameter or their name gives the kind of
// reduction, and in whether the mask or the repeats come first.
#define ASCSIM_MASK_FIRST ascsim_api::LaneMask mask, int32_t repeatTime
#define ASCSIM_REPEATS_FIRST int32_t repeatTime, ascsim_api::LaneMask mask
#define ASCSIM_REDUCTION(Name, Operation, type, Source, LANES, ...)                                                   \
    template <__VA_ARGS__, bool isSetMask = true>                                                                     \
    ASCSIM_FN void Name(const LocalTensor<T>& dst, const LocalTensor<Source>& src, LANES, int32_t dstRepStride,       \
                        int32_t srcBlkStride, int32_t srcRepStride,                                                   \
                        ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {                                         \
        issue_vector(#Name,                                                                                           \
                     ascsim_api::with<ascsim::Opcode::Operation>(ascsim_api::reducing(type, dstRepStride, order)),    \
                     by_mask(mask, repeatTime, isSetMask), {operand(dst), operand(src, srcBlkStride, srcRepStride)}); \
    }

#define ASCSIM_EXTREME(Name, type)                                                                                    \
    template <typename T>                                                                                             \
    ASCSIM_FN void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,  \
                        int32_t count, bool calIndex = false) {                                                       \
        reduce_in_passes(#Name, type, ascsim_api::by_count(count), operand(dst), operand(src),                        \
                         operand(sharedTmpBuffer), calIndex);                                                         \
    }                                                                                                                 \
    template <typename T>                                                                                             \
    ASCSIM_FN void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,  \
                        ascsim_api::LaneMask mask, int32_t repeatTime, int32_t srcRepStride, bool calIndex = false) { \
        reduce_in_passes(#Name, type, by_mask(mask, repeatTime), operand(dst), operand(src, 1, srcRepStride),         \
                         operand(sharedTmpBuffer), calIndex);                                                         \
    }

namespace AscendC {

ASCSIM_REDUCTION(ReduceRepeat, ReduceRepeat, kind, U, ASCSIM_MASK_FIRST, ReduceType kind, typename T, typename U)
ASCSIM_REDUCTION(ReduceDataBlock, ReduceDataBlock, kind, U, ASCSIM_MASK_FIRST, ReduceType kind, typename T, typename U)
ASCSIM_REDUCTION(ReducePairElem, ReducePairElem, kind, U, ASCSIM_MASK_FIRST, ReduceType kind, typename T, typename U)
ASCSIM_REDUCTION(WholeReduceSum, ReduceRepeat, ReduceType::SUM, T, ASCSIM_MASK_FIRST, typename T)
ASCSIM_REDUCTION(WholeReduceMax, ReduceRepeat, ReduceType::MAX, T, ASCSIM_MASK_FIRST, typename T)
ASCSIM_REDUCTION(WholeReduceMin, ReduceRepeat, ReduceType::MIN, T, ASCSIM_MASK_FIRST, typename T)
ASCSIM_REDUCTION(BlockReduceSum, ReduceDataBlock, ReduceType::SUM, T, ASCSIM_REPEATS_FIRST, typename T)
ASCSIM_REDUCTION(BlockReduceMax, ReduceDataBlock, ReduceType::MAX, T, ASCSIM_REPEATS_FIRST, typename T)
ASCSIM_REDUCTION(BlockReduceMin, ReduceDataBlock, ReduceType::MIN, T, ASCSIM_REPEATS_FIRST, typename T)
ASCSIM_REDUCTION(PairReduceSum, ReducePairElem, ReduceType::SUM, T, ASCSIM_REPEATS_FIRST, typename T)

template <typename T, bool isSetMask = true>
ASCSIM_FN void RepeatReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime, int32_t mask,
                               int32_t /*dstBlkStride*/, int32_t srcBlkStride, int32_t dstRepStride,
                               int32_t srcRepStride) {
    issue_vector("RepeatReduceSum",
                 ascsim_api::with<ascsim::Opcode::ReduceRepeat>(ascsim_api::reducing(ReduceType::SUM, dstRepStride)),
                 ascsim_api::by_mask(mask, repeatTime, isSetMask),
                 {operand(dst), operand(src, srcBlkStride, srcRepStride)});
}

ASCSIM_EXTREME(ReduceMax, ReduceType::MAX)
ASCSIM_EXTREME(ReduceMin, ReduceType::MIN)

template <typename T, bool isSetMask = true>
ASCSIM_FN void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,
                         int32_t count) {
    using namespace ascsim_api;
    if (!kUnits.sum_register) {
        return reduce_in_passes("ReduceSum", ReduceType::SUM, by_count(count), operand(dst), operand(src),
                                operand(sharedTmpBuffer), false);
    }
    issue_vector("ReduceSum", ascsim_api::with<ascsim::Opcode::ReduceSum>(reducing(ReduceType::SUM, 0)),
                 by_count(count, isSetMask), {operand(dst), operand(src)});
    pass_through_scalar_unit();
}

template <typename T>
ASCSIM_FN void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,
                         ascsim_api::LaneMask mask, int32_t repeatTime, int32_t srcRepStride) {
    reduce_in_passes("ReduceSum", ReduceType::SUM, by_mask(mask, repeatTime), operand(dst),
                     operand(src, 1, srcRepStride), operand(sharedTmpBuffer), false);
}

template <typename T>
ASCSIM_FN T GetReduceRepeatSumSpr() {
    if (!ascsim_api::kUnits.sum_register)
        ascsim_api::not_on_this_chip("GetReduceRepeatSumSpr or GetAccVal", "read the destination of ReduceSum");
    return ascsim_api::from_bits<T>(get_acc_val());
}

template <typename T = int64_t>
ASCSIM_FN T GetAccVal() {
    return GetReduceRepeatSumSpr<T>();
}

template <typename T>
ASCSIM_FN void GetReduceRepeatMaxMinSpr(T& maxMinValue, T& maxMinIndex) {
    if (!ascsim_api::kUnits.extreme_register)
        ascsim_api::not_on_this_chip("GetReduceRepeatMaxMinSpr or GetReduceMaxMinCount");
    const uint64_t both = get_max_min_cnt();
    maxMinValue = ascsim_api::from_bits<T>(both);
    maxMinIndex = ascsim_api::from_bits<T>(both >> 32);
}

template <typename T>
ASCSIM_FN void GetReduceRepeatMaxMinSpr(T& maxMinValue) {
    T index;
    GetReduceRepeatMaxMinSpr(maxMinValue, index);
}

template <typename T, typename... Index>
ASCSIM_FN void GetReduceMaxMinCount(T& maxMinValue, Index&... maxMinIndex) {
    GetReduceRepeatMaxMinSpr(maxMinValue, maxMinIndex...);
}

}  // namespace AscendC

#undef ASCSIM_MASK_FIRST
#undef ASCSIM_REPEATS_FIRST
#undef ASCSIM_REDUCTION
#undef ASCSIM_EXTREME
