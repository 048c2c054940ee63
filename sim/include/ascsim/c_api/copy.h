// The C API's copies between GM and UB, and their atomic modes.
#pragma once

#include "ascsim/c_api/forms.h"

/// The short form takes bytes, and drops what does not fill a block.
#define ASCSIM_C_COPY(name, builtin, to, from)                                                                 \
    ASCSIM_FN void asc_##name(to void* dst, from void* src, uint16_t bursts, uint16_t blocks, uint16_t srcGap, \
                              uint16_t dstGap) {                                                               \
        builtin(dst, src, 0, bursts, blocks, srcGap, dstGap);                                                  \
    }                                                                                                          \
    ASCSIM_C_CALL(name, (typename = void), (to void* dst, from void* src, uint32_t bytes),                     \
                  asc_##name(dst, src, 1, bytes / ASC_C_API_ONE_DATABLOCK_SIZE, 0, 0))
ASCSIM_C_COPY(copy_gm2ub, copy_gm_to_ubuf, __ubuf__, __gm__)
ASCSIM_C_COPY(copy_ub2gm, copy_ubuf_to_gm, __gm__, __ubuf__)
ASCSIM_C_COPY(copy_ub2ub, copy_ubuf_to_ubuf, __ubuf__, __ubuf__)

#define ASCSIM_C_PADDED_COPY(name, builtin, to, from)                                                                \
    ASCSIM_FORM(                                                                                                     \
        asc_##name, (typename T),                                                                                    \
        (to T * dst, from T * src, uint16_t bursts, uint32_t bytes, uint8_t left, uint8_t right, uint32_t srcGap,    \
         uint32_t dstGap),                                                                                           \
        ASCSIM_REFUSE_TYPES_IF(sizeof(T) > 4);                                                                       \
        if constexpr (sizeof(T) == 1) return builtin##_b8(dst, src, 0, bursts, bytes, left, right, srcGap, dstGap);  \
        if constexpr (sizeof(T) == 2) return builtin##_b16(dst, src, 0, bursts, bytes, left, right, srcGap, dstGap); \
        builtin##_b32(dst, src, 0, bursts, bytes, left, right, srcGap, dstGap))                                      \
    ASCSIM_C_CALL(name, (typename T), (to T * dst, from T * src, uint32_t bytes),                                    \
                  asc_##name(dst, src, 1, bytes, 0, 0, 0, 0))
ASCSIM_C_PADDED_COPY(copy_gm2ub_align, copy_gm_to_ubuf_align, __ubuf__, __gm__)
ASCSIM_C_PADDED_COPY(copy_ub2gm_align, copy_ubuf_to_gm_align, __gm__, __ubuf__)

ASCSIM_FORM(asc_set_copy_pad_val, (typename T), (T value), set_mov_pad_val(bits_of(value)))

#define ASCSIM_C_ATOMIC(mode, name, type)             \
    ASCSIM_FN void asc_set_atomic_##mode##_##name() { \
        set_atomic_##mode();                          \
        set_atomic_##type();                          \
    }
#define ASCSIM_C_ATOMICS(name, type) \
    ASCSIM_C_ATOMIC(add, name, type) ASCSIM_C_ATOMIC(max, name, type) ASCSIM_C_ATOMIC(min, name, type)
ASCSIM_C_ATOMICS(bfloat, bf16)
ASCSIM_C_ATOMICS(float, f32)
ASCSIM_C_ATOMICS(float16, f16)
ASCSIM_C_ATOMICS(int, s32)
ASCSIM_C_ATOMICS(int16, s16)
ASCSIM_C_ATOMICS(int8, s8)
ASCSIM_FN void asc_set_atomic_none() { set_atomic_none(); }

#undef ASCSIM_C_COPY
#undef ASCSIM_C_PADDED_COPY
#undef ASCSIM_C_ATOMIC
#undef ASCSIM_C_ATOMICS
