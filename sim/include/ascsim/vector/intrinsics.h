// The device compiler's built-in copies, which take pointers. Each is the documented call on tensors that span all of
// UB.
#pragma once

#include "ascsim/copy/pointer_calls.h"

/// A pointer to this offset in UB.
ASCSIM_FN uint64_t get_imm(uint64_t offset) {
    const ascsim_abi::Tensor start = ascsim_api::ub_from(0);
    return reinterpret_cast<uint64_t>(ascsim_pointer(&start)) + offset;
}

#define ASCSIM_RAW_COPY(name, Call, to, from)                                                                          \
    ASCSIM_FN void name(to void* dst, from const void* src, uint8_t /*sid*/, uint16_t bursts, uint16_t blocks,         \
                        uint16_t srcGap, uint16_t dstGap) {                                                            \
        AscendC::Call(static_cast<uint8_t*>(dst), static_cast<const uint8_t*>(src), {bursts, blocks, srcGap, dstGap}); \
    }
ASCSIM_RAW_COPY(copy_gm_to_ubuf, DataCopyGM2UBImpl, __ubuf__, __gm__)
ASCSIM_RAW_COPY(copy_ubuf_to_gm, DataCopyUB2GMImpl, __gm__, __ubuf__)
ASCSIM_RAW_COPY(copy_ubuf_to_ubuf, DataCopyUB2UBImpl, __ubuf__, __ubuf__)

#define ASCSIM_RAW_PADDED_COPIES(bits)                                                                                 \
    ASCSIM_FN void copy_gm_to_ubuf_align_b##bits(__ubuf__ void* dst, __gm__ const void* src, uint8_t /*sid*/,          \
                                                 uint16_t bursts, uint32_t bytes, uint8_t left, uint8_t right,         \
                                                 uint32_t srcGap, uint32_t dstGap) {                                   \
        AscendC::DataCopyPadGm2UBImpl(static_cast<uint##bits##_t*>(dst), static_cast<const uint##bits##_t*>(src),      \
                                      {bursts, bytes, srcGap, dstGap, 0}, {false, left, right, 0});                    \
    }                                                                                                                  \
    ASCSIM_FN void copy_ubuf_to_gm_align_b##bits(__gm__ void* dst, __ubuf__ const void* src, uint8_t /*sid*/,          \
                                                 uint16_t bursts, uint32_t bytes, uint8_t /*left*/, uint8_t /*right*/, \
                                                 uint32_t srcGap, uint32_t dstGap) {                                   \
        AscendC::DataCopyPadUB2GMImpl(static_cast<uint##bits##_t*>(dst), static_cast<const uint##bits##_t*>(src),      \
                                      {bursts, bytes, srcGap, dstGap, 0});                                             \
    }
ASCSIM_RAW_PADDED_COPIES(8)
ASCSIM_RAW_PADDED_COPIES(16)
ASCSIM_RAW_PADDED_COPIES(32)

#undef ASCSIM_RAW_COPY
#undef ASCSIM_RAW_PADDED_COPIES
