// Kernels on the C API, and pointers into UB that come from no tensor.
#include "c_api/asc_simd.h"

constexpr uint32_t kLength = 200;

/// Each call of it has the same arrays, and no other function has them.
template <typename T>
__aicore__ void Square(__ubuf__ T* values) {
    __ubuf__ T copy[kLength];
    asc_copy_ub2ub_sync(copy, values, sizeof(copy));
    asc_mul_sync(values, values, copy, kLength);
}

/// z = max(floor(x^2) - 1, y), for each block's part.
extern "C" __global__ __aicore__ void arrays(__gm__ float* x, __gm__ float* y, __gm__ float* z) {
    asc_init();
    __ubuf__ float first[kLength], second[kLength];
    __ubuf__ int32_t whole[1][kLength];
    __ubuf__ half narrow[kLength];
    const int64_t start = asc_get_block_idx() * kLength;
    asc_copy_gm2ub(first, x + start, sizeof(first));
    asc_copy_gm2ub_align(second, y + start, sizeof(second));
    asc_sync_mte2(0);
    Square(first);
    asc_float2int32_rd_sync(whole[0], first, kLength);
    asc_int322float_sync(first, whole[0], kLength);
    asc_float2half_sync(narrow, first, kLength);
    asc_sub_scalar_sync(narrow, narrow, 1, kLength);
    asc_half2float_sync(first, narrow, kLength);
    asc_max(first, first, second, kLength);
    asc_sync_notify(PIPE_V, PIPE_MTE3, EVENT_ID0);
    asc_sync_wait(PIPE_V, PIPE_MTE3, EVENT_ID0);
    asc_copy_ub2gm_sync(z + start, first, sizeof(first));
}

/// z = x + the largest of y.
extern "C" __global__ __aicore__ void numbers(__gm__ float* x, __gm__ float* y, __gm__ float* z) {
    __ubuf__ float* first = (__ubuf__ float*)0;
    const uint32_t offset = 256 * (1 + asc_popc(1));
    auto* second = reinterpret_cast<__ubuf__ float*>(offset);
    asc_copy_gm2ub_sync(first, x, 256);
    asc_copy_gm2ub_sync(second, y, 256);
    asc_repeat_reduce_max_only_value_sync(reinterpret_cast<__ubuf__ float*>(asc_get_phy_buf_addr(1024)), second, 64);
    for (int i = 0; i < 64; ++i) first[i] += second[128];
    asc_sync();
    asc_dump_ubuf(second, 7, 8);
    asc_copy_ub2gm_sync(z, first, 256);
}

extern "C" __global__ __aicore__ void unordered(__gm__ float* x, __gm__ float* y, __gm__ float* z) {
    __ubuf__ float values[64];
    asc_copy_gm2ub(values, x, sizeof(values));  // @fill
    asc_abs(values, values, 64);                // @use
    asc_sync();
}
