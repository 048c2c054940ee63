// The C API's conversions. A name gives the two types and the rounding, as in asc_float2int32_rn.
#pragma once

#include "ascsim/c_api/forms.h"

#define ASCSIM_C_CONVERSION(name, builtin)                                                                     \
    ASCSIM_C_FORMS(name, (typename T, typename U), (__ubuf__ T * dst, __ubuf__ U * src), (ASCSIM_UNARY_STEPS), \
                   (dst, src), (1, 1, 1, kDenseStride<T, U>, kDenseStride<U, T>),                              \
                   vconv_##builtin(dst, src, ASCSIM_C_UNARY_STEPS))
#define ASCSIM_C_ROUNDING(name, types)        \
    ASCSIM_C_CONVERSION(name##_rn, types##r)  \
    ASCSIM_C_CONVERSION(name##_rd, types##f)  \
    ASCSIM_C_CONVERSION(name##_ru, types##c)  \
    ASCSIM_C_CONVERSION(name##_rna, types##a) \
    ASCSIM_C_CONVERSION(name##_rz, types##z)
#define ASCSIM_C_EITHER(name, types) ASCSIM_C_CONVERSION(name, types) ASCSIM_C_ROUNDING(name, types)

ASCSIM_C_CONVERSION(bfloat162float, bf162f32)
ASCSIM_C_ROUNDING(bfloat162int32, bf162s32)
ASCSIM_C_CONVERSION(half2float, f162f32)
ASCSIM_C_EITHER(half2int4, f162s4)
ASCSIM_C_EITHER(half2int8, f162s8)
ASCSIM_C_EITHER(half2uint8, f162u8)
ASCSIM_C_ROUNDING(half2int16, f162s16)
ASCSIM_C_ROUNDING(half2int32, f162s32)
ASCSIM_C_ROUNDING(float2bfloat16, f322bf16)
ASCSIM_C_EITHER(float2half, f322f16)
ASCSIM_C_CONVERSION(float2half_ro, f322f16o)
ASCSIM_C_ROUNDING(float2float, f322f32)
ASCSIM_C_ROUNDING(float2int16, f322s16)
ASCSIM_C_ROUNDING(float2int32, f322s32)
ASCSIM_C_ROUNDING(float2int64, f322s64)
ASCSIM_C_CONVERSION(int42half, s42f16)
ASCSIM_C_CONVERSION(int82half, s82f16)
ASCSIM_C_CONVERSION(uint82half, u82f16)
ASCSIM_C_EITHER(int162half, s162f16)
ASCSIM_C_CONVERSION(int162float, s162f32)
ASCSIM_C_CONVERSION(deq_int322half, deq)
ASCSIM_C_EITHER(int322float, s322f32)
ASCSIM_C_CONVERSION(int322int16, s322s16)
ASCSIM_C_CONVERSION(int322int64, s322s64)
ASCSIM_C_ROUNDING(int642float, s642f32)
ASCSIM_C_CONVERSION(int642int32, s642s32)

/// The bytes fill half of each block, so the destination steps as the source does.
#define ASCSIM_C_DEQUANT(name, builtin)                                                                              \
    ASCSIM_C_FORMS(name, (typename T), (__ubuf__ T * dst, __ubuf__ int16_t * src), (ASCSIM_UNARY_STEPS), (dst, src), \
                   (1, 1, 1, 8, 8), builtin(dst, src, ASCSIM_C_UNARY_STEPS))
ASCSIM_C_DEQUANT(deq_int162b8_h, vconv_deqs162b8h)
ASCSIM_C_DEQUANT(deq_int162b8_l, vconv_deqs162b8l)
ASCSIM_C_DEQUANT(vdeq_int162b8_h, vconv_vdeqs162b8h)
ASCSIM_C_DEQUANT(vdeq_int162b8_l, vconv_vdeqs162b8l)

ASCSIM_FN void asc_set_deq_scale(half scale) { AscendC::SetDeqScale(scale); }
ASCSIM_FN void asc_set_deq_scale(float scale, int16_t offset, bool isSigned) {
    AscendC::SetDeqScale(scale, offset, isSigned);
}
ASCSIM_FN void asc_set_deq_scale(__ubuf__ uint64_t* table, float scales[], int16_t offsets[], bool areSigned[]) {
    AscendC::SetDeqScale(ascsim_api::local_at(table), {scales, offsets, areSigned});
}

// Of a scalar.
ASCSIM_FN int32_t asc_float2int32_rn(float value) { return conv_f322s32r(value); }
ASCSIM_FN int32_t asc_float2int32_rd(float value) { return conv_f322s32f(value); }
ASCSIM_FN int32_t asc_float2int32_ru(float value) { return conv_f322s32c(value); }
ASCSIM_FN int32_t asc_float2int32_rna(float value) { return conv_f322s32a(value); }

#undef ASCSIM_C_CONVERSION
#undef ASCSIM_C_ROUNDING
#undef ASCSIM_C_EITHER
#undef ASCSIM_C_DEQUANT
