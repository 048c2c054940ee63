// Reductions of pairs, blocks, repeats and whole tensors, and the registers that keep their results.
#pragma once

#include "ascsim/vector/masks.h"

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

/// Where Atlas A2 keeps the best value and index of several whole repeats: in the block after their results.
ASCSIM_FN Tensor after_first_pass(const Operand& work, int64_t whole_repeats) {
    const int64_t bytes = 2 * whole_repeats * (AscendC::ONE_REPEAT_BYTE_SIZE / lanes_per_repeat(work.dtype));
    Tensor next = *work.tensor;
    next.address += (bytes + AscendC::ONE_BLK_SIZE - 1) / AscendC::ONE_BLK_SIZE * AscendC::ONE_BLK_SIZE;
    return next;
}

/// On Atlas A2 the mask of the last step stays behind: the call's own after a lone repeat, and otherwise a lane or two.
ASCSIM_FN void leave_mask_of_last_pass(const LaneSpan& span, int64_t repeats) {
    if (repeats > 1) return set_vector_mask(0, 1);
    if (span.form == MaskForm::Bits) return set_vector_mask(span.high, span.low);
    AscendC::SetVectorMask<half>(static_cast<int32_t>(span.low));
}

/// Reduces each repeat into `work`, and then those results.
ASCSIM_FN void reduce_in_passes(const char* api, ReduceType type, const LaneSpan& span, Operand dst, Operand src,
                                Operand work, bool with_index) {
    if (kInRegisters) {
        const ReduceOrder order = with_index ? ReduceOrder::ORDER_VALUE_INDEX : ReduceOrder::ORDER_ONLY_VALUE;
        return issue_vector(api, with<Opcode::ReduceWhole>(reducing(type, 0, order)), span, {dst, src});
    }
    const bool count_form = span.form == MaskForm::Count;
    const bool counted = count_form || in_counter_mode();
    const int64_t lanes = lanes_per_repeat(src.dtype);
    const int64_t repeats = counted ? (static_cast<int64_t>(span.low) + lanes - 1) / lanes : span.repeats;
    const int64_t elements = counted ? static_cast<int64_t>(span.low) : repeats * lanes;
    if (count_form && elements > 1) require_normal_mode(api);
    if (with_index && src.dtype == DType::Half && kBuildsVectorCalls)
        hold_value(ascsim::rules::kHalfIndexReach, api, elements);
    ascsim::ReduceParameters first = reducing(type, 1);
    first.first_pass = true;
    issue_vector(api, with<Opcode::ReduceRepeat>(first), span, {work, src});
    if (span.low == 0 && span.high == 0) return;
    ascsim_order(Pipe::Vector, Pipe::Vector);
    const ReduceOrder order = with_index ? ReduceOrder::ORDER_VALUE_INDEX : ReduceOrder::ORDER_ONLY_VALUE;
    const Tensor spare = after_first_pass(work, elements / lanes);
    const bool needs_spare = kFeatures.reduction_leaves_last_mask && with_index && elements / lanes > 1;
    issue_vector(api, with<Opcode::ReduceLastPass>(reducing(type, 0, order)),
                 by_count(type == ReduceType::SUM ? repeats : 2 * repeats),
                 {dst, work, needs_spare ? Operand{&spare, work.dtype} : Operand{}});
    if (with_index || (count_form && kFeatures.reduction_ends_in_scalar)) pass_through_scalar_unit();
    if (counted && !count_form) return ascsim_set_register(Register::MaskIsCounter, 1);
    if (kFeatures.reduction_leaves_last_mask) leave_mask_of_last_pass(span, repeats);
}

/// `against` is the rule that this form of the call breaks on some chips.
ASCSIM_FN bool can_read_extreme(const ascsim::CallRule& against) {
    const char* api = "GetReduceRepeatMaxMinSpr or GetReduceMaxMinCount";
    if (!kUnits.extreme_register) not_on_this_chip(api);
    return hold_vector(against, api, false);
}

}  // namespace ascsim_api

// The calls below differ in the row that they issue, in whether a template parameter or their name gives the kind of
// reduction, in whether the mask or the repeats come first, and in whether they take an order.
#define ASCSIM_STRIDES int32_t dstRepStride, int32_t srcBlkStride, int32_t srcRepStride
#define ASCSIM_ORDERED (int32_t repeatTime, ASCSIM_STRIDES, ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX)
#define ASCSIM_UNORDERED (int32_t repeatTime, ASCSIM_STRIDES)
/// The last arguments are those of `reducing`.
#define ASCSIM_REDUCE(Name, Operation, ...)                                                                   \
    ASCSIM_REFUSE_TYPES_IF(kRefused<Opcode::Operation, T>);                                                   \
    issue_vector(#Name, with<Opcode::Operation>(reducing(__VA_ARGS__)), by_mask(mask, repeatTime, isSetMask), \
                 {operand(dst), operand(src, srcBlkStride, srcRepStride)})

#define ASCSIM_REDUCTION_OF_KIND(Name, after, ...)                                                                 \
    ASCSIM_MASKED(Name, int32_t, const uint64_t, (ReduceType kind, typename T, typename U, bool isSetMask = true), \
                  (const LocalTensor<T>& dst, const LocalTensor<U>& src), after,                                   \
                  ASCSIM_REFUSE_IF("{api} needs a destination of the same type as its source",                     \
                                   "Cast the source first", kDType<T> != kDType<U> && !kInRegisters);              \
                  ASCSIM_REFUSE_IF("ReducePairElem supports only addition", "use ReduceType::SUM",                 \
                                   Opcode::Name == Opcode::ReducePairElem && kind != ReduceType::SUM);             \
                  ASCSIM_REDUCE(Name, Name, kind, __VA_ARGS__))
#define ASCSIM_WHOLE_REDUCTION(Name, after, ...)                                      \
    ASCSIM_MASKED(Name, int32_t, const uint64_t, (typename T, bool isSetMask = true), \
                  (const LocalTensor<T>& dst, const LocalTensor<T>& src), after,      \
                  ASCSIM_REDUCE(Name, ReduceRepeat, __VA_ARGS__))
#define ASCSIM_PART_REDUCTION(Name, Operation, type)                                                            \
    ASCSIM_MASKED(Name, int32_t, const uint64_t, (typename T, bool isSetMask = true),                           \
                  (const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime), (ASCSIM_STRIDES), \
                  ASCSIM_REDUCE(Name, Operation, type, dstRepStride))

#define ASCSIM_WITH_WORK const LocalTensor<T>&dst, const LocalTensor<T>&src, const LocalTensor<T>&sharedTmpBuffer
#define ASCSIM_EXTREME(Name, type)                                                                                   \
    ASCSIM_FORM(Name, (typename T), (ASCSIM_WITH_WORK, int32_t count, bool calIndex = false),                        \
                ASCSIM_REFUSE_TYPES_IF(kRefused<Opcode::ReduceRepeat, T>);                                           \
                reduce_in_passes(#Name, type, by_count(count), operand(dst), operand(src), operand(sharedTmpBuffer), \
                                 calIndex))                                                                          \
    ASCSIM_MASKED(Name, int32_t, const uint64_t, (typename T), (ASCSIM_WITH_WORK),                                   \
                  (int32_t repeatTime, int32_t srcRepStride, bool calIndex = false),                                 \
                  ASCSIM_REFUSE_TYPES_IF(kRefused<Opcode::ReduceRepeat, T>);                                         \
                  reduce_in_passes(#Name, type, by_mask(mask, repeatTime), operand(dst),                             \
                                   operand(src, 1, srcRepStride), operand(sharedTmpBuffer), calIndex))

namespace AscendC {

ASCSIM_REDUCTION_OF_KIND(ReduceRepeat, ASCSIM_ORDERED, dstRepStride, order)
ASCSIM_REDUCTION_OF_KIND(ReduceDataBlock, ASCSIM_UNORDERED, dstRepStride)
ASCSIM_REDUCTION_OF_KIND(ReducePairElem, ASCSIM_UNORDERED, dstRepStride)
ASCSIM_WHOLE_REDUCTION(WholeReduceSum, ASCSIM_UNORDERED, ReduceType::SUM, dstRepStride)
ASCSIM_WHOLE_REDUCTION(WholeReduceMax, ASCSIM_ORDERED, ReduceType::MAX, dstRepStride, order)
ASCSIM_WHOLE_REDUCTION(WholeReduceMin, ASCSIM_ORDERED, ReduceType::MIN, dstRepStride, order)
ASCSIM_PART_REDUCTION(BlockReduceSum, ReduceDataBlock, ReduceType::SUM)
ASCSIM_PART_REDUCTION(BlockReduceMax, ReduceDataBlock, ReduceType::MAX)
ASCSIM_PART_REDUCTION(BlockReduceMin, ReduceDataBlock, ReduceType::MIN)
ASCSIM_PART_REDUCTION(PairReduceSum, ReducePairElem, ReduceType::SUM)

template <typename T, bool isSetMask = true>
ASCSIM_FN void RepeatReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime, int32_t mask,
                               int32_t /*dstBlkStride*/, int32_t srcBlkStride, int32_t dstRepStride,
                               int32_t srcRepStride) {
    using namespace ascsim_api;
    ASCSIM_REDUCE(RepeatReduceSum, ReduceRepeat, ReduceType::SUM, dstRepStride);
}

ASCSIM_EXTREME(ReduceMax, ReduceType::MAX)
ASCSIM_EXTREME(ReduceMin, ReduceType::MIN)

template <typename T, bool isSetMask = true>
ASCSIM_FN void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,
                         int32_t count) {
    using namespace ascsim_api;
    ASCSIM_REFUSE_TYPES_IF(kRefused<Opcode::ReduceRepeat, T>);
    if (!kUnits.sum_register || kInRegisters) {
        return reduce_in_passes("ReduceSum", ReduceType::SUM, by_count(count), operand(dst), operand(src),
                                operand(sharedTmpBuffer), false);
    }
    issue_vector("ReduceSum", ascsim_api::with<ascsim::Opcode::ReduceSum>(reducing(ReduceType::SUM, 0)),
                 by_count(count, isSetMask), {operand(dst), operand(src)});
    pass_through_scalar_unit();
}

ASCSIM_MASKED(ReduceSum, int32_t, const uint64_t, (typename T),
              (const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer),
              (int32_t repeatTime, int32_t srcRepStride), ASCSIM_REFUSE_TYPES_IF(kRefused<Opcode::ReduceRepeat, T>);
              reduce_in_passes("ReduceSum", ReduceType::SUM, by_mask(mask, repeatTime), operand(dst),
                               operand(src, 1, srcRepStride), operand(sharedTmpBuffer), false))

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
    if (!ascsim_api::can_read_extreme(ascsim::rules::kExtremeWithoutIndex)) return;
    const uint64_t both = get_max_min_cnt();
    maxMinValue = ascsim_api::from_bits<T>(both);
    maxMinIndex = ascsim_api::from_bits<T>(both >> 32);
}

template <typename T>
ASCSIM_FN void GetReduceRepeatMaxMinSpr(T& maxMinValue) {
    if (ascsim_api::can_read_extreme(ascsim::rules::kExtremeWithIndex))
        maxMinValue = ascsim_api::from_bits<T>(get_max_min_cnt());
}

template <typename T>
ASCSIM_FN void GetReduceMaxMinCount(T& maxMinValue, T& maxMinIndex) {
    GetReduceRepeatMaxMinSpr(maxMinValue, maxMinIndex);
}

template <typename T>
ASCSIM_FN void GetReduceMaxMinCount(T& maxMinValue) {
    GetReduceRepeatMaxMinSpr(maxMinValue);
}

}  // namespace AscendC

#undef ASCSIM_STRIDES
#undef ASCSIM_ORDERED
#undef ASCSIM_UNORDERED
#undef ASCSIM_REDUCE
#undef ASCSIM_REDUCTION_OF_KIND
#undef ASCSIM_WHOLE_REDUCTION
#undef ASCSIM_PART_REDUCTION
#undef ASCSIM_WITH_WORK
#undef ASCSIM_EXTREME
