// The Ascend 950's built-in copies between GM and UB. Strides are in bytes, from start to start. Bursts with no gap in
// UB are packed, as in PaddingMode::Compact.
#pragma once

#include "ascsim/copy/pointer_calls.h"

namespace ascsim_api {

/// The modes from 4 on do not allocate in L2.
template <typename T, typename Mode>
ASCSIM_FN AscendC::GlobalTensor<T> global_with(const T* pointer, Mode mode) {
    AscendC::GlobalTensor<T> tensor = global_at(pointer);
    tensor.raw.position = static_cast<uint8_t>(mode) >= 4;
    return tensor;
}

template <typename T, typename Mode>
ASCSIM_FN void load_bursts(const char* api, T* dst, const T* src, uint16_t bursts, uint32_t bytes, uint8_t left,
                           uint8_t right, bool pads_with_constant, Mode cache_mode, uint64_t src_stride,
                           uint32_t dst_stride) {
    const int64_t span = (bytes + (left + right) * sizeof(T) + 31) / 32 * 32;
    const bool compact = bursts > 1 && dst_stride == bytes && left + right == 0;
    const int64_t gap = compact || bursts <= 1 ? 0 : (dst_stride - span) / 32;
    hold(ascsim::rules::kLocalStrideInBlocks, api, compact || bursts <= 1 || dst_stride % 32 == 0);
    copy_padded_in(operand(local_at(dst)), operand(global_with(src, cache_mode)), sizeof(T),
                   {bursts, bytes, static_cast<int64_t>(src_stride) - bytes, gap, 0},
                   {pads_with_constant, left, right, static_cast<uint32_t>(ascsim_get_register(Register::PadValue))},
                   compact);
}

template <typename T, typename Mode>
ASCSIM_FN void store_bursts(const char* api, T* dst, const T* src, uint16_t bursts, uint32_t bytes, Mode cache_mode,
                            uint64_t dst_stride, uint32_t src_stride) {
    const bool compact = bursts > 1 && src_stride == bytes;
    const int64_t gap = compact || bursts <= 1 ? 0 : int64_t{src_stride} / 32 - (bytes + 31) / 32;
    hold(ascsim::rules::kLocalStrideInBlocks, api, compact || bursts <= 1 || src_stride % 32 == 0);
    copy_padded_out(operand(global_with(dst, cache_mode)), operand(local_at(src)), sizeof(T),
                    {bursts, bytes, gap, static_cast<int64_t>(dst_stride) - bytes, 0}, compact);
}

}  // namespace ascsim_api

template <typename T>
ASCSIM_FN void copy_gm_to_ubuf_align_v2(__ubuf__ T* dst, __gm__ const T* src, uint8_t /*sid*/, uint32_t bursts,
                                        uint32_t bytes, uint8_t left, uint8_t right, bool padsWithConstant,
                                        uint8_t cacheMode, uint64_t srcStride, uint32_t dstStride) {
    ascsim_api::load_bursts("copy_gm_to_ubuf_align_v2", dst, src, bursts, bytes, left, right, padsWithConstant,
                            cacheMode, srcStride, dstStride);
}

ASCSIM_FN void copy_ubuf_to_gm_align_v2(__gm__ const void* dst, __ubuf__ const void* src, uint8_t /*sid*/,
                                        uint32_t bursts, uint32_t bytes, uint8_t cacheMode, uint64_t dstStride,
                                        uint32_t srcStride) {
    ascsim_api::store_bursts("copy_ubuf_to_gm_align_v2", static_cast<uint8_t*>(const_cast<void*>(dst)),
                             static_cast<const uint8_t*>(src), bursts, bytes, cacheMode, dstStride, srcStride);
}
