// The tensor calls that only the Ascend 950 has, and the forms whose scalar may come first or lie in a tensor.
#pragma once

#include "ascsim/vector/arithmetic.h"
#include "ascsim/vector/lanewise.h"
#include "ascsim/vector/other_chips.h"

namespace ascsim_api {

template <typename Tensor>
struct ElementOfTensor;
template <typename T>
struct ElementOfTensor<AscendC::LocalTensor<T>> {
    using type = T;
};
/// Of whichever source is a tensor.
template <typename First, typename Second>
using SourceElement = typename ElementOfTensor<std::conditional_t<kIsTensor<First>, First, Second>>::type;
template <typename First, typename Second>
using IfEitherIsTensor = std::enable_if_t<kIsTensor<First> || kIsTensor<Second>, bool>;

/// Of two tensors, the configuration says which stands for the scalar.
template <typename First, typename Second>
constexpr bool scalar_comes_first(const AscendC::BinaryConfig& config) {
    return !kIsTensor<First> || (kIsTensor<Second> && config.scalarTensorIndex == 0);
}

template <typename First, typename Second>
ASCSIM_FN void issue_with_scalar(const char* api, LaneFunction function, const LaneSpan& span, Operand dst,
                                 const First& first, const Second& second, const AscendC::BinaryConfig& config,
                                 const AscendC::UnaryRepeatParams& steps = {}) {
    using T = SourceElement<First, Second>;
    const bool reversed = scalar_comes_first<First, Second>(config);
    LaneTerm terms[] = {term_of<T>(first, reversed), term_of<T>(second, !reversed)};
    const VectorOperands strided = strided_operands(dst, terms[reversed].operand, steps);
    terms[reversed].operand = strided.all[1];
    issue_lanewise(api, function, span, strided.all[0], terms[0], terms[1]);
}

/// As an operand with a value in every lane. The device keeps it in a register; here it takes a block of the reserve.
ASCSIM_FN Operand spread_scalar(const char* api, const LaneTerm& scalar, Tensor& block) {
    block = reserved_ub(AscendC::ONE_BLK_SIZE, AscendC::TMP_UB_SIZE - AscendC::ONE_BLK_SIZE);
    const DType type = scalar.operand.dtype;
    issue_lanewise(api, LaneFunction::Identity, by_count(256 / ascsim::kDTypeRows[static_cast<int>(type)].bits),
                   {&block, type, 1, 8}, scalar);
    return {&block, type, 0, 0};
}

/// The two sources of a comparison or a selection, as operands.
template <typename First, typename Second>
ASCSIM_FN void place_sources(const char* api, VectorOperands& operands, Tensor& block, const First& first,
                             const Second& second, const AscendC::BinaryConfig& config, int32_t block_stride,
                             int32_t repeat_stride) {
    using T = SourceElement<First, Second>;
    const bool reversed = scalar_comes_first<First, Second>(config);
    const LaneTerm terms[] = {term_of<T>(first, reversed), term_of<T>(second, !reversed)};
    operands.all[1 + reversed] = {terms[reversed].operand.tensor, kDType<T>, block_stride, repeat_stride};
    operands.all[2 - reversed] = spread_scalar(api, terms[!reversed], block);
}

template <typename First, typename Second>
ASCSIM_FN void compare_with_scalar(const char* api, const LaneSpan& span, Operand dst, const First& first,
                                   const Second& second, AscendC::CMPMODE mode, const AscendC::BinaryConfig& config,
                                   int32_t block_stride, int32_t repeat_stride) {
    VectorOperands operands{{dst}};
    Tensor block;
    place_sources(api, operands, block, first, second, config, block_stride, repeat_stride);
    issue_vector(api, with<Opcode::Compare>(comparing(mode)), span, operands);
}

template <typename First, typename Second>
ASCSIM_FN void select_with_scalar(const LaneSpan& span, Operand dst, const TensorBase& bits, const First& first,
                                  const Second& second, const AscendC::BinaryConfig& config, int32_t block_stride,
                                  int32_t repeat_stride) {
    VectorOperands operands{{dst}};
    Tensor block;
    place_sources("Select", operands, block, first, second, config, block_stride, repeat_stride);
    issue_select(span, operands, &bits, AscendC::SELMODE::VSEL_TENSOR_TENSOR_MODE, 0);
}

}  // namespace ascsim_api

#define ASCSIM_CONFIG const BinaryConfig& config = DEFAULT_BINARY_CONFIG
#define ASCSIM_ANY_SOURCES typename D, typename S, typename V, ascsim_api::IfEitherIsTensor<S, V> = true
#define ASCSIM_EITHER_WAY (typename T = BinaryDefaultType, bool isSetMask = true, ASCSIM_CONFIG, ASCSIM_ANY_SOURCES)
#define ASCSIM_TWO_DEFAULTS typename T0 = BinaryDefaultType, typename T1 = BinaryDefaultType
#define ASCSIM_WITH_ANY_SCALAR(Name, function)                                                                         \
    ASCSIM_FORM(Name, ASCSIM_EITHER_WAY,                                                                               \
                (const LocalTensor<D>& dst, const S& src0, const V& src1, const int32_t& count),                       \
                issue_with_scalar(#Name, LaneFunction::function, by_count(count), operand(dst), src0, src1, config))   \
    ASCSIM_MASKED(Name, uint64_t, uint64_t, ASCSIM_EITHER_WAY,                                                         \
                  (const LocalTensor<D>& dst, const S& src0, const V& src1),                                           \
                  (uint8_t repeatTime, const UnaryRepeatParams& repeatParams),                                         \
                  issue_with_scalar(#Name, LaneFunction::function, by_mask(mask, repeatTime, isSetMask), operand(dst), \
                                    src0, src1, config, repeatParams))
#define ASCSIM_COMPARE_ANY_SCALAR(Name)                                                                              \
    ASCSIM_FORM(Name, (ASCSIM_TWO_DEFAULTS, bool isSetMask = true, ASCSIM_CONFIG, ASCSIM_ANY_SOURCES),               \
                (const LocalTensor<D>& dst, const S& src0, const V& src1, CMPMODE cmpMode, uint32_t count),          \
                compare_with_scalar(#Name, by_count(count), untyped_operand(dst), src0, src1, cmpMode, config, 1,    \
                                    kBits<SourceElement<S, V>> == 8 ? 4 : 8))                                        \
    ASCSIM_MASKED(Name, uint64_t, const uint64_t,                                                                    \
                  (ASCSIM_TWO_DEFAULTS, bool isSetMask = true, ASCSIM_CONFIG, ASCSIM_ANY_SOURCES),                   \
                  (const LocalTensor<D>& dst, const S& src0, const V& src1, CMPMODE cmpMode),                        \
                  (uint8_t repeatTime, const UnaryRepeatParams& repeatParams),                                       \
                  compare_with_scalar(#Name, by_mask(mask, repeatTime, isSetMask), untyped_operand(dst), src0, src1, \
                                      cmpMode, config, repeatParams.srcBlkStride, repeatParams.srcRepStride))
#define ASCSIM_ONLY_REALS(T) ASCSIM_REFUSE_TYPES_IF(kBuildsVectorCalls && !SupportType<PrimT<T>, half, float>())
#define ASCSIM_OF_TWO_REALS(Name, function, U, ...)                                                                  \
    ASCSIM_FORM(Name, (__VA_ARGS__),                                                                                 \
                (const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, uint32_t count), \
                ASCSIM_ONLY_REALS(U);                                                                                \
                issue_lanewise(#Name, LaneFunction::function, by_count(count), operand(dst), src0, src1))
#define ASCSIM_SHIFT_BY_TENSOR(Name)                                                                                   \
    ASCSIM_FORM(                                                                                                       \
        Name, (typename T, typename U),                                                                                \
        (const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<U>& src1, const int32_t& count),     \
        ASCSIM_REFUSE_TYPES_IF(kBuildsVectorCalls && !(std::is_integral_v<PrimT<T>> && std::is_integral_v<PrimT<U>>)); \
        issue_lanewise(#Name, LaneFunction::Name, by_count(count), operand(dst), src0, src1))
#define ASCSIM_MULS_CAST(Name)                                                                                     \
    ASCSIM_FORM(Name, (ASCSIM_TWO_DEFAULTS, ASCSIM_CONFIG, ASCSIM_ANY_SOURCES),                                    \
                (const LocalTensor<D>& dst, const S& src0, const V& src1, uint32_t count),                         \
                ASCSIM_REFUSE_TYPES_IF(kBuildsVectorCalls &&                                                       \
                                       (kDType<D> != DType::Half || kDType<SourceElement<S, V>> != DType::Float)); \
                issue_with_scalar(#Name, LaneFunction::Multiply, by_count(count), operand(dst), src0, src1, config))

namespace AscendC {

ASCSIM_WITH_ANY_SCALAR(Adds, Add)
ASCSIM_WITH_ANY_SCALAR(Subs, Subtract)
ASCSIM_WITH_ANY_SCALAR(Muls, Multiply)
ASCSIM_WITH_ANY_SCALAR(Divs, Divide)
ASCSIM_WITH_ANY_SCALAR(Maxs, Max)
ASCSIM_WITH_ANY_SCALAR(Mins, Min)
ASCSIM_WITH_ANY_SCALAR(Ands, And)
ASCSIM_WITH_ANY_SCALAR(Ors, Or)
ASCSIM_MULS_CAST(MulsCast)
ASCSIM_MULS_CAST(FusedMulsCast)
ASCSIM_COMPARE_ANY_SCALAR(Compares)
ASCSIM_COMPARE_ANY_SCALAR(CompareScalar)

ASCSIM_FORM(Select, (ASCSIM_TWO_DEFAULTS, ASCSIM_CONFIG, ASCSIM_ANY_SOURCES),
            (const LocalTensor<D>& dst, const LocalTensor<T1>& selMask, const S& src0, const V& src1, SELMODE,
             uint32_t count),
            select_with_scalar(by_count(count), dense_operand(dst), selMask, src0, src1, config, 1,
                               dense_operand(dst).repeat_stride))
ASCSIM_MASKED(Select, uint64_t, uint64_t,
              (ASCSIM_TWO_DEFAULTS, bool isSetMask = true, ASCSIM_CONFIG, ASCSIM_ANY_SOURCES),
              (const LocalTensor<D>& dst, const LocalTensor<T1>& selMask, const S& src0, const V& src1, SELMODE),
              (uint8_t repeatTime, const BinaryRepeatParams& steps),
              const bool reversed = scalar_comes_first<S, V>(config);
              select_with_scalar(by_mask(mask, repeatTime, isSetMask),
                                 operand(dst, steps.dstBlkStride, steps.dstRepStride), selMask, src0, src1, config,
                                 reversed ? steps.src1BlkStride : steps.src0BlkStride,
                                 reversed ? steps.src1RepStride : steps.src0RepStride))

ASCSIM_OF_TWO_REALS(Prelu, Prelu, T, typename T)
ASCSIM_OF_TWO_REALS(AbsSub, AbsSub, T, typename T)
ASCSIM_OF_TWO_REALS(FusedAbsSub, AbsSub, T, typename T)
ASCSIM_OF_TWO_REALS(ExpSub, ExpSub, U, typename T, typename U)
ASCSIM_OF_TWO_REALS(FusedExpSub, ExpSub, U, typename T, typename U)
ASCSIM_SHIFT_BY_TENSOR(ShiftLeft)
ASCSIM_SHIFT_BY_TENSOR(ShiftRight)

ASCSIM_FORM(Neg, (typename T), (const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count),
            ASCSIM_REFUSE_TYPES_IF(kBuildsVectorCalls &&
                                   !SupportType<PrimT<T>, int8_t, int16_t, int32_t, int64_t, half, float>());
            issue_lanewise("Neg", LaneFunction::Negate, by_count(count), operand(dst), src))

ASCSIM_FORM(Abs,
            (typename T, typename U,
             std::enable_if_t<ascsim::kComplexTypes.contains(ascsim_api::kDType<U>), bool> = true),
            (const LocalTensor<T>& dst, const LocalTensor<U>& src, const int32_t& count),
            issue_lanewise("Abs", LaneFunction::Magnitude, by_count(count), operand(dst), src))

ASCSIM_FORM(Mull, (typename T),
            (const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src0,
             const LocalTensor<T>& src1, uint32_t count),
            ASCSIM_REFUSE_TYPES_IF(kBuildsVectorCalls && !SupportType<PrimT<T>, int32_t, uint32_t>());
            // Whichever half overwrites a source comes second.
            const bool low_last = dst0.raw.address == src0.raw.address || dst0.raw.address == src1.raw.address;
            for (const bool low
                 : {!low_last, low_last})
                issue_lanewise("Mull", low ? LaneFunction::Multiply : LaneFunction::HighProduct, by_count(count),
                               operand(low ? dst0 : dst1), src0, src1))

ASCSIM_FORM(Truncate, (typename T, RoundMode roundMode),
            (const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count),
            ASCSIM_REFUSE_TYPES_IF(kBuildsVectorCalls && !SupportType<PrimT<T>, half, bfloat16_t, float>());
            ASCSIM_REFUSE_IF("Truncate supports only the modes from CAST_RINT to CAST_TRUNC", "",
                             roundMode<RoundMode::CAST_RINT || roundMode> RoundMode::CAST_TRUNC);
            constexpr int kMode = static_cast<int>(roundMode) - static_cast<int>(RoundMode::CAST_RINT);
            issue_lanewise("Truncate", static_cast<LaneFunction>(static_cast<int>(LaneFunction::Rint) + kMode),
                           by_count(count), operand(dst), src))

ASCSIM_FORM(Copy, (typename T, bool isSetMask = true),
            (const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count),
            if constexpr (kBits<T> == 4) return Copy(dst.template ReinterpretCast<uint8_t>(),
                                                     src.template ReinterpretCast<uint8_t>(), count / 2);
            issue_vector("Copy", {Opcode::Copy}, by_count(count), dense_operands(dst, src)))

ASCSIM_FORM(Duplicate, (typename T), (const LocalTensor<T>& dst, const LocalTensor<T>& src, const int32_t& count),
            issue_lanewise("Duplicate", LaneFunction::Identity, by_count(count), operand(dst), term_of<T>(src, true)))

// The first destination takes the first halves of both sources.
ASCSIM_FORM(Interleave, (typename T),
            (const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src0,
             const LocalTensor<T>& src1, int32_t count),
            if (kBuildsVectorCalls) hold_value(ascsim::rules::kInterleavedCount, "Interleave", count);
            for (int part = 0; part < 4; ++part) Rearrangement()
                .along(count / 2, 1, 2)
                .issue("Interleave", operand(part < 2 ? dst0 : dst1), operand(part % 2 == 0 ? src0 : src1), part % 2,
                       part / 2 * (count / 2)))

ASCSIM_FORM(DeInterleave, (typename T),
            (const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src0,
             const LocalTensor<T>& src1, int32_t count),
            if (kBuildsVectorCalls) hold_value(ascsim::rules::kInterleavedCount, "DeInterleave", count);
            for (int part = 0; part < 4; ++part) Rearrangement()
                .along(count / 2, 2, 1)
                .issue("DeInterleave", operand(part % 2 == 0 ? dst0 : dst1), operand(part < 2 ? src0 : src1),
                       part / 2 * (count / 2), part % 2))

ASCSIM_FORM(DeInterleave, (typename T),
            (const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src, int32_t srcCount),
            if (kBuildsVectorCalls) hold_value(ascsim::rules::kInterleavedCount, "DeInterleave", srcCount);
            // A destination that is the source comes second.
            const int first = dst0.raw.address == src.raw.address ? 1 : 0;
            for (const int odd
                 : {first, 1 - first}) Rearrangement()
                .along(srcCount / 2, 2, 1)
                .issue("DeInterleave", operand(odd == 0 ? dst0 : dst1), operand(src), 0, odd))

}  // namespace AscendC

#undef ASCSIM_CONFIG
#undef ASCSIM_ANY_SOURCES
#undef ASCSIM_EITHER_WAY
#undef ASCSIM_TWO_DEFAULTS
#undef ASCSIM_WITH_ANY_SCALAR
#undef ASCSIM_COMPARE_ANY_SCALAR
#undef ASCSIM_ONLY_REALS
#undef ASCSIM_OF_TWO_REALS
#undef ASCSIM_SHIFT_BY_TENSOR
#undef ASCSIM_MULS_CAST
