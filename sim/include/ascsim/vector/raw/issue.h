// What the device compiler's vector built-ins share: they take pointers into UB, and their lanes from the mask
// register.
#pragma once

#include "ascsim/vector.h"

namespace ascsim_api {

/// An operand on a tensor that spans all of UB. The operand refers to it, so make it within the call that issues it.
struct AtPointer {
    template <typename T>
    ASCSIM_FN AtPointer(const T* pointer, int32_t block_stride = 1, int32_t repeat_stride = 8, DType type = kDType<T>)
        : tensor(ub_at_pointer(reinterpret_cast<uint64_t>(pointer))),
          rest{nullptr, type, block_stride, repeat_stride} {}
    ASCSIM_FN operator Operand() const { return {&tensor, rest.dtype, rest.block_stride, rest.repeat_stride}; }

    Tensor tensor;
    Operand rest;
};

/// For bits and offsets, as untyped_operand.
ASCSIM_FN AtPointer bytes_at(const void* pointer, int32_t repeat_stride = 0) {
    return {static_cast<const uint8_t*>(pointer), 1, repeat_stride};
}

ASCSIM_FN LaneSpan by_register(int64_t repeats) { return by_mask(0, repeats, false); }

/// Some built-ins end with switches for other ways to step through their operands, which the manual does not describe.
ASCSIM_FN void require_plain(const char* name, bool switched) {
    if (switched) ascsim_complain(Complaint::Unsupported, "", "%s with a mode switched on is not supported", name);
}

}  // namespace ascsim_api

// The parameters that follow the pointers, and the operands that they describe.
#define ASCSIM_UNARY_STEPS uint8_t repeats, uint16_t dstBlk, uint16_t srcBlk, uint16_t dstRep, uint16_t srcRep
#define ASCSIM_BINARY_STEPS \
    uint8_t repeats, uint8_t dstBlk, uint8_t src0Blk, uint8_t src1Blk, uint8_t dstRep, uint8_t src0Rep, uint8_t src1Rep
#define ASCSIM_SWITCHES bool firstSwitch = false, bool secondSwitch = false
#define ASCSIM_RAW_DST AtPointer(dst, dstBlk, dstRep)
#define ASCSIM_RAW_SRC AtPointer(src, srcBlk, srcRep)
#define ASCSIM_RAW_SOURCES AtPointer(src0, src0Blk, src0Rep), AtPointer(src1, src1Blk, src1Rep)
