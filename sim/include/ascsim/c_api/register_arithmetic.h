// The C API's registers, and its calls that compute on them. Each is a second spelling of a call in AscendC::Reg.
#pragma once

#include "ascsim/api.h"

using vector_uint8_t = vector_u8;
using vector_uint16_t = vector_u16;
using vector_uint32_t = vector_u32;
using vector_uint64_t = vector_u64;
using vector_int8_t = vector_s8;
using vector_int16_t = vector_s16;
using vector_int32_t = vector_s32;
using vector_int64_t = vector_s64;
using vector_half = vector_f16;
using vector_bfloat16_t = vector_bf16;
using vector_float = vector_f32;
using vector_hifloat8_t = vector_hif8;
using vector_fp8_e4m3fn_t = vector_f8e4m3;
using vector_fp8_e5m2_t = vector_f8e5m2;
using vector_fp8_e8m0_t = vector_f8e8m0;
using vector_int4x2_t = vector_s4x2;
using vector_fp4x2_e2m1_t = vector_f4e2m1x2;
using vector_fp4x2_e1m2_t = vector_f4e1m2x2;
using vector_load_unalign = vector_align;
using vector_store_unalign = vector_align;
using addr_reg = vector_address;
using iter_reg = vector_address;

#define asc_create_mask_b8 pset_b8
#define asc_create_mask_b16 pset_b16
#define asc_create_mask_b32 pset_b32
#define asc_mem_bar mem_bar

/// T is the element type of a call's first register, and U that of another.
#define ASCSIM_C_REG(name, parameters, ...) \
    ASCSIM_REG(asc_##name, (typename T = void, typename U = void), parameters, namespace R = AscendC::Reg; __VA_ARGS__)
#define ASCSIM_V ascsim_reg::Vector<T>
#define ASCSIM_W ascsim_reg::Vector<U>

#define ASCSIM_C_ONE_SOURCE(name, ...) \
    ASCSIM_C_REG(name, (ASCSIM_V & dst, ASCSIM_W src, vector_bool mask), __VA_ARGS__(dst, src, mask))
#define ASCSIM_C_TWO_SOURCES(name, ...)                                                  \
    ASCSIM_C_REG(name, (ASCSIM_V & dst, ASCSIM_V src0, ASCSIM_W src1, vector_bool mask), \
                 __VA_ARGS__(dst, src0, src1, mask))
#define ASCSIM_C_AND_SCALAR(name, Name) \
    ASCSIM_C_REG(name, (ASCSIM_V & dst, ASCSIM_V src, U value, vector_bool mask), R::Name(dst, src, value, mask))

ASCSIM_C_ONE_SOURCE(abs, R::Abs)
ASCSIM_C_ONE_SOURCE(neg, R::Neg)
ASCSIM_C_ONE_SOURCE(not, R::Not)
ASCSIM_C_ONE_SOURCE(relu, R::Relu)
ASCSIM_C_ONE_SOURCE(exp, R::Exp)
ASCSIM_C_ONE_SOURCE(ln, R::Ln)
ASCSIM_C_ONE_SOURCE(sqrt, R::Sqrt)
ASCSIM_C_ONE_SOURCE(duplicate, R::Duplicate)
ASCSIM_C_ONE_SOURCE(copy, R::Move)
ASCSIM_C_ONE_SOURCE(rint, R::Truncate<T, AscendC::RoundMode::CAST_RINT>)
ASCSIM_C_ONE_SOURCE(round, R::Truncate<T, AscendC::RoundMode::CAST_ROUND>)
ASCSIM_C_ONE_SOURCE(floor, R::Truncate<T, AscendC::RoundMode::CAST_FLOOR>)
ASCSIM_C_ONE_SOURCE(ceil, R::Truncate<T, AscendC::RoundMode::CAST_CEIL>)
ASCSIM_C_ONE_SOURCE(trunc, R::Truncate<T, AscendC::RoundMode::CAST_TRUNC>)
ASCSIM_C_ONE_SOURCE(reduce_sum, R::Reduce<R::ReduceType::SUM>)
ASCSIM_C_ONE_SOURCE(reduce_max, R::Reduce<R::ReduceType::MAX>)
ASCSIM_C_ONE_SOURCE(reduce_min, R::Reduce<R::ReduceType::MIN>)
ASCSIM_C_ONE_SOURCE(reduce_sum_datablock, R::ReduceDataBlock<R::ReduceType::SUM>)
ASCSIM_C_ONE_SOURCE(reduce_max_datablock, R::ReduceDataBlock<R::ReduceType::MAX>)
ASCSIM_C_ONE_SOURCE(reduce_min_datablock, R::ReduceDataBlock<R::ReduceType::MIN>)
ASCSIM_C_ONE_SOURCE(pair_reduce_sum, R::PairReduceElem)
ASCSIM_C_ONE_SOURCE(squeeze, R::Squeeze)
ASCSIM_C_ONE_SOURCE(squeeze_v2, R::Squeeze<T, R::GatherMaskMode::STORE_REG>)
ASCSIM_C_ONE_SOURCE(squeeze_with_status, R::Squeeze<T, R::GatherMaskMode::STORE_REG>)
ASCSIM_C_ONE_SOURCE(frequency_histogram_bin0,
                    R::Histograms<U, T, R::HistogramsBinType::BIN0, R::HistogramsType::FREQUENCY>)
ASCSIM_C_ONE_SOURCE(frequency_histogram_bin1,
                    R::Histograms<U, T, R::HistogramsBinType::BIN1, R::HistogramsType::FREQUENCY>)
ASCSIM_C_ONE_SOURCE(cumulative_histogram_bin0,
                    R::Histograms<U, T, R::HistogramsBinType::BIN0, R::HistogramsType::ACCUMULATE>)
ASCSIM_C_ONE_SOURCE(cumulative_histogram_bin1,
                    R::Histograms<U, T, R::HistogramsBinType::BIN1, R::HistogramsType::ACCUMULATE>)

ASCSIM_C_TWO_SOURCES(add, R::Add)
ASCSIM_C_TWO_SOURCES(sub, R::Sub)
ASCSIM_C_TWO_SOURCES(mul, R::Mul)
ASCSIM_C_TWO_SOURCES(div, R::Div)
ASCSIM_C_TWO_SOURCES(max, R::Max)
ASCSIM_C_TWO_SOURCES(min, R::Min)
ASCSIM_C_TWO_SOURCES(and, R::And)
ASCSIM_C_TWO_SOURCES(or, R::Or)
ASCSIM_C_TWO_SOURCES(xor, R::Xor)
ASCSIM_C_TWO_SOURCES(abs_sub, R::AbsSub)
ASCSIM_C_TWO_SOURCES(prelu, R::Prelu)
ASCSIM_C_TWO_SOURCES(madd, R::MulDstAdd)
ASCSIM_C_TWO_SOURCES(select, R::Select)
ASCSIM_C_TWO_SOURCES(shiftleft, R::ShiftLeft)
ASCSIM_C_TWO_SOURCES(shiftright, R::ShiftRight)

ASCSIM_C_AND_SCALAR(add_scalar, Adds)
ASCSIM_C_AND_SCALAR(mul_scalar, Muls)
ASCSIM_C_AND_SCALAR(max_scalar, Maxs)
ASCSIM_C_AND_SCALAR(min_scalar, Mins)
ASCSIM_C_AND_SCALAR(leakyrelu, LeakyRelu)
ASCSIM_C_AND_SCALAR(axpy, Axpy)
ASCSIM_C_AND_SCALAR(shiftleft_scalar, ShiftLefts)
ASCSIM_C_AND_SCALAR(shiftright_scalar, ShiftRights)

#define ASCSIM_C_BY_LAYOUT(suffix, layout)                                                          \
    ASCSIM_C_REG(exp_sub##suffix, (ASCSIM_V & dst, ASCSIM_W src0, ASCSIM_W src1, vector_bool mask), \
                 R::ExpSub<T, U, R::RegLayout::layout>(dst, src0, src1, mask))                      \
    ASCSIM_C_REG(muls##suffix, (ASCSIM_V & dst, ASCSIM_W src, float value, vector_bool mask),       \
                 R::MulsCast<T, U, float, R::RegLayout::layout>(dst, src, value, mask))
ASCSIM_C_BY_LAYOUT(, ZERO)
ASCSIM_C_BY_LAYOUT(_v2, ONE)

#define ASCSIM_C_CARRY(name, Name)                                                                                    \
    ASCSIM_C_REG(name, (vector_bool & carry, ASCSIM_V & dst, ASCSIM_V src0, ASCSIM_V src1, vector_bool mask),         \
                 R::Name(carry, dst, src0, src1, mask))                                                               \
    ASCSIM_C_REG(                                                                                                     \
        name##c,                                                                                                      \
        (vector_bool & carry, ASCSIM_V & dst, ASCSIM_V src0, ASCSIM_V src1, vector_bool carry_src, vector_bool mask), \
        R::Name##C(carry, dst, src0, src1, carry_src, mask))
ASCSIM_C_CARRY(add, Add)
ASCSIM_C_CARRY(sub, Sub)
ASCSIM_C_REG(mull, (ASCSIM_V & dst0, ASCSIM_V& dst1, ASCSIM_V src0, ASCSIM_V src1, vector_bool mask),
             R::Mull(dst0, dst1, src0, src1, mask))

#define ASCSIM_C_RELATION(name, MODE)                                                         \
    ASCSIM_C_REG(name, (vector_bool & dst, ASCSIM_V src0, ASCSIM_V src1, vector_bool mask),   \
                 R::Compare<T, AscendC::CMPMODE::MODE>(dst, src0, src1, mask))                \
    ASCSIM_C_REG(name##_scalar, (vector_bool & dst, ASCSIM_V src, U value, vector_bool mask), \
                 R::Compares<T, AscendC::CMPMODE::MODE>(dst, src, value, mask))
ASCSIM_C_RELATION(eq, EQ)
ASCSIM_C_RELATION(ne, NE)
ASCSIM_C_RELATION(lt, LT)
ASCSIM_C_RELATION(le, LE)
ASCSIM_C_RELATION(gt, GT)
ASCSIM_C_RELATION(ge, GE)

ASCSIM_C_REG(duplicate_scalar, (ASCSIM_V & dst, U value), R::Duplicate(dst, value))
ASCSIM_C_REG(duplicate_scalar, (ASCSIM_V & dst, U value, vector_bool mask), R::Duplicate(dst, value, mask))
ASCSIM_C_REG(arange, (ASCSIM_V & dst, U value), R::Arange(dst, value))
ASCSIM_C_REG(arange_descend, (ASCSIM_V & dst, U value), R::Arange<T, R::IndexOrder::DECREASE_ORDER>(dst, value))
ASCSIM_C_REG(unsqueeze, (ASCSIM_V & dst, vector_bool mask), R::Unsqueeze(dst, mask))
ASCSIM_C_REG(gather, (ASCSIM_V & dst, ASCSIM_V src, ASCSIM_W index), R::Gather(dst, src, index))
ASCSIM_C_REG(intlv, (ASCSIM_V & dst0, ASCSIM_V& dst1, ASCSIM_V src0, ASCSIM_V src1),
             R::Interleave(dst0, dst1, src0, src1))
ASCSIM_C_REG(deintlv, (ASCSIM_V & dst0, ASCSIM_V& dst1, ASCSIM_V src0, ASCSIM_V src1),
             R::DeInterleave(dst0, dst1, src0, src1))

#define ASCSIM_C_PACK(name, Name, part)                                                               \
    ASCSIM_C_REG(name, (ASCSIM_V & dst, ASCSIM_W src), R::Name<T, U, R::HighLowPart::part>(dst, src)) \
    ASCSIM_C_REG(name, (vector_bool & dst, vector_bool src), R::Name<R::HighLowPart::part>(dst, src))
ASCSIM_C_PACK(pack, Pack, LOWEST)
ASCSIM_C_PACK(pack_v2, Pack, HIGHEST)
ASCSIM_C_PACK(pack_to_low, Pack, LOWEST)
ASCSIM_C_PACK(pack_to_high, Pack, HIGHEST)
ASCSIM_C_PACK(unpack_lower, UnPack, LOWEST)
ASCSIM_C_PACK(unpack_upper, UnPack, HIGHEST)

#define ASCSIM_C_ON_MASKS(name, Name)                                                             \
    ASCSIM_C_REG(name, (vector_bool & dst, vector_bool src0, vector_bool src1, vector_bool mask), \
                 R::Name(dst, src0, src1, mask))
ASCSIM_C_ON_MASKS(and, And)
ASCSIM_C_ON_MASKS(or, Or)
ASCSIM_C_ON_MASKS(xor, Xor)
ASCSIM_C_ON_MASKS(select, Select)
ASCSIM_C_REG(not, (vector_bool & dst, vector_bool src, vector_bool mask), R::Not(dst, src, mask))
ASCSIM_C_REG(copy, (vector_bool & dst, vector_bool src, vector_bool mask), R::Move(dst, src, mask))
ASCSIM_C_REG(copy, (vector_bool & dst, vector_bool src), dst = src)
ASCSIM_C_REG(copy, (vector_bool & dst, ASCSIM_V src, int16_t part),
             dst.value = mask_from_bits(api, src.value, sizeof(T), part * 32 / sizeof(T)))
ASCSIM_C_REG(clear_ar_spr, (), AscendC::ClearSpr<AscendC::SpecialPurposeReg::AR>())

ASCSIM_FN int64_t asc_get_squeeze_status() { return AscendC::GetSpr<AscendC::SpecialPurposeReg::AR>(); }
ASCSIM_FN vector_bool asc_get_mask_spr_b16() { return AscendC::Reg::MoveMask<uint16_t>(); }
ASCSIM_FN vector_bool asc_get_mask_spr_b32() { return AscendC::Reg::MoveMask<uint32_t>(); }

// An address register's first stride is that of the innermost loop.
#define ASCSIM_C_ADDRESS(name, bits)                                                                             \
    ASCSIM_FN addr_reg name(uint32_t a) { return ascsim_reg::loop_offset(#name, (bits) / 8, a); }                \
    ASCSIM_FN addr_reg name(uint32_t a, uint32_t b) { return ascsim_reg::loop_offset(#name, (bits) / 8, b, a); } \
    ASCSIM_FN addr_reg name(uint32_t a, uint32_t b, uint32_t c) {                                                \
        return ascsim_reg::loop_offset(#name, (bits) / 8, c, b, a);                                              \
    }                                                                                                            \
    ASCSIM_FN addr_reg name(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {                                    \
        return ascsim_reg::loop_offset(#name, (bits) / 8, d, c, b, a);                                           \
    }
#define ASCSIM_C_BY_WIDTH(bits)                                                                                 \
    ASCSIM_FN vector_bool asc_update_mask_b##bits(uint32_t& count) {                                            \
        return ascsim_reg::take_lanes("asc_update_mask", (bits) / 8, count);                                    \
    }                                                                                                           \
    ASCSIM_C_ADDRESS(asc_update_addr_reg_b##bits, bits)                                                         \
    ASCSIM_C_ADDRESS(asc_create_iter_reg_b##bits, bits)                                                         \
    ASCSIM_C_REG(intlv_b##bits, (vector_bool & dst0, vector_bool & dst1, vector_bool src0, vector_bool src1),   \
                 R::Interleave<uint##bits##_t>(dst0, dst1, src0, src1))                                         \
    ASCSIM_C_REG(deintlv_b##bits, (vector_bool & dst0, vector_bool & dst1, vector_bool src0, vector_bool src1), \
                 R::DeInterleave<uint##bits##_t>(dst0, dst1, src0, src1))
ASCSIM_C_BY_WIDTH(8)
ASCSIM_C_BY_WIDTH(16)
ASCSIM_C_BY_WIDTH(32)

#undef ASCSIM_C_ONE_SOURCE
#undef ASCSIM_C_TWO_SOURCES
#undef ASCSIM_C_AND_SCALAR
#undef ASCSIM_C_BY_LAYOUT
#undef ASCSIM_C_CARRY
#undef ASCSIM_C_RELATION
#undef ASCSIM_C_PACK
#undef ASCSIM_C_ON_MASKS
#undef ASCSIM_C_ADDRESS
#undef ASCSIM_C_BY_WIDTH
