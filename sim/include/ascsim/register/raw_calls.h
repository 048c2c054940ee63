// The device compiler's built-ins that load, store and compute on registers. Each is a third spelling of a call in
// AscendC::Reg, and takes a RegTensor or a plain register. Those on tensors have the same names, but no mask register.
#pragma once

#include "ascsim/register/builtins.h"

namespace ascsim_implied {

#define ASCSIM_RAW_OPTION(name, value) \
    inline constexpr std::integral_constant<decltype(AscendC::value), AscendC::value> name;
ASCSIM_RAW_OPTION(NORM, Reg::LoadDist::DIST_NORM)
ASCSIM_RAW_OPTION(BLK, Reg::LoadDist::DIST_BLK)
ASCSIM_RAW_OPTION(BRC_B8, Reg::LoadDist::DIST_BRC_B8)
ASCSIM_RAW_OPTION(BRC_B16, Reg::LoadDist::DIST_BRC_B16)
ASCSIM_RAW_OPTION(BRC_B32, Reg::LoadDist::DIST_BRC_B32)
ASCSIM_RAW_OPTION(US_B8, Reg::LoadDist::DIST_US_B8)
ASCSIM_RAW_OPTION(US_B16, Reg::LoadDist::DIST_US_B16)
ASCSIM_RAW_OPTION(DS_B8, Reg::LoadDist::DIST_DS_B8)
ASCSIM_RAW_OPTION(DS_B16, Reg::LoadDist::DIST_DS_B16)
ASCSIM_RAW_OPTION(E2B_B16, Reg::LoadDist::DIST_E2B_B16)
ASCSIM_RAW_OPTION(E2B_B32, Reg::LoadDist::DIST_E2B_B32)
ASCSIM_RAW_OPTION(UNPK_B8, Reg::LoadDist::DIST_UNPACK_B8)
ASCSIM_RAW_OPTION(UNPK_B16, Reg::LoadDist::DIST_UNPACK_B16)
ASCSIM_RAW_OPTION(UNPK_B32, Reg::LoadDist::DIST_UNPACK_B32)
ASCSIM_RAW_OPTION(UNPK4_B8, Reg::LoadDist::DIST_UNPACK4_B8)
ASCSIM_RAW_OPTION(DINTLV_B8, Reg::LoadDist::DIST_DINTLV_B8)
ASCSIM_RAW_OPTION(DINTLV_B16, Reg::LoadDist::DIST_DINTLV_B16)
ASCSIM_RAW_OPTION(DINTLV_B32, Reg::LoadDist::DIST_DINTLV_B32)
ASCSIM_RAW_OPTION(NORM_B8, Reg::StoreDist::DIST_NORM_B8)
ASCSIM_RAW_OPTION(NORM_B16, Reg::StoreDist::DIST_NORM_B16)
ASCSIM_RAW_OPTION(NORM_B32, Reg::StoreDist::DIST_NORM_B32)
ASCSIM_RAW_OPTION(ONEPT_B8, Reg::StoreDist::DIST_FIRST_ELEMENT_B8)
ASCSIM_RAW_OPTION(ONEPT_B16, Reg::StoreDist::DIST_FIRST_ELEMENT_B16)
ASCSIM_RAW_OPTION(ONEPT_B32, Reg::StoreDist::DIST_FIRST_ELEMENT_B32)
ASCSIM_RAW_OPTION(PK_B16, Reg::StoreDist::DIST_PACK_B16)
ASCSIM_RAW_OPTION(PK_B32, Reg::StoreDist::DIST_PACK_B32)
ASCSIM_RAW_OPTION(PK_B64, Reg::StoreDist::DIST_PACK_B64)
ASCSIM_RAW_OPTION(PK4_B32, Reg::StoreDist::DIST_PACK4_B32)
ASCSIM_RAW_OPTION(INTLV_B8, Reg::StoreDist::DIST_INTLV_B8)
ASCSIM_RAW_OPTION(INTLV_B16, Reg::StoreDist::DIST_INTLV_B16)
ASCSIM_RAW_OPTION(INTLV_B32, Reg::StoreDist::DIST_INTLV_B32)
ASCSIM_RAW_OPTION(ROUND_R, RoundMode::CAST_RINT)
ASCSIM_RAW_OPTION(ROUND_A, RoundMode::CAST_ROUND)
ASCSIM_RAW_OPTION(ROUND_F, RoundMode::CAST_FLOOR)
ASCSIM_RAW_OPTION(ROUND_C, RoundMode::CAST_CEIL)
ASCSIM_RAW_OPTION(ROUND_Z, RoundMode::CAST_TRUNC)
ASCSIM_RAW_OPTION(ROUND_O, RoundMode::CAST_ODD)
ASCSIM_RAW_OPTION(ROUND_H, RoundMode::CAST_HYBRID)
ASCSIM_RAW_OPTION(RS_DISABLE, Reg::SatMode::NO_SAT)
ASCSIM_RAW_OPTION(RS_ENABLE, Reg::SatMode::SAT)
ASCSIM_RAW_OPTION(PART_EVEN, Reg::RegLayout::ZERO)
ASCSIM_RAW_OPTION(PART_ODD, Reg::RegLayout::ONE)
ASCSIM_RAW_OPTION(PART_P0, Reg::RegLayout::ZERO)
ASCSIM_RAW_OPTION(PART_P1, Reg::RegLayout::ONE)
ASCSIM_RAW_OPTION(PART_P2, Reg::RegLayout::TWO)
ASCSIM_RAW_OPTION(PART_P3, Reg::RegLayout::THREE)
ASCSIM_RAW_OPTION(Bin_N0, Reg::HistogramsBinType::BIN0)
ASCSIM_RAW_OPTION(Bin_N1, Reg::HistogramsBinType::BIN1)
ASCSIM_RAW_OPTION(INC_ORDER, Reg::IndexOrder::INCREASE_ORDER)
ASCSIM_RAW_OPTION(DEC_ORDER, Reg::IndexOrder::DECREASE_ORDER)
#undef ASCSIM_RAW_OPTION

}  // namespace ascsim_implied

namespace ascsim_reg {

template <typename U>
ASCSIM_FN Vector<Element<U>>& plain(U& registers) {
    return reinterpret_cast<Vector<Element<U>>&>(registers);
}

/// vcvt takes only the options that its types have, and their order differs.
template <typename... Options>
constexpr AscendC::Reg::CastTrait trait_of() {
    struct Setter {
        AscendC::Reg::CastTrait trait;
        constexpr void set(AscendC::Reg::RegLayout value) { trait.layoutMode = value; }
        constexpr void set(AscendC::Reg::SatMode value) { trait.satMode = value; }
        constexpr void set(MaskMergeMode value) { trait.mrgMode = value; }
        constexpr void set(AscendC::RoundMode value) { trait.roundMode = value; }
    } setter{};
    (setter.set(Options::value), ...);
    return setter.trait;
}

}  // namespace ascsim_reg

#define ASCSIM_RAW_HEADING (typename U, typename Mode = decltype(ascsim_implied::MODE_ZEROING), typename V = int)
#define ASCSIM_RAW_UNARY(name, Name)                                                    \
    ASCSIM_REG(name, ASCSIM_RAW_HEADING, (U & dst, U src, vector_bool mask, Mode = {}), \
               AscendC::Reg::Name<Element<U>, Mode::value>(plain(dst), plain(src), mask))
#define ASCSIM_RAW_BINARY(name, Name)                                                            \
    ASCSIM_REG(name, ASCSIM_RAW_HEADING, (U & dst, U src0, U src1, vector_bool mask, Mode = {}), \
               AscendC::Reg::Name<Element<U>, Mode::value>(plain(dst), plain(src0), plain(src1), mask))
#define ASCSIM_RAW_SCALAR(name, Name)                                                            \
    ASCSIM_REG(name, ASCSIM_RAW_HEADING, (U & dst, U src, V value, vector_bool mask, Mode = {}), \
               AscendC::Reg::Name<Element<U>, V, Mode::value>(plain(dst), plain(src), value, mask))
#define ASCSIM_RAW_REDUCTION(name, type, length)                                                \
    ASCSIM_REG(name, (typename U, typename V),                                                  \
               (U & dst, V src, vector_bool mask, decltype(ascsim_implied::MODE_ZEROING) = {}), \
               reduce<AscendC::ReduceType::type>(api, dst, src, mask, length))
#define ASCSIM_RAW_SHIFT(name, Name)                                                             \
    ASCSIM_REG(name, ASCSIM_RAW_HEADING, (U & dst, U src0, V src1, vector_bool mask, Mode = {}), \
               AscendC::Reg::Name<Element<U>, Element<V>, Mode::value>(plain(dst), plain(src0), plain(src1), mask))
#define ASCSIM_RAW_CARRY(name, subtracts, carry_in)                                                  \
    ASCSIM_REG(name, (typename U), (vector_bool & carry, U & dst, U src0, U src1, vector_bool mask), \
               with_carry(api, subtracts, carry, dst, src0, src1, carry_in, mask))                   \
    ASCSIM_REG(name##s, (typename U),                                                                \
               (vector_bool & carry, U & dst, U src0, U src1, vector_bool given, vector_bool mask),  \
               with_carry(api, subtracts, carry, dst, src0, src1, given.value, mask))
#define ASCSIM_RAW_HISTOGRAM(name, type)                                                                         \
    ASCSIM_REG(name, (typename U, typename V, typename Bin), (U & dst, V src, vector_bool mask, Bin),            \
               AscendC::Reg::Histograms<Element<V>, Element<U>, Bin::value, AscendC::Reg::HistogramsType::type>( \
                   dst, src, mask))
#define ASCSIM_RAW_COMPARISON(name, MODE)                                                                     \
    ASCSIM_REG(vcmp_##name, (typename U), (vector_bool & dst, U src0, U src1, vector_bool mask),              \
               AscendC::Reg::Compare<Element<U>, AscendC::CMPMODE::MODE>(dst, src0, src1, mask))              \
    ASCSIM_REG(vcmps_##name, (typename U, typename V), (vector_bool & dst, U src, V value, vector_bool mask), \
               AscendC::Reg::Compares<Element<U>, AscendC::CMPMODE::MODE>(dst, src, value, mask))
ASCSIM_RAW_UNARY(vabs, Abs)
ASCSIM_RAW_UNARY(vneg, Neg)
ASCSIM_RAW_UNARY(vrelu, Relu)
ASCSIM_RAW_UNARY(vnot, Not)
ASCSIM_RAW_UNARY(vexp, Exp)
ASCSIM_RAW_UNARY(vln, Ln)
ASCSIM_RAW_UNARY(vsqrt, Sqrt)
ASCSIM_RAW_BINARY(vadd, Add)
ASCSIM_RAW_BINARY(vsub, Sub)
ASCSIM_RAW_BINARY(vmul, Mul)
ASCSIM_RAW_BINARY(vdiv, Div)
ASCSIM_RAW_BINARY(vmax, Max)
ASCSIM_RAW_BINARY(vmin, Min)
ASCSIM_RAW_BINARY(vand, And)
ASCSIM_RAW_BINARY(vor, Or)
ASCSIM_RAW_BINARY(vxor, Xor)
ASCSIM_RAW_BINARY(vmula, MulAddDst)
ASCSIM_RAW_BINARY(vmadd, MulDstAdd)
ASCSIM_RAW_BINARY(vprelu, Prelu)
ASCSIM_RAW_BINARY(vabsdif, AbsSub)
ASCSIM_RAW_SCALAR(vadds, Adds)
ASCSIM_RAW_SCALAR(vmuls, Muls)
ASCSIM_RAW_SCALAR(vmaxs, Maxs)
ASCSIM_RAW_SCALAR(vmins, Mins)
ASCSIM_RAW_SCALAR(vaxpy, Axpy)
ASCSIM_RAW_SCALAR(vshls, ShiftLefts)
ASCSIM_RAW_SCALAR(vshrs, ShiftRights)
ASCSIM_RAW_SCALAR(vlrelu, LeakyRelu)
ASCSIM_RAW_SHIFT(vshl, ShiftLeft)
ASCSIM_RAW_SHIFT(vshr, ShiftRight)
ASCSIM_RAW_REDUCTION(vcadd, SUM, 0)
ASCSIM_RAW_REDUCTION(vcmax, MAX, 0)
ASCSIM_RAW_REDUCTION(vcmin, MIN, 0)
ASCSIM_RAW_REDUCTION(vcgadd, SUM, 32 / sizeof(Element<V>))
ASCSIM_RAW_REDUCTION(vcgmax, MAX, 32 / sizeof(Element<V>))
ASCSIM_RAW_REDUCTION(vcgmin, MIN, 32 / sizeof(Element<V>))
ASCSIM_RAW_REDUCTION(vcpadd, SUM, 2)
ASCSIM_RAW_CARRY(vaddc, false, kZeros)
ASCSIM_RAW_CARRY(vsubc, true, kAllLanes)
ASCSIM_RAW_HISTOGRAM(dhistv2, FREQUENCY)
ASCSIM_RAW_HISTOGRAM(chistv2, ACCUMULATE)
ASCSIM_RAW_COMPARISON(eq, EQ)
ASCSIM_RAW_COMPARISON(ne, NE)
ASCSIM_RAW_COMPARISON(lt, LT)
ASCSIM_RAW_COMPARISON(le, LE)
ASCSIM_RAW_COMPARISON(gt, GT)
ASCSIM_RAW_COMPARISON(ge, GE)
ASCSIM_REG(vsel, (typename U), (U & dst, U src0, U src1, vector_bool mask), AscendC::Reg::Select(dst, src0, src1, mask))
ASCSIM_REG(vdup, ASCSIM_RAW_HEADING, (U & dst, V value, vector_bool mask, Mode = {}),
           duplicate<Mode::value>(api, dst, scalar_bits<U>(value), mask))
ASCSIM_REG(vbr, (typename U, typename V), (U & dst, V value), AscendC::Reg::Duplicate(dst, value))
ASCSIM_REG(vci, (typename U, typename V, typename Order = decltype(ascsim_implied::INC_ORDER)),
           (U & dst, V first, Order = {}), AscendC::Reg::Arange<Element<U>, Order::value>(dst, first))
ASCSIM_REG(vmull, (typename U), (U & low, U& high, U src0, U src1, vector_bool mask),
           AscendC::Reg::Mull(low, high, src0, src1, mask))
ASCSIM_REG(vexpdif, (typename U, typename V, typename Part), (U & dst, V src0, V src1, vector_bool mask, Part),
           AscendC::Reg::ExpSub<Element<U>, Element<V>, Part::value>(dst, src0, src1, mask))
ASCSIM_REG(vmulscvt, (typename U, typename V, typename Part), (U & dst, V src, float value, vector_bool mask, Part),
           AscendC::Reg::MulsCast<Element<U>, Element<V>, float, Part::value>(dst, src, value, mask))
ASCSIM_REG(vtrc, (typename U, typename Rounding, typename Mode = decltype(ascsim_implied::MODE_ZEROING)),
           (U & dst, U src, Rounding, vector_bool mask, Mode = {}),
           AscendC::Reg::Truncate<Element<U>, Rounding::value, Mode::value>(dst, src, mask))
ASCSIM_REG(vcvt, (typename U, typename V, typename... Options), (U & dst, V src, vector_bool mask, Options...),
           constexpr auto kTrait = trait_of<Options...>();
           cast<kTrait.mrgMode>(api, cast_call(kTypeOf<U>, kTypeOf<V>, kTrait), dst, src, mask))

// An offset counts elements.
#define ASCSIM_RAW_ACCESS (typename U, typename T, typename Dist)
ASCSIM_REG(vlds, ASCSIM_RAW_ACCESS, (U & dst, T* from, int32_t offset, Dist),
           load<Dist::value>(api, dst, from + offset))
ASCSIM_REG(vlds, ASCSIM_RAW_ACCESS, (U & dst, T*& from, int32_t offset, Dist, AscendC::Reg::PostLiteral),
           load<Dist::value>(api, dst, from);
           from += offset)
ASCSIM_REG(vlds, ASCSIM_RAW_ACCESS, (U & dst0, U& dst1, T* from, int32_t offset, Dist),
           load<Dist::value>(api, dst0, from + offset, &dst1))
ASCSIM_REG(vsts, ASCSIM_RAW_ACCESS, (U src, T* to, int32_t offset, Dist, vector_bool mask),
           store<Dist::value>(api, to + offset, src, mask))
ASCSIM_REG(vsts, ASCSIM_RAW_ACCESS, (U src, T*& to, int32_t offset, Dist, vector_bool mask, AscendC::Reg::PostLiteral),
           store<Dist::value>(api, to, src, mask);
           to += offset)
ASCSIM_REG(vsts, ASCSIM_RAW_ACCESS, (U src0, U src1, T* to, int32_t offset, Dist, vector_bool mask),
           store<Dist::value>(api, to + offset, src0, mask, &src1))
ASCSIM_REG(vstas, (typename T), (vector_align & stream, T*, int32_t), end_stream(api, stream))
ASCSIM_REG(vstas, (typename T), (vector_align & stream, T*& pointer, int32_t count, AscendC::Reg::PostLiteral),
           pointer += count;
           end_stream(api, stream))
#undef ASCSIM_RAW_HEADING
#undef ASCSIM_RAW_UNARY
#undef ASCSIM_RAW_BINARY
#undef ASCSIM_RAW_SCALAR
#undef ASCSIM_RAW_REDUCTION
#undef ASCSIM_RAW_SHIFT
#undef ASCSIM_RAW_CARRY
#undef ASCSIM_RAW_HISTOGRAM
#undef ASCSIM_RAW_COMPARISON
#undef ASCSIM_RAW_ACCESS
