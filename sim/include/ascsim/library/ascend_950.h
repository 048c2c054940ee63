// The high-level calls that only the Ascend 950 has, but for its quantisers. Each is one instruction or two.
#pragma once

#include "ascsim/library/fill.h"
#include "ascsim/library/later_chips.h"
#include "ascsim/vector/ascend_950.h"

namespace ascsim_api::library {

constexpr uint32_t kAllReals = kReals | kTypes<bfloat16_t>;
constexpr uint32_t kTruths = kNumbers | kTypes<bool>;

ASCSIM_FN void sort_stably(Work& work, const View& dst, const View& dst_indices, const View& src,
                           const View& src_indices, int64_t count, bool descends) {
    work.require(src.type, kNumbers);
    work.issue(with<Opcode::StableSort>({1, count, count, 0, 0, 0, 0, descends}), by_repeats(1),
               {dst.operand(), src.operand(), src_indices.operand(), dst_indices.operand()});
}

ASCSIM_FN void fill_at_random(const View& dst, const AscendC::PhiloxKey& key, const AscendC::PhiloxCounter& counter,
                              int rounds, Extent shape, int64_t stride) {
    const auto joined = [](const uint32_t* words) { return words[0] | uint64_t{words[1]} << 32; };
    Work work("PhiloxRandom");
    if (shape.rows > 1)
        work.expect(rules::kPhiloxShape, shape.columns % 4 == 0 && stride % 4 == 0 && stride >= shape.columns);
    work.issue(with<Opcode::Philox>(
                   {joined(key), {joined(counter), joined(counter + 2)}, rounds, shape.rows, shape.columns, stride}),
               by_repeats(1), {dst.operand()});
}

}  // namespace ascsim_api::library

#define ASCSIM_CONFIGURED(Name, NAME, ...) (const Name##Config& config = DEFAULT_##NAME##_CONFIG, __VA_ARGS__)
/// The body has the call's Work as `work`.
#define ASCSIM_PLAIN_CALL(Name, heading, parameters, ...) \
    ASCSIM_FORM(Name, heading, parameters, using namespace library; Work work(#Name); __VA_ARGS__)
/// With sharedTmpBuffer, which it does not use, and without.
#define ASCSIM_CALL(Name, heading, before, ...)                                           \
    ASCSIM_PLAIN_CALL(Name, heading, (ASCSIM_UNPACK before, uint32_t count), __VA_ARGS__) \
    ASCSIM_PLAIN_CALL(Name, heading, (ASCSIM_UNPACK before, const LocalTensor<uint8_t>&, uint32_t count), __VA_ARGS__)
#define ASCSIM_OF_ONE(Name, NAME, function, types, U, ...)              \
    ASCSIM_CALL(Name, ASCSIM_CONFIGURED(Name, NAME, __VA_ARGS__),       \
                (const LocalTensor<T>& dst, const LocalTensor<U>& src), \
                work.evaluate(LaneFunction::function, types, count, dst, src))
#define ASCSIM_OF_TWO(Name, NAME, function, types, U, ...)                                                   \
    ASCSIM_PLAIN_CALL(                                                                                       \
        Name, ASCSIM_CONFIGURED(Name, NAME, __VA_ARGS__),                                                    \
        (const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, uint32_t count), \
        work.evaluate(LaneFunction::function, types, count, dst, src0, src1))
#define ASCSIM_WITH_TRUTH(Name, NAME, function)                                                                   \
    ASCSIM_PLAIN_CALL(Name, ASCSIM_CONFIGURED(Name, NAME, typename T, typename U, typename S),                    \
                      (const LocalTensor<T>& dst, const U& src0, const S& src1, uint32_t count),                  \
                      issue_with_scalar(#Name, LaneFunction::function, by_count(count), operand(dst), src0, src1, \
                                        {config.scalarTensorIndex}))
#define ASCSIM_SORT(heading, before, dstIndex, srcIndex)                                                             \
    ASCSIM_CALL(Sort,                                                                                                \
                (ASCSIM_UNPACK heading, bool isReuseSource = false, const SortConfig& config = DEFAULT_SORT_CONFIG), \
                before, sort_stably(work, dst, dstIndex, src, srcIndex, count, config.isDescend))

namespace AscendC {

ASCSIM_OF_ONE(BitwiseNot, BITWISE_NOT, Not, kIntegers, T, typename T)
ASCSIM_OF_TWO(BitwiseAnd, BITWISE_AND, And, kIntegers, T, typename T)
ASCSIM_OF_TWO(BitwiseOr, BITWISE_OR, Or, kIntegers, T, typename T)
ASCSIM_OF_TWO(BitwiseXor, BITWISE_XOR, Xor, kIntegers, T, typename T)
ASCSIM_OF_ONE(LogicalNot, LOGICAL_NOT, LogicalNot, kTruths, U, typename T, typename U)
ASCSIM_OF_TWO(LogicalAnd, LOGICAL_AND, LogicalAnd, kTruths, U, typename T, typename U)
ASCSIM_OF_TWO(LogicalOr, LOGICAL_OR, LogicalOr, kTruths, U, typename T, typename U)
ASCSIM_OF_TWO(LogicalXor, LOGICAL_XOR, LogicalXor, kTruths, U, typename T, typename U)
ASCSIM_WITH_TRUTH(LogicalAnds, LOGICAL_ANDS, LogicalAnd)
ASCSIM_WITH_TRUTH(LogicalOrs, LOGICAL_ORS, LogicalOr)
ASCSIM_OF_ONE(IsInf, IS_INF, IsInf, kAllReals, U, typename T, typename U)
ASCSIM_OF_ONE(IsNan, IS_NAN, IsNan, kAllReals, U, typename T, typename U)
ASCSIM_OF_ONE(Rint, RINT, Rint, kReals, T, typename T)

ASCSIM_PLAIN_CALL(IsFinite, (typename T, typename U),
                  (const LocalTensor<U>& dst, const LocalTensor<T>& src, uint32_t calCount),
                  work.evaluate(LaneFunction::IsFinite, kAllReals, calCount, dst, src))

ASCSIM_PLAIN_CALL(Where, (typename T, typename U, typename S, typename V),
                  (const LocalTensor<T>& dst, const U& src0, const S& src1, const LocalTensor<V>& condition,
                   uint32_t count),
                  work.evaluate(LaneFunction::Where, kTruths, count, dst, term_of<T>(src0), term_of<T>(src1),
                                condition))

ASCSIM_PLAIN_CALL(Clamp, ASCSIM_CONFIGURED(Clamp, CLAMP, typename T, typename U, typename S),
                  (const LocalTensor<T>& dst, const LocalTensor<T>& src, const U& min, const S& max, uint32_t count),
                  work.evaluate(LaneFunction::Clamp, kNumbers, count, dst, src, term_of<T>(min), term_of<T>(max)))

ASCSIM_CALL(Fma, ASCSIM_CONFIGURED(Fma, FMA, typename T),
            (const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
             const LocalTensor<T>& src2),
            work.evaluate(LaneFunction::MultiplyAdd, kReals, count, dst, src0, src1, src2))

ASCSIM_CALL(SinCos, ASCSIM_CONFIGURED(SinCos, SINCOS, typename T),
            (const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src),
            const bool sine_last = dst0.raw.address == src.raw.address;
            for (const bool sine
                 : {!sine_last, sine_last})
                work.evaluate(sine ? LaneFunction::Sin : LaneFunction::Cos, kReals, count, sine ? dst0 : dst1, src))

ASCSIM_LIBRARY_CALL_ON_ALL(Hypot, (typename T, bool isReuseSource = false),
                           (const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1),
                           tiles.evaluate(LaneFunction::Hypot, kAllReals, count_of(calCount, src0), dst, src0, src1))

ASCSIM_SORT((typename T), (const LocalTensor<T>& dst, const LocalTensor<T>& src), {}, {})
ASCSIM_SORT((typename T), (const LocalTensor<T>& dst, const LocalTensor<uint32_t>& dstIndex, const LocalTensor<T>& src),
            dstIndex, {})
ASCSIM_SORT((typename T, typename U),
            (const LocalTensor<T>& dst, const LocalTensor<U>& dstIndex, const LocalTensor<T>& src,
             const LocalTensor<U>& srcIndex),
            dstIndex, srcIndex)

template <uint16_t Rounds = 7, typename T>
ASCSIM_FN void PhiloxRandom(const LocalTensor<T>& dst, const PhiloxKey& philoxKey, const PhiloxCounter& philoxCounter,
                            uint16_t count) {
    ASCSIM_REFUSE_IF("PhiloxRandom supports only 7 or 10 rounds", "", Rounds != 7 && Rounds != 10);
    ascsim_api::library::fill_at_random(dst, philoxKey, philoxCounter, Rounds, {1, count}, 0);
}

template <uint16_t Rounds = 7, typename T>
ASCSIM_FN void PhiloxRandom(const LocalTensor<T>& dst, const PhiloxKey& philoxKey, const PhiloxCounter& philoxCounter,
                            const PhiloxRandomParams& params) {
    ASCSIM_REFUSE_IF("PhiloxRandom supports only 7 or 10 rounds", "", Rounds != 7 && Rounds != 10);
    ascsim_api::library::fill_at_random(dst, philoxKey, philoxCounter, Rounds, {params.row, params.column},
                                        params.stride);
}

/// Our Broadcast needs only the shapes.
template <typename T, int constRank = -1, uint32_t* constDstShape = nullptr, uint32_t* constSrcShape = nullptr>
ASCSIM_FN void GetBroadcastTilingInfo(uint32_t rank, const uint32_t* dstShape, const uint32_t* srcShape,
                                      bool srcInnerPad, BroadcastTiling& tiling) {
    ascsim_api::hold(ascsim::rules::kBroadcastInnerPad, "GetBroadcastTilingInfo", !srcInnerPad);
    tiling = {rank, rank, 1, 1};
    if (!ascsim_api::hold_value(ascsim::rules::kBroadcastRank, "GetBroadcastTilingInfo", rank)) return;
    for (uint32_t axis = 0; axis < rank; ++axis) {
        tiling.dstSize *= tiling.oriDstShape[axis] = tiling.dstShape[axis] = dstShape[axis];
        tiling.srcSize *= tiling.oriSrcShape[axis] = srcShape[axis];
    }
}

ASCSIM_PLAIN_CALL(Broadcast,
                  (typename T, int constRank = -1, uint32_t* constDstShape = nullptr, uint32_t* constSrcShape = nullptr,
                   bool constSrcInnerPad = false),
                  (const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t* /*dstShape*/,
                   const uint32_t* /*srcShape*/, BroadcastTiling* tiling),
                  broadcast_axes(work, dst, src, tiling->oriDstShape, tiling->oriSrcShape, tiling->oriRank))

}  // namespace AscendC

#undef ASCSIM_CONFIGURED
#undef ASCSIM_PLAIN_CALL
#undef ASCSIM_CALL
#undef ASCSIM_OF_ONE
#undef ASCSIM_OF_TWO
#undef ASCSIM_WITH_TRUTH
#undef ASCSIM_SORT
