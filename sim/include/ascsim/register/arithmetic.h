// Arithmetic, logic and comparisons on registers.
#pragma once

#include "ascsim/register/complex.h"
#include "ascsim/register/refusals.h"

namespace ascsim_reg {

/// A call's `mode` is a MaskMergeMode, or a pointer to a struct that also chooses an algorithm.
template <auto mode>
constexpr MaskMergeMode merge_mode() {
    if constexpr (std::is_pointer_v<decltype(mode)>) {
        return mode->mrgMode;
    } else {
        return mode;
    }
}

template <auto mode>
constexpr uint8_t precision_flags() {
    if constexpr (std::is_pointer_v<decltype(mode)>) {
        using Algo = decltype(mode->algo);
        bool keeps = mode->algo == Algo::PRECISION_1ULP_FTZ_FALSE;
        bool precise = mode->algo != Algo::INTRINSIC && mode->algo != Algo::PRECISION_1ULP_FTZ_TRUE;
        if constexpr (std::is_same_v<Algo, AscendC::DivAlgo> || std::is_same_v<Algo, AscendC::SqrtAlgo>) {
            keeps = keeps || mode->algo == Algo::PRECISION_0ULP_FTZ_FALSE;
            precise = precise || mode->precisionMode;
        }
        if constexpr (std::is_same_v<Algo, AscendC::SqrtAlgo>) keeps = precise;
        return (keeps ? ascsim::kKeepsSubnormals : 0) | (precise ? ascsim::kPrecise : 0);
    }
    return 0;
}

template <MaskMergeMode mode, typename U>
ASCSIM_FN void binary(const char* api, Op op, U& dst, U& a, U& b, vector_bool mask, uint8_t flags = 0) {
    if constexpr (kIsComplex<U>) {
        const ComplexSteps<U> steps(api, mask);
        steps.template set<mode>(dst, steps.apply(op, steps.parts(a), steps.parts(b)));
    } else {
        lanewise<mode>(api, {.op = op, .type = kTypeOf<U>, .flags = flags}, dst, mask, a, b);
    }
}

template <MaskMergeMode mode, typename U, typename Scalar>
ASCSIM_FN void binary_scalar(const char* api, Op op, U& dst, U& a, Scalar b, vector_bool mask) {
    if constexpr (kIsComplex<U>) {
        const ComplexSteps<U> steps(api, mask);
        steps.template set<mode>(dst, steps.apply(op, steps.parts(a), steps.parts(Element<U>(b))));
    } else {
        lanewise<mode>(api, with_scalar<U>(op, b), dst, mask, a);
    }
}

template <typename U>
ASCSIM_FN void with_carry(const char* api, bool subtracts, vector_bool& carry, U& dst, U& a, U& b, Value carry_in,
                          vector_bool mask) {
    held(dst) = step(api, {Op::AddCarry, kTypeOf<U>, held(a), held(b), carry_in, mask.value, DType::None, subtracts});
    carry.value = held(dst) + 1;
}

template <typename U, typename... Sources>
ASCSIM_FN Value compare(const char* api, Call call, AscendC::CMPMODE mode, vector_bool mask,
                        const Sources&... sources) {
    call.mode = static_cast<uint8_t>(mode);
    const Two bits = on_halves<U>(api, call, mask_halves<U>(api, mask), halves(api, sources)...);
    if constexpr (kParts<U> == 1) return bits.of[0];
    return shuffle(api, LanePattern::Split, kPartBytes<U>, bits.of[0], bits.of[1], ascsim::kFree | ascsim::kOnMasks)
        .of[0];
}

constexpr uint8_t slot_of(AscendC::Reg::RegLayout layout) {
    return layout == AscendC::Reg::RegLayout::UNKNOWN ? 0 : static_cast<uint8_t>(layout);
}

constexpr uint8_t rounding_of(AscendC::RoundMode mode) {
    return mode == AscendC::RoundMode::UNKNOWN ? 0 : static_cast<uint8_t>(mode);
}

constexpr Call cast_call(DType to, DType from, const AscendC::Reg::CastTrait& trait, uint8_t flags = 0) {
    return {
        .op = Op::Cast,
        .type = to,
        .lane = from,
        .mode = rounding_of(trait.roundMode),
        .slot = slot_of(trait.layoutMode),
        .flags = static_cast<uint8_t>(flags | (trait.satMode == AscendC::Reg::SatMode::SAT ? ascsim::kSaturates : 0))};
}

/// A pair of 64-bit registers has as many lanes as one register of 32 bits, and converts to it lane by lane.
template <MaskMergeMode mode, typename S, typename V>
ASCSIM_FN void cast(const char* api, Call call, S& dst, V& src, vector_bool mask) {
    using Wider = std::conditional_t<kParts<S> == 2, S, V>;
    if constexpr (kParts<Wider> == 2) call.slot = 0;
    const Two sources = kParts<S> > kParts<V> ? shuffle(api, LanePattern::Zip, 4, held(src), kZeros) : halves(api, src);
    Two results = on_halves<Wider>(api, call, mask_halves<Wider>(api, mask), sources);
    if constexpr (kParts < V >> kParts<S>) results = shuffle(api, LanePattern::Split, 4, results.of[0], results.of[1]);
    finish<mode>(api, dst, results, mode == MaskMergeMode::MERGING ? mask_halves<S>(api, mask) : Two{});
}

template <typename V>
ASCSIM_FN Value as_floats(const char* api, V& source, AscendC::Reg::RegLayout layout) {
    if constexpr (kTypeOf<V> == DType::Float) return held(source);
    Call call = cast_call(DType::Float, kTypeOf<V>, {layout}, ascsim::kFree);
    call.a = held(source);
    return step(api, call);
}

/// The mask for those floats. It is read at the source's width, so the odd halves have bits of their own.
template <typename V, AscendC::Reg::RegLayout layout>
ASCSIM_FN vector_bool mask_of_floats(const char* api, vector_bool mask) {
    if constexpr (kTypeOf<V> == DType::Float || layout != AscendC::Reg::RegLayout::ONE) return mask;
    constexpr uint8_t kFolded = ascsim::kFree | ascsim::kOnMasks;
    const Value odd = shuffle(api, LanePattern::Split, 2, mask.value, kZeros, kFolded).of[1];
    return {shuffle(api, LanePattern::Zip, 2, odd, kZeros, kFolded).of[0]};
}

/// `length` is the lanes of a group, or zero for all.
template <AscendC::ReduceType type, typename S, typename V>
ASCSIM_FN void reduce(const char* api, S& dst, const V& src, vector_bool mask, int length) {
    constexpr Op kFolds[] = {Op::ReduceSum, Op::ReduceMax, Op::ReduceMin};
    constexpr Op kCombines[] = {Op::Add, Op::Max, Op::Min};
    const Call call{.op = kFolds[static_cast<int>(type)],
                    .type = kTypeOf<S>,
                    .lane = kTypeOf<V>,
                    .length = static_cast<uint16_t>(length == 0 ? kRegisterBytes / sizeof(Element<V>) : length)};
    Two results = on_halves<V>(api, call, mask_halves<V>(api, mask), halves(api, src));
    if constexpr (kParts<V> == 2) {
        results = {{step(api, {kCombines[static_cast<int>(type)], kTypeOf<S>, results.of[0], results.of[1], kZeros,
                               ascsim::constant_mask(8, 1)}),
                    kZeros}};
    }
    set_halves(api, dst, results);
}

}  // namespace ascsim_reg

/// The device compiler's own names for the rounding modes.
enum class ROUND { R, A, F, C, Z, O, H };

namespace AscendC {
namespace Reg {

template <RoundMode mode>
constexpr ::ROUND GetRound() {
    constexpr ::ROUND kModes[] = {::ROUND::R, ::ROUND::R, ::ROUND::F, ::ROUND::C,
                                  ::ROUND::A, ::ROUND::Z, ::ROUND::O, ::ROUND::H};
    return kModes[ascsim_reg::rounding_of(mode)];
}

#define ASCSIM_MERGES MaskMergeMode mode = MaskMergeMode::ZEROING
#define ASCSIM_ONE_TYPE (typename T = DefaultType, ASCSIM_MERGES, typename U)
#define ASCSIM_WITH_ALGORITHM (typename T = DefaultType, auto mode = MaskMergeMode::ZEROING, typename U)
#define ASCSIM_TWO_TYPES (typename T = DefaultType, typename U = DefaultType, ASCSIM_MERGES, typename S, typename V)
#define ASCSIM_WITH_SCALAR (typename T = DefaultType, typename U, ASCSIM_MERGES, typename S)
#define ASCSIM_TWO_SOURCES (U & dstReg, U & srcReg0, U & srcReg1, MaskReg & mask)

#define ASCSIM_REG_UNARY(Name, operation, heading, types)                                                              \
    ASCSIM_REG(                                                                                                        \
        Name, heading, (U & dstReg, U & srcReg, MaskReg & mask), require<U, types, merge_mode<mode>()>();              \
        lanewise<merge_mode<mode>()>(api, {.op = Op::operation, .type = kTypeOf<U>, .flags = precision_flags<mode>()}, \
                                     dstReg, mask, srcReg))
#define ASCSIM_REG_BINARY(Name, operation, ...)                                      \
    ASCSIM_REG(Name, ASCSIM_ONE_TYPE, ASCSIM_TWO_SOURCES, require<U, __VA_ARGS__>(); \
               binary<mode>(api, Op::operation, dstReg, srcReg0, srcReg1, mask))
#define ASCSIM_REG_SCALAR(Name, operation, types)                                                 \
    ASCSIM_REG(Name, ASCSIM_WITH_SCALAR, (S & dstReg, S & srcReg, U scalarValue, MaskReg & mask), \
               require<S, types, mode>();                                                         \
               binary_scalar<mode>(api, Op::operation, dstReg, srcReg, scalarValue, mask))
#define ASCSIM_REG_SHIFT(Name)                                                                 \
    ASCSIM_REG(Name, ASCSIM_TWO_TYPES, (S & dstReg, S & srcReg0, V & srcReg1, MaskReg & mask), \
               require<S, kIntegers, mode>();                                                  \
               lanewise<mode>(api, {Op::Name, kTypeOf<S>}, dstReg, mask, srcReg0, srcReg1))    \
    ASCSIM_REG(                                                                                \
        Name##s, ASCSIM_WITH_SCALAR, (S & dstReg, S & srcReg, U scalarValue, MaskReg & mask),  \
        require<S, kIntegers, mode>();                                                         \
        binary_scalar<mode>(api, Op::Name, dstReg, srcReg,                                     \
                            static_cast<uint16_t>(scalarValue) < 64 ? static_cast<int>(scalarValue) : 64, mask))

ASCSIM_REG_UNARY(Abs, Abs, ASCSIM_ONE_TYPE, kSigned)
ASCSIM_REG_UNARY(Neg, Neg, ASCSIM_ONE_TYPE, kSigned)
ASCSIM_REG_UNARY(Relu, Relu, ASCSIM_ONE_TYPE, kRectified)
ASCSIM_REG_UNARY(Not, Not, ASCSIM_ONE_TYPE, kIntegers | kReals)
ASCSIM_REG_UNARY(Exp, Exp, ASCSIM_WITH_ALGORITHM, kReals)
ASCSIM_REG_UNARY(Sqrt, Sqrt, ASCSIM_WITH_ALGORITHM, kReals)
ASCSIM_REG_UNARY(Ln, Ln, ASCSIM_WITH_ALGORITHM, kReals)
ASCSIM_REG_UNARY(Log, Ln, ASCSIM_WITH_ALGORITHM, kReals)
ASCSIM_REG_UNARY(Log2, Log2, ASCSIM_WITH_ALGORITHM, kReals)
ASCSIM_REG_UNARY(Log10, Log10, ASCSIM_WITH_ALGORITHM, kReals)

// Only these three can merge, so their mode is not checked.
ASCSIM_REG_BINARY(Add, Add, kAdded)
ASCSIM_REG_BINARY(Max, Max, kOrdered)
ASCSIM_REG_BINARY(Min, Min, kOrdered)

ASCSIM_REG_BINARY(Sub, Sub, kAdded, mode)
ASCSIM_REG_BINARY(Mul, Mul, kMultiplied, mode)
ASCSIM_REG_BINARY(Prelu, Leak, kReals, mode)
ASCSIM_REG_BINARY(AbsSub, AbsSub, kReals | kSetOf<int64_t>, mode)
ASCSIM_REG_BINARY(FusedAbsSub, AbsSub, kReals | kSetOf<int64_t>, mode)
ASCSIM_REG_BINARY(And, And, kIntegers, mode)
ASCSIM_REG_BINARY(Or, Or, kIntegers, mode)
ASCSIM_REG_BINARY(Xor, Xor, kIntegers, mode)
ASCSIM_REG(Div, ASCSIM_WITH_ALGORITHM, ASCSIM_TWO_SOURCES, require<U, kDivided, merge_mode<mode>()>();
           binary<merge_mode<mode>()>(api, Op::Div, dstReg, srcReg0, srcReg1, mask, precision_flags<mode>()))

ASCSIM_REG_SCALAR(Adds, Add, kAdded)
ASCSIM_REG_SCALAR(Muls, Mul, kDivided)
ASCSIM_REG_SCALAR(Maxs, Max, kOrdered)
ASCSIM_REG_SCALAR(Mins, Min, kOrdered)
ASCSIM_REG_SCALAR(LeakyRelu, Leak, kReals)
ASCSIM_REG_SHIFT(ShiftLeft)
ASCSIM_REG_SHIFT(ShiftRight)

/// Of complex elements.
ASCSIM_REG(Abs, ASCSIM_TWO_TYPES, (S & dstReg, V& srcReg, MaskReg& mask), const ComplexSteps<V> steps(api, mask);
           held(dstReg) = steps.size(steps.parts(srcReg)))

ASCSIM_REG2(MulAddDst, Mula, ASCSIM_ONE_TYPE, ASCSIM_TWO_SOURCES, require<U, kMultiplied & ~kComplexes, mode>();
            lanewise<mode>(api, {Op::MulAdd, kTypeOf<U>}, dstReg, mask, srcReg0, srcReg1, dstReg))
ASCSIM_REG2(MulDstAdd, FusedMulDstAdd, ASCSIM_ONE_TYPE, ASCSIM_TWO_SOURCES,
            require<U, kReals | kSetOf<bfloat16_t>, mode>();
            lanewise<mode>(api, {Op::MulAdd, kTypeOf<U>}, dstReg, mask, dstReg, srcReg0, srcReg1))
ASCSIM_REG(Axpy, ASCSIM_WITH_SCALAR, (S & dstReg, S& srcReg, const U scalarValue, MaskReg& mask),
           require<S, kReals | kSetOf<int64_t, uint64_t>, mode>();
           lanewise<mode>(api, with_scalar<S>(Op::MulAdd, scalarValue), dstReg, mask, srcReg, srcReg, dstReg))
ASCSIM_REG2(ExpSub, FusedExpSub,
            (typename T = DefaultType, typename U = DefaultType, RegLayout layout = RegLayout::ZERO, ASCSIM_MERGES,
             typename S, typename V),
            (S & dstReg, V& srcReg0, V& srcReg1, MaskReg& mask), vector_f32 a{as_floats(api, srcReg0, layout)},
            b{as_floats(api, srcReg1, layout)};
            lanewise<mode>(api, {Op::ExpSub, kTypeOf<S>}, dstReg, mask_of_floats<V, layout>(api, mask), a, b))
ASCSIM_REG2(MulsCast, FusedMulsCast,
            (typename T0 = DefaultType, typename T1 = DefaultType, typename T2, RegLayout layout = RegLayout::ZERO,
             typename T3, typename T4),
            (T3 & dstReg, T4& srcReg, T2 scalarValue, MaskReg& mask), T4 product;
            binary_scalar<MaskMergeMode::ZEROING>(api, Op::Mul, product, srcReg, scalarValue, mask);
            constexpr CastTrait kTrait{layout, SatMode::NO_SAT, MaskMergeMode::ZEROING, RoundMode::CAST_ROUND};
            cast<MaskMergeMode::ZEROING>(api, cast_call(kTypeOf<T3>, kTypeOf<T4>, kTrait, ascsim::kFree), dstReg,
                                         product, mask))

#define ASCSIM_REG_CARRY(Name, subtracts, carry_in)                                                          \
    ASCSIM_REG2(Name, Name##CarryOut, (typename T = DefaultType, typename U),                                \
                (MaskReg & carry, U & dstReg, U & srcReg0, U & srcReg1, MaskReg & mask),                     \
                with_carry(api, subtracts, carry, dstReg, srcReg0, srcReg1, carry_in, mask))                 \
    ASCSIM_REG2(Name##C, Name##CarryOuts, (typename T = DefaultType, typename U),                            \
                (MaskReg & carry, U & dstReg, U & srcReg0, U & srcReg1, MaskReg & carrySrc, MaskReg & mask), \
                with_carry(api, subtracts, carry, dstReg, srcReg0, srcReg1, carrySrc.value, mask))
ASCSIM_REG_CARRY(Add, false, kZeros)
ASCSIM_REG_CARRY(Sub, true, kAllLanes)
ASCSIM_REG(Mull, (typename T = DefaultType, typename U),
           (U & dstReg0, U& dstReg1, U& srcReg0, U& srcReg1, MaskReg& mask),
           held(dstReg0) = step(api, {Op::MulWide, kTypeOf<U>, held(srcReg0), held(srcReg1), kZeros, mask.value});
           held(dstReg1) = held(dstReg0) + 1)

ASCSIM_REG(Compare, (typename T = DefaultType, CMPMODE mode = CMPMODE::EQ, typename U),
           (MaskReg & dst, U& srcReg0, U& srcReg1, MaskReg& mask),
           dst.value = compare<U>(api, {Op::Compare, kTypeOf<U>}, mode, mask, srcReg0, srcReg1))
ASCSIM_REG2(Compares, CompareScalar, (typename T = DefaultType, CMPMODE mode = CMPMODE::EQ, typename U, typename S),
            (MaskReg & dst, U& srcReg, S scalarValue, MaskReg& mask),
            dst.value = compare<U>(api, with_scalar<U>(Op::Compare, scalarValue), mode, mask, srcReg))

ASCSIM_REG(Cast,
           (typename T = DefaultType, typename U = DefaultType, const CastTrait& trait = castTrait, typename S,
            typename V),
           (S & dstReg, V& srcReg, MaskReg& mask), require_cast<S, V, trait>();
           // Clang emits no definition for a trait that is a static member of a class template.
           constexpr Call kCall = cast_call(kTypeOf<S>, kTypeOf<V>, trait);
           cast<trait.mrgMode>(api, kCall, dstReg, srcReg, mask))
ASCSIM_REG(Truncate, (typename T = DefaultType, RoundMode roundMode = RoundMode::CAST_NONE, ASCSIM_MERGES, typename S),
           (S & dstReg, S& srcReg, MaskReg& mask),
           lanewise<mode>(api, {.op = Op::Truncate, .type = kTypeOf<S>, .mode = rounding_of(roundMode)}, dstReg, mask,
                          srcReg))

#define ASCSIM_REDUCES ReduceType type = ReduceType::SUM
ASCSIM_REG(Reduce, (ASCSIM_REDUCES, ASCSIM_UNPACK ASCSIM_TWO_TYPES), (S & dstReg, V srcReg, MaskReg mask),
           reduce<type>(api, dstReg, srcReg, mask, 0))
ASCSIM_REG(ReduceDataBlock, (ASCSIM_REDUCES, ASCSIM_UNPACK ASCSIM_ONE_TYPE), (U & dstReg, U srcReg, MaskReg mask),
           reduce<type>(api, dstReg, srcReg, mask, 32 / sizeof(Element<U>)))
ASCSIM_REG(ReduceDataBlock, (ASCSIM_REDUCES, ASCSIM_UNPACK ASCSIM_TWO_TYPES), (S & dstReg, V srcReg, MaskReg mask),
           reduce<type>(api, dstReg, srcReg, mask, 32 / sizeof(Element<V>)))
ASCSIM_REG(PairReduceElem, (PairReduce type = PairReduce::SUM, ASCSIM_UNPACK ASCSIM_ONE_TYPE),
           (U & dstReg, U srcReg, MaskReg mask), reduce<ReduceType::SUM>(api, dstReg, srcReg, mask, 2))

// The older names of the reductions.
#define ASCSIM_REG_REDUCE(Name, type, length)                               \
    ASCSIM_REG(Name, ASCSIM_ONE_TYPE, (U & dstReg, U srcReg, MaskReg mask), \
               reduce<ReduceType::type>(api, dstReg, srcReg, mask, length))
ASCSIM_REG(ReduceSum, ASCSIM_TWO_TYPES, (S & dstReg, V srcReg, MaskReg mask),
           reduce<ReduceType::SUM>(api, dstReg, srcReg, mask, 0))
ASCSIM_REG_REDUCE(ReduceMax, MAX, 0)
ASCSIM_REG_REDUCE(ReduceMin, MIN, 0)
ASCSIM_REG_REDUCE(ReduceSumWithDataBlock, SUM, 32 / sizeof(Element<U>))
ASCSIM_REG_REDUCE(ReduceMaxWithDataBlock, MAX, 32 / sizeof(Element<U>))
ASCSIM_REG_REDUCE(ReduceMinWithDataBlock, MIN, 32 / sizeof(Element<U>))
ASCSIM_REG_REDUCE(PairReduceSum, SUM, 2)

ASCSIM_REG(Histograms,
           (typename T = DefaultType, typename U = DefaultType, HistogramsBinType mode, HistogramsType type, typename S,
            typename V),
           (V & dstReg, S& srcReg, MaskReg& mask),
           static_assert(mode <= HistogramsBinType::BIN1, "Histograms supports only BIN0 and BIN1 on this chip");
           held(dstReg) = step(api, {Op::Histogram, kTypeOf<V>, held(srcReg), kZeros, held(dstReg), mask.value,
                                     DType::Uint8, static_cast<uint8_t>(type), static_cast<uint8_t>(mode)}))

#undef ASCSIM_MERGES
#undef ASCSIM_ONE_TYPE
#undef ASCSIM_WITH_ALGORITHM
#undef ASCSIM_TWO_TYPES
#undef ASCSIM_WITH_SCALAR
#undef ASCSIM_TWO_SOURCES
#undef ASCSIM_REDUCES
#undef ASCSIM_REG_UNARY
#undef ASCSIM_REG_BINARY
#undef ASCSIM_REG_SCALAR
#undef ASCSIM_REG_SHIFT
#undef ASCSIM_REG_CARRY
#undef ASCSIM_REG_REDUCE

}  // namespace Reg
}  // namespace AscendC
