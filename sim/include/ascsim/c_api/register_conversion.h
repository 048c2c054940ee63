// The C API's conversions of registers. A name has the two types, then the rounding, saturation and the narrow slot.
#pragma once

#include "ascsim/c_api/register_arithmetic.h"

#define ASCSIM_C_CAST(name, From, To, rounding, saturation, layout)                                                 \
    ASCSIM_FN void asc_##name(vector_##To& dst, vector_##From src, vector_bool mask) {                              \
        using namespace ascsim_reg;                                                                                 \
        cast<MaskMergeMode::ZEROING>("asc_" #name,                                                                  \
                                     cast_call(kTypeOf<vector_##To>, kTypeOf<vector_##From>,                        \
                                               {AscendC::Reg::RegLayout::layout, AscendC::Reg::SatMode::saturation, \
                                                MaskMergeMode::ZEROING, AscendC::RoundMode::rounding}),             \
                                     dst, src, mask);                                                               \
    }

#define ASCSIM_C_SLOTS1(name, ...) ASCSIM_C_CAST(name, __VA_ARGS__, ZERO)
#define ASCSIM_C_SLOTS2(name, ...) ASCSIM_C_SLOTS1(name, __VA_ARGS__) ASCSIM_C_CAST(name##_v2, __VA_ARGS__, ONE)
#define ASCSIM_C_SLOTS4(name, ...)     \
    ASCSIM_C_SLOTS2(name, __VA_ARGS__) \
    ASCSIM_C_CAST(name##_v3, __VA_ARGS__, TWO) ASCSIM_C_CAST(name##_v4, __VA_ARGS__, THREE)

#define ASCSIM_C_PLAIN(slots, name, ...) ASCSIM_C_SLOTS##slots(name, __VA_ARGS__, NO_SAT)
#define ASCSIM_C_SAT_TOO(slots, name, ...) \
    ASCSIM_C_PLAIN(slots, name, __VA_ARGS__) ASCSIM_C_SLOTS##slots(name##_sat, __VA_ARGS__, SAT)

#define ASCSIM_C_EXACT(saturation, slots, name, ...) ASCSIM_C_##saturation(slots, name, __VA_ARGS__, CAST_NONE)
#define ASCSIM_C_NEAREST(saturation, slots, name, ...) ASCSIM_C_##saturation(slots, name##_rn, __VA_ARGS__, CAST_RINT)
#define ASCSIM_C_HYBRID(saturation, slots, name, ...)                 \
    ASCSIM_C_##saturation(slots, name##_rna, __VA_ARGS__, CAST_ROUND) \
        ASCSIM_C_##saturation(slots, name##_rh, __VA_ARGS__, CAST_HYBRID)
#define ASCSIM_C_ROUNDED(saturation, slots, name, ...)                      \
    ASCSIM_C_NEAREST(saturation, slots, name, __VA_ARGS__)                  \
    ASCSIM_C_##saturation(slots, name##_rna, __VA_ARGS__, CAST_ROUND)       \
        ASCSIM_C_##saturation(slots, name##_rd, __VA_ARGS__, CAST_FLOOR)    \
            ASCSIM_C_##saturation(slots, name##_ru, __VA_ARGS__, CAST_CEIL) \
                ASCSIM_C_##saturation(slots, name##_rz, __VA_ARGS__, CAST_TRUNC)
#define ASCSIM_C_ROUNDED_OR_ODD(saturation, slots, name, ...) \
    ASCSIM_C_ROUNDED(saturation, slots, name, __VA_ARGS__)    \
    ASCSIM_C_##saturation(slots, name##_ro, __VA_ARGS__, CAST_ODD)

ASCSIM_C_ROUNDED(PLAIN, 4, bfloat162e1m2x2, bf16, f4e1m2x2)
ASCSIM_C_ROUNDED(PLAIN, 4, bfloat162e2m1x2, bf16, f4e2m1x2)
ASCSIM_C_EXACT(PLAIN, 2, bfloat162float, bf16, f32)
ASCSIM_C_ROUNDED(SAT_TOO, 1, bfloat162half, bf16, f16)
ASCSIM_C_ROUNDED(SAT_TOO, 2, bfloat162int32, bf16, s32)
ASCSIM_C_EXACT(PLAIN, 4, e1m2x22bfloat16, f4e1m2x2, bf16)
ASCSIM_C_EXACT(PLAIN, 4, e2m1x22bfloat16, f4e2m1x2, bf16)
ASCSIM_C_EXACT(PLAIN, 4, e4m32float, f8e4m3, f32)
ASCSIM_C_EXACT(PLAIN, 4, e5m22float, f8e5m2, f32)
ASCSIM_C_ROUNDED(SAT_TOO, 2, float2bfloat16, f32, bf16)
ASCSIM_C_NEAREST(SAT_TOO, 4, float2e4m3, f32, f8e4m3)
ASCSIM_C_NEAREST(SAT_TOO, 4, float2e5m2, f32, f8e5m2)
ASCSIM_C_ROUNDED_OR_ODD(SAT_TOO, 2, float2half, f32, f16)
ASCSIM_C_HYBRID(SAT_TOO, 4, float2hif8, f32, hif8)
ASCSIM_C_ROUNDED(SAT_TOO, 2, float2int16, f32, s16)
ASCSIM_C_ROUNDED(SAT_TOO, 1, float2int32, f32, s32)
ASCSIM_C_ROUNDED(SAT_TOO, 2, float2int64, f32, s64)
ASCSIM_C_ROUNDED(PLAIN, 1, half2bfloat16, f16, bf16)
ASCSIM_C_EXACT(PLAIN, 2, half2float, f16, f32)
ASCSIM_C_HYBRID(SAT_TOO, 2, half2hif8, f16, hif8)
ASCSIM_C_ROUNDED(SAT_TOO, 1, half2int16, f16, s16)
ASCSIM_C_ROUNDED(PLAIN, 2, half2int32, f16, s32)
ASCSIM_C_ROUNDED(SAT_TOO, 4, half2int4x2, f16, s4x2)
ASCSIM_C_ROUNDED(SAT_TOO, 2, half2int8, f16, s8)
ASCSIM_C_ROUNDED(SAT_TOO, 2, half2uint8, f16, u8)
ASCSIM_C_EXACT(PLAIN, 4, hif82float, hif8, f32)
ASCSIM_C_EXACT(PLAIN, 2, hif82half, hif8, f16)
ASCSIM_C_EXACT(PLAIN, 2, int162float, s16, f32)
ASCSIM_C_ROUNDED(PLAIN, 1, int162half, s16, f16)
ASCSIM_C_EXACT(PLAIN, 2, int162int32, s16, s32)
ASCSIM_C_EXACT(PLAIN, 2, int162uint32, s16, u32)
ASCSIM_C_EXACT(SAT_TOO, 2, int162uint8, s16, u8)
ASCSIM_C_ROUNDED(PLAIN, 1, int322float, s32, f32)
ASCSIM_C_EXACT(SAT_TOO, 2, int322int16, s32, s16)
ASCSIM_C_EXACT(PLAIN, 2, int322int64, s32, s64)
ASCSIM_C_EXACT(SAT_TOO, 2, int322uint16, s32, u16)
ASCSIM_C_EXACT(SAT_TOO, 4, int322uint8, s32, u8)
ASCSIM_C_EXACT(PLAIN, 4, int4x22bfloat16, s4x2, bf16)
ASCSIM_C_EXACT(PLAIN, 4, int4x22half, s4x2, f16)
ASCSIM_C_EXACT(PLAIN, 4, int4x22int16, s4x2, s16)
ASCSIM_C_ROUNDED(PLAIN, 2, int642float, s64, f32)
ASCSIM_C_EXACT(SAT_TOO, 2, int642int32, s64, s32)
ASCSIM_C_EXACT(PLAIN, 2, int82half, s8, f16)
ASCSIM_C_EXACT(PLAIN, 2, int82int16, s8, s16)
ASCSIM_C_EXACT(PLAIN, 4, int82int32, s8, s32)
ASCSIM_C_EXACT(PLAIN, 2, uint162uint32, u16, u32)
ASCSIM_C_EXACT(SAT_TOO, 2, uint162uint8, u16, u8)
ASCSIM_C_EXACT(SAT_TOO, 2, uint322int16, u32, s16)
ASCSIM_C_EXACT(SAT_TOO, 2, uint322uint16, u32, u16)
ASCSIM_C_EXACT(SAT_TOO, 4, uint322uint8, u32, u8)
ASCSIM_C_EXACT(PLAIN, 2, uint82half, u8, f16)
ASCSIM_C_EXACT(PLAIN, 2, uint82uint16, u8, u16)
ASCSIM_C_EXACT(PLAIN, 4, uint82uint32, u8, u32)

#undef ASCSIM_C_CAST
#undef ASCSIM_C_SLOTS1
#undef ASCSIM_C_SLOTS2
#undef ASCSIM_C_SLOTS4
#undef ASCSIM_C_PLAIN
#undef ASCSIM_C_SAT_TOO
#undef ASCSIM_C_EXACT
#undef ASCSIM_C_NEAREST
#undef ASCSIM_C_HYBRID
#undef ASCSIM_C_ROUNDED
#undef ASCSIM_C_ROUNDED_OR_ODD
