// The forms that a call of the C API has. Each is a built-in with its own name.
#pragma once

#include "ascsim/api.h"

constexpr uint16_t ASC_C_API_ONE_DATABLOCK_SIZE = 32;
constexpr uint8_t ASC_C_API_MRGSORT_ELEMENT_LEN = 4, ASC_VDEQ_SIZE = 16;

#define ASC_IS_AIV ASCEND_IS_AIV
#define ASC_IS_AIC ASCEND_IS_AIC
#define ASC_IS_NOT_AIV ASCEND_IS_NOT_AIV
#define ASC_IS_NOT_AIC ASCEND_IS_NOT_AIC

/// A call and its variant NAME_sync, which then waits for every pipe. `heading` is a template's parameters.
#define ASCSIM_C_CALL(name, heading, parameters, ...)         \
    ASCSIM_FORM(asc_##name, heading, parameters, __VA_ARGS__) \
    ASCSIM_FORM(asc_##name##_sync, heading, parameters, __VA_ARGS__; pipe_barrier(PIPE_ALL))

/// A form with the built-in's `steps`, which are `passed` on, and a count form, which passes `dense` instead. That one
/// leaves its count in the mask register.
#define ASCSIM_C_FORMS(name, heading, given, steps, passed, dense, ...)                                              \
    ASCSIM_FORM(asc_##name, heading, (ASCSIM_UNPACK given, ASCSIM_UNPACK steps), __VA_ARGS__)                        \
    ASCSIM_C_CALL(name, heading, (ASCSIM_UNPACK given, uint32_t count), set_mask_count(); set_vector_mask(0, count); \
                  asc_##name(ASCSIM_UNPACK passed, ASCSIM_UNPACK dense); set_mask_norm())

#define ASCSIM_C_UNARY_STEPS repeats, dstBlk, srcBlk, dstRep, srcRep
#define ASCSIM_C_BINARY_STEPS repeats, dstBlk, src0Blk, src1Blk, dstRep, src0Rep, src1Rep

namespace ascsim_api {

/// The repeat stride of an operand of T without gaps, in a call whose other operand is of U.
template <typename T, typename U>
constexpr uint8_t kDenseStride = kBits<T> < kBits<U> ? 8 * kBits<T> / kBits<U> : 8;

}  // namespace ascsim_api
