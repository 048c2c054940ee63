// The C API's copies and locks that only the Ascend 950 has.
#pragma once

#include "ascsim/c_api/forms.h"

#ifdef ASCSIM_VECTOR_FUNCTIONS

enum ascMutexExecuteMode { ASC_LOCK_BLOCK, ASC_LOCK_NON_BLOCK };
enum class asc_load_l2_cache_mode : uint8_t {
    NORMAL_FIRST_VICTIM,
    NORMAL_LAST_VICTIM,
    NORMAL_PERSISTENT,
    NOTALLOC_KEEP = 4,
    NOTALLOC_CLEAN,
    NOTALLOC_DROP
};
enum class asc_store_l2_cache_mode : uint8_t {
    NORMAL_FIRST_VICTIM,
    NORMAL_LAST_VICTIM,
    NORMAL_PERSISTENT,
    NOTALLOC_CLEAN = 4
};

union asc_ndim_pad_count_config {
    uint64_t config = 0;
    struct {
        uint8_t loop1_lp_count, loop1_rp_count, loop2_lp_count, loop2_rp_count;
        uint8_t loop3_lp_count, loop3_rp_count, loop4_lp_count, loop4_rp_count;
    };
};

namespace ascsim_api {

/// NDDMA's registers: the strides, the padding of the outer axes, and its value.
inline ascsim::StridedParameters nd_dma_axes{};
inline uint64_t nd_dma_padding = 0;

}  // namespace ascsim_api

ASCSIM_FN void asc_lock(pipe_t pipe, uint8_t id, ascMutexExecuteMode mode = ASC_LOCK_BLOCK) { get_buf(pipe, id, mode); }
ASCSIM_FN void asc_unlock(pipe_t pipe, uint8_t id, ascMutexExecuteMode mode = ASC_LOCK_BLOCK) {
    rls_buf(pipe, id, mode);
}

ASCSIM_FORM(asc_copy_gm2ub_align, (typename T, typename Mode),
            (__ubuf__ T * dst, __gm__ T* src, uint16_t bursts, uint32_t bytes, uint8_t left, uint8_t right,
             bool padsWithConstant, Mode cacheMode, uint64_t srcStride, uint32_t dstStride),
            load_bursts("asc_copy_gm2ub_align", dst, src, bursts, bytes, left, right, padsWithConstant, cacheMode,
                        srcStride, dstStride))
ASCSIM_FORM(asc_copy_ub2gm_align, (typename T, typename Mode),
            (__gm__ T * dst, __ubuf__ T* src, uint16_t bursts, uint32_t bytes, Mode cacheMode, uint64_t dstStride,
             uint32_t srcStride),
            store_bursts("asc_copy_ub2gm_align", dst, src, bursts, bytes, cacheMode, dstStride, srcStride))
ASCSIM_FN void asc_set_gm2ub_pad(uint32_t bits) { set_mov_pad_val(bits); }

#define ASCSIM_C_LOOP_STRIDE(path, loads, number)                                                                \
    ASCSIM_FN void asc_set_##path##_loop##number##_stride(uint64_t srcStride, uint64_t dstStride) {              \
        ascsim_api::set_copy_loop(loads, number - 1, ascsim_api::copy_loops[loads][number - 1].count, srcStride, \
                                  dstStride);                                                                    \
    }
#define ASCSIM_C_LOOPS(path, loads)                                                         \
    ASCSIM_C_LOOP_STRIDE(path, loads, 1)                                                    \
    ASCSIM_C_LOOP_STRIDE(path, loads, 2)                                                    \
    ASCSIM_FN void asc_set_##path##_loop_size(uint64_t inner, uint64_t outer) {             \
        const auto& loops = ascsim_api::copy_loops[loads];                                  \
        ascsim_api::set_copy_loop(loads, 0, inner, loops[0].src_pitch, loops[0].dst_pitch); \
        ascsim_api::set_copy_loop(loads, 1, outer, loops[1].src_pitch, loops[1].dst_pitch); \
    }
ASCSIM_C_LOOPS(gm2ub, true)
ASCSIM_C_LOOPS(ub2gm, false)
#undef ASCSIM_C_LOOPS
#undef ASCSIM_C_LOOP_STRIDE

#define ASCSIM_C_AXIS(axis)                                                                   \
    ASCSIM_FN void asc_set_ndim_loop##axis##_stride(uint64_t dstStride, uint64_t srcStride) { \
        ascsim_api::nd_dma_axes.dst_strides[axis] = dstStride;                                \
        ascsim_api::nd_dma_axes.src_strides[axis] = srcStride;                                \
    }
ASCSIM_C_AXIS(0)
ASCSIM_C_AXIS(1)
ASCSIM_C_AXIS(2)
ASCSIM_C_AXIS(3)
ASCSIM_C_AXIS(4)
#undef ASCSIM_C_AXIS

ASCSIM_FN void asc_set_ndim_pad_count(const asc_ndim_pad_count_config& counts) {
    ascsim::StridedParameters& axes = ascsim_api::nd_dma_axes;
    axes.left = axes.right = 0;
    for (int axis = 1; axis < axes.kAxes; ++axis) {
        axes.left |= (counts.config >> (16 * axis - 16) & 255) << 8 * axis;
        axes.right |= (counts.config >> (16 * axis - 8) & 255) << 8 * axis;
    }
}
ASCSIM_FORM(asc_set_ndim_pad_value, (typename T), (T value), nd_dma_padding = bits_of(value))
ASCSIM_FN void asc_ndim_copy_dci() { nd_dma_dci(); }
ASCSIM_FORM(asc_ndim_copy_gm2ub, (typename T, typename Mode),
            (__ubuf__ T * dst, __gm__ T* src, uint32_t size0, uint32_t size1, uint32_t size2, uint32_t size3,
             uint32_t size4, uint8_t left, uint8_t right, bool padsWithConstant, Mode cacheMode),
            ascsim::StridedParameters axes = nd_dma_axes;
            int axis = 0; for (const uint32_t size
                               : {size0, size1, size2, size3, size4}) axes.sizes[axis++] = size;
            axes.left |= left; axes.right |= right; axes.nearest = !padsWithConstant;
            copy_along_axes("asc_ndim_copy_gm2ub", whole_elements(local_at(dst)),
                            whole_elements(global_with(src, cacheMode)), axes, nd_dma_padding))

ASCSIM_FORM(asc_store_dev, (typename T), (__gm__ T * address, AscendC::PrimT<T> value), st_dev(value, address, 0))

#endif
