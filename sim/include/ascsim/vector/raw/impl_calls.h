// The vendor's layer between the vector calls and the built-ins. It is undocumented, but production kernels call it.
// AddImpl is Add on pointers, and AddIntrinsicsImpl is the same with the lanes of the mask register.
#pragma once

#include "ascsim/copy/pointer_calls.h"

/// `given` are the parameters before the count or mask, and `passed` what they become in the documented call.
#define ASCSIM_IMPL(Name, Params, given, passed)                                                              \
    ASCSIM_FORM(Name##Impl, (typename T, bool isSetMask = true), (ASCSIM_UNPACK given, const int32_t& count), \
                if (isSetMask) return Name<T>(ASCSIM_UNPACK passed, count);                                   \
                Name<T, false>(ASCSIM_UNPACK passed, MASK_PLACEHOLDER, 1, Params()))                          \
    ASCSIM_MASKED(Name##Impl, uint64_t, const uint64_t, (typename T, bool isSetMask = true), given,           \
                  (uint8_t repeatTime, const Params& repeatParams),                                           \
                  Name<T, isSetMask>(ASCSIM_UNPACK passed, plain_mask(mask), repeatTime, repeatParams))       \
    ASCSIM_FORM(Name##IntrinsicsImpl, (typename T),                                                           \
                (ASCSIM_UNPACK given, uint8_t repeatTime, const Params& repeatParams),                        \
                Name<T, false>(ASCSIM_UNPACK passed, MASK_PLACEHOLDER, repeatTime, repeatParams))
#define ASCSIM_UNARY_IMPL(Name) \
    ASCSIM_IMPL(Name, UnaryRepeatParams, (__ubuf__ T * dst, __ubuf__ T * src), (local_at(dst), local_at(src)))
#define ASCSIM_SCALAR_IMPL(Name)                                                                \
    ASCSIM_IMPL(Name, UnaryRepeatParams, (__ubuf__ T * dst, __ubuf__ T * src, const T& scalar), \
                (local_at(dst), local_at(src), scalar))
#define ASCSIM_BINARY_IMPL(Name)                                                                    \
    ASCSIM_IMPL(Name, BinaryRepeatParams, (__ubuf__ T * dst, __ubuf__ T * src0, __ubuf__ T * src1), \
                (local_at(dst), local_at(src0), local_at(src1)))

#define ASCSIM_STRIDES int32_t dstRepStride, int32_t srcBlkStride, int32_t srcRepStride
#define ASCSIM_REDUCTION_IMPL(Name)                                                                                   \
    ASCSIM_MASKED(                                                                                                    \
        Name##Impl, int32_t, const uint64_t, (typename T, bool isSetMask = true),                                     \
        (__ubuf__ T * dst, __ubuf__ T * src, int32_t repeatTime), (ASCSIM_STRIDES),                                   \
        Name<T, isSetMask>(local_at(dst), local_at(src), repeatTime, mask, dstRepStride, srcBlkStride, srcRepStride)) \
    ASCSIM_FORM(Name##IntrinsicsImpl, (typename T),                                                                   \
                (__ubuf__ T * dst, __ubuf__ T * src, int32_t repeatTime, ASCSIM_STRIDES),                             \
                Name##Impl<T, false>(dst, src, repeatTime, 0, dstRepStride, srcBlkStride, srcRepStride))

namespace ascsim_api {

/// Most documented calls take an array that is not const, and do not change it.
ASCSIM_FN uint64_t plain_mask(uint64_t lanes) { return lanes; }
ASCSIM_FN uint64_t* plain_mask(const uint64_t* bits) { return const_cast<uint64_t*>(bits); }

}  // namespace ascsim_api

namespace AscendC {

ASCSIM_UNARY_IMPL(Abs)
ASCSIM_UNARY_IMPL(Exp)
ASCSIM_UNARY_IMPL(Ln)
ASCSIM_UNARY_IMPL(Not)
ASCSIM_UNARY_IMPL(Reciprocal)
ASCSIM_UNARY_IMPL(Relu)
ASCSIM_UNARY_IMPL(Rsqrt)
ASCSIM_UNARY_IMPL(Sqrt)

ASCSIM_SCALAR_IMPL(Adds)
ASCSIM_SCALAR_IMPL(LeakyRelu)
ASCSIM_SCALAR_IMPL(Maxs)
ASCSIM_SCALAR_IMPL(Mins)
ASCSIM_SCALAR_IMPL(Muls)
ASCSIM_SCALAR_IMPL(ShiftLeft)
ASCSIM_SCALAR_IMPL(ShiftRight)

ASCSIM_BINARY_IMPL(Add)
ASCSIM_BINARY_IMPL(AddRelu)
ASCSIM_BINARY_IMPL(And)
ASCSIM_BINARY_IMPL(Div)
ASCSIM_BINARY_IMPL(FusedMulAdd)
ASCSIM_BINARY_IMPL(FusedMulAddRelu)
ASCSIM_BINARY_IMPL(Max)
ASCSIM_BINARY_IMPL(Min)
ASCSIM_BINARY_IMPL(Mul)
ASCSIM_BINARY_IMPL(Or)
ASCSIM_BINARY_IMPL(Sub)
ASCSIM_BINARY_IMPL(SubRelu)

ASCSIM_REDUCTION_IMPL(BlockReduceMax)
ASCSIM_REDUCTION_IMPL(BlockReduceMin)
ASCSIM_REDUCTION_IMPL(BlockReduceSum)
ASCSIM_REDUCTION_IMPL(PairReduceSum)

ASCSIM_FORM(CastImpl, (typename T, typename U),
            (__ubuf__ T * dst, __ubuf__ U* src, const RoundMode& mode, uint32_t count),
            Cast(local_at(dst), local_at(src), mode, count))
ASCSIM_MASKED(CastImpl, uint64_t, const uint64_t, (typename T, typename U, bool isSetMask = true),
              (__ubuf__ T * dst, __ubuf__ U* src, const RoundMode& mode),
              (uint8_t repeatTime, const UnaryRepeatParams& repeatParams),
              Cast<T, U, isSetMask>(local_at(dst), local_at(src), mode, mask, repeatTime, repeatParams))
ASCSIM_FORM(CastIntrinsicsImpl, (typename T, typename U),
            (__ubuf__ T * dst, __ubuf__ U* src, const RoundMode& mode, uint8_t repeatTime,
             const UnaryRepeatParams& repeatParams),
            CastImpl<T, U, false>(dst, src, mode, MASK_PLACEHOLDER, repeatTime, repeatParams))

ASCSIM_FORM(DuplicateImpl, (typename T), (__ubuf__ T * dst, const T& scalar, const int32_t& count),
            Duplicate(local_at(dst), scalar, count))
ASCSIM_MASKED(DuplicateImpl, uint64_t, uint64_t, (typename T, bool isSetMask = true),
              (__ubuf__ T * dst, const T& scalar),
              (uint8_t repeatTime, uint16_t dstBlockStride, uint8_t dstRepeatStride),
              Duplicate<T, isSetMask>(local_at(dst), scalar, mask, repeatTime, dstBlockStride, dstRepeatStride))
ASCSIM_FORM(DuplicateIntrinsicsImpl, (typename T),
            (__ubuf__ T * dst, T scalar, uint8_t repeatTime, uint16_t dstBlockStride, uint8_t dstRepeatStride),
            DuplicateImpl<T, false>(dst, scalar, MASK_PLACEHOLDER, repeatTime, dstBlockStride, dstRepeatStride))

ASCSIM_FORM(BrcbImpl, (typename T),
            (__ubuf__ T * dst, __ubuf__ T* src, uint8_t repeatTime, const BrcbRepeatParams& repeatParams),
            Brcb(local_at(dst), local_at(src), repeatTime, repeatParams))
ASCSIM_FORM(TransposeImpl, (typename T), (__ubuf__ T * dst, __ubuf__ T* src), Transpose(local_at(dst), local_at(src)))

template <typename T>
ASCSIM_FN void TransDataTo5HDImpl(T* const* dstList, T* const* srcList, const TransDataTo5HDParams& params) {
    uint64_t pointers[2][NCHW_CONV_ADDR_LIST_SIZE];
    for (int i = 0; i < NCHW_CONV_ADDR_LIST_SIZE; ++i) {
        pointers[0][i] = reinterpret_cast<uint64_t>(dstList[i]);
        pointers[1][i] = reinterpret_cast<uint64_t>(srcList[i]);
    }
    TransDataTo5HD<T>(pointers[0], pointers[1], params);
}

ASCSIM_FORM(SetVectorMaskImpl, (typename T, MaskMode mode = MaskMode::NORMAL), (uint64_t maskHigh, uint64_t maskLow),
            SetVectorMask<T, mode>(maskHigh, maskLow))
ASCSIM_FORM(SetVectorMaskImpl, (typename T, MaskMode mode = MaskMode::NORMAL), (int32_t len),
            SetVectorMask<T, mode>(len))
ASCSIM_FN void ResetMaskImpl() { ResetMask(); }
ASCSIM_FN void SetMaskCountImpl() { SetMaskCount(); }
ASCSIM_FN void SetMaskNormImpl() { SetMaskNorm(); }

}  // namespace AscendC

#undef ASCSIM_IMPL
#undef ASCSIM_UNARY_IMPL
#undef ASCSIM_SCALAR_IMPL
#undef ASCSIM_BINARY_IMPL
#undef ASCSIM_STRIDES
#undef ASCSIM_REDUCTION_IMPL
