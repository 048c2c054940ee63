// The device compiler's built-in copies and plain arithmetic, which take pointers. Each is its documented twin on
// tensors that span all of UB; the arithmetic takes its lanes from the mask register.
#pragma once

#include "ascsim/core/pointer_calls.h"

/// A pointer to this offset in UB.
ASCSIM_FN uint64_t get_imm(uint64_t offset) {
    const ascsim_abi::Tensor start = ascsim_api::ub_from(0);
    return reinterpret_cast<uint64_t>(ascsim_pointer(&start)) + offset;
}

#define ASCSIM_RAW_COPY(name, Twin, to, from)                                                                          \
    ASCSIM_FN void name(to void* dst, from const void* src, uint8_t /*sid*/, uint16_t bursts, uint16_t blocks,         \
                        uint16_t srcGap, uint16_t dstGap) {                                                            \
        AscendC::Twin(static_cast<uint8_t*>(dst), static_cast<const uint8_t*>(src), {bursts, blocks, srcGap, dstGap}); \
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

#define ASCSIM_RAW_UNARY(name, Twin)                                                                               \
    template <typename T>                                                                                          \
    ASCSIM_FN void name(__ubuf__ T* dst, __ubuf__ const T* src, uint8_t repeats, uint16_t dstBlk, uint16_t srcBlk, \
                        uint8_t dstRep, uint8_t srcRep) {                                                          \
        AscendC::Twin<T, false>(ascsim_api::local_at(dst), ascsim_api::local_at(src), AscendC::MASK_PLACEHOLDER,   \
                                repeats, {dstBlk, srcBlk, dstRep, srcRep});                                        \
    }
ASCSIM_RAW_UNARY(vabs, Abs)
ASCSIM_RAW_UNARY(vexp, Exp)
ASCSIM_RAW_UNARY(vln, Ln)
ASCSIM_RAW_UNARY(vnot, Not)
ASCSIM_RAW_UNARY(vrec, Reciprocal)
ASCSIM_RAW_UNARY(vrelu, Relu)
ASCSIM_RAW_UNARY(vrsqrt, Rsqrt)
ASCSIM_RAW_UNARY(vsqrt, Sqrt)

#define ASCSIM_RAW_WITH_SCALAR(name, Twin)                                                                 \
    template <typename T>                                                                                  \
    ASCSIM_FN void name(__ubuf__ T* dst, __ubuf__ const T* src, AscendC::PrimT<T> scalar, uint8_t repeats, \
                        uint16_t dstBlk, uint16_t srcBlk, uint8_t dstRep, uint8_t srcRep) {                \
        AscendC::Twin<T, false>(ascsim_api::local_at(dst), ascsim_api::local_at(src), scalar,              \
                                AscendC::MASK_PLACEHOLDER, repeats, {dstBlk, srcBlk, dstRep, srcRep});     \
    }
ASCSIM_RAW_WITH_SCALAR(vadds, Adds)
ASCSIM_RAW_WITH_SCALAR(vmaxs, Maxs)
ASCSIM_RAW_WITH_SCALAR(vmins, Mins)
ASCSIM_RAW_WITH_SCALAR(vmuls, Muls)

#define ASCSIM_RAW_BINARY(name, Twin)                                                                              \
    template <typename T>                                                                                          \
    ASCSIM_FN void name(__ubuf__ T* dst, __ubuf__ const T* src0, __ubuf__ const T* src1, uint8_t repeats,          \
                        uint8_t dstBlk, uint8_t src0Blk, uint8_t src1Blk, uint8_t dstRep, uint8_t src0Rep,         \
                        uint8_t src1Rep) {                                                                         \
        AscendC::Twin<T, false>(ascsim_api::local_at(dst), ascsim_api::local_at(src0), ascsim_api::local_at(src1), \
                                AscendC::MASK_PLACEHOLDER, repeats,                                                \
                                {dstBlk, src0Blk, src1Blk, dstRep, src0Rep, src1Rep});                             \
    }
ASCSIM_RAW_BINARY(vadd, Add)
ASCSIM_RAW_BINARY(vand, And)
ASCSIM_RAW_BINARY(vdiv, Div)
ASCSIM_RAW_BINARY(vmax, Max)
ASCSIM_RAW_BINARY(vmin, Min)
ASCSIM_RAW_BINARY(vmul, Mul)
ASCSIM_RAW_BINARY(vor, Or)
ASCSIM_RAW_BINARY(vsub, Sub)

template <typename T>
ASCSIM_FN void vector_dup(__ubuf__ T* dst, AscendC::PrimT<T> scalar, uint8_t repeats, uint16_t dstBlk,
                          uint16_t /*srcBlk*/, uint8_t dstRep, uint8_t /*srcRep*/) {
    AscendC::Duplicate<T, false>(ascsim_api::local_at(dst), scalar, AscendC::MASK_PLACEHOLDER, repeats, dstBlk, dstRep);
}

#undef ASCSIM_RAW_COPY
#undef ASCSIM_RAW_PADDED_COPIES
#undef ASCSIM_RAW_UNARY
#undef ASCSIM_RAW_WITH_SCALAR
#undef ASCSIM_RAW_BINARY
