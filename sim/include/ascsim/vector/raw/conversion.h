// The vconv built-ins. A name gives the two types and the rounding: vconv_f322s32r is Cast from float to int32_t with
// CAST_RINT.
#pragma once

#include "ascsim/vector/raw/issue.h"

namespace ascsim_api {

ASCSIM_FN void convert(const char* name, AscendC::RoundMode mode, const AtPointer& dst, const AtPointer& src,
                       int64_t repeats) {
    const LaneSpan span = by_register(repeats);
    const bool scales = dst.rest.dtype == DType::Half && src.rest.dtype == DType::Int32;
    issue_vector(name, with<Opcode::Cast>({static_cast<ascsim::CastParameters::Mode>(mode)}), span, {dst, src},
                 scales ? half_scale_for(name, span) : 0);
}

/// The built-ins take packed pairs of int4b_t through any pointer.
template <typename T>
using Pointee = std::conditional_t<kBits<T> == 4, void, T>;

}  // namespace ascsim_api

#define ASCSIM_CONVERSION(name, From, To, mode)                                                               \
    ASCSIM_FN void name(__ubuf__ ascsim_api::Pointee<To>* dst, __ubuf__ const ascsim_api::Pointee<From>* src, \
                        ASCSIM_UNARY_STEPS) {                                                                 \
        ascsim_api::convert(#name, AscendC::RoundMode::mode, {static_cast<To*>(dst), dstBlk, dstRep},         \
                            {static_cast<const From*>(src), srcBlk, srcRep}, repeats);                        \
    }
#define ASCSIM_PLAIN(types, From, To) ASCSIM_CONVERSION(vconv_##types, From, To, CAST_NONE)
#define ASCSIM_ROUNDING(types, From, To)                      \
    ASCSIM_CONVERSION(vconv_##types##r, From, To, CAST_RINT)  \
    ASCSIM_CONVERSION(vconv_##types##f, From, To, CAST_FLOOR) \
    ASCSIM_CONVERSION(vconv_##types##c, From, To, CAST_CEIL)  \
    ASCSIM_CONVERSION(vconv_##types##a, From, To, CAST_ROUND) \
    ASCSIM_CONVERSION(vconv_##types##z, From, To, CAST_TRUNC)
#define ASCSIM_EITHER(types, From, To) ASCSIM_PLAIN(types, From, To) ASCSIM_ROUNDING(types, From, To)

ASCSIM_PLAIN(bf162f32, bfloat16_t, float)
ASCSIM_ROUNDING(bf162s32, bfloat16_t, int32_t)
ASCSIM_PLAIN(f162f32, half, float)
ASCSIM_EITHER(f162s4, half, int4b_t)
ASCSIM_EITHER(f162s8, half, int8_t)
ASCSIM_EITHER(f162u8, half, uint8_t)
ASCSIM_ROUNDING(f162s16, half, int16_t)
ASCSIM_ROUNDING(f162s32, half, int32_t)
ASCSIM_ROUNDING(f322bf16, float, bfloat16_t)
ASCSIM_EITHER(f322f16, float, half)
ASCSIM_CONVERSION(vconv_f322f16o, float, half, CAST_ODD)
ASCSIM_ROUNDING(f322f32, float, float)
ASCSIM_ROUNDING(f322s16, float, int16_t)
ASCSIM_ROUNDING(f322s32, float, int32_t)
ASCSIM_ROUNDING(f322s64, float, int64_t)
ASCSIM_PLAIN(s42f16, int4b_t, half)
ASCSIM_PLAIN(s82f16, int8_t, half)
ASCSIM_PLAIN(u82f16, uint8_t, half)
ASCSIM_EITHER(s162f16, int16_t, half)
ASCSIM_PLAIN(s162f32, int16_t, float)
ASCSIM_PLAIN(deq, int32_t, half)
ASCSIM_EITHER(s322f32, int32_t, float)
ASCSIM_PLAIN(s322s16, int32_t, int16_t)
ASCSIM_PLAIN(s322s64, int32_t, int64_t)
ASCSIM_ROUNDING(s642f32, int64_t, float)
ASCSIM_PLAIN(s642s32, int64_t, int32_t)

#define ASCSIM_RAW_DEQUANT(name, per_lane, upper_half)                                                   \
    ASCSIM_FORM(name, (typename T), (__ubuf__ T * dst, __ubuf__ const int16_t* src, ASCSIM_UNARY_STEPS), \
                issue_dequant(#name, by_register(repeats), {ASCSIM_RAW_DST, ASCSIM_RAW_SRC}, per_lane, upper_half))
ASCSIM_RAW_DEQUANT(vconv_deqs162b8l, false, false)
ASCSIM_RAW_DEQUANT(vconv_deqs162b8h, false, true)
ASCSIM_RAW_DEQUANT(vconv_vdeqs162b8l, true, false)
ASCSIM_RAW_DEQUANT(vconv_vdeqs162b8h, true, true)

#undef ASCSIM_CONVERSION
#undef ASCSIM_PLAIN
#undef ASCSIM_ROUNDING
#undef ASCSIM_EITHER
#undef ASCSIM_RAW_DEQUANT
