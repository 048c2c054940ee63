#include "models/ops/cube/cube_kernel.h"

#include <algorithm>
#include <array>

#include "models/ops/simd.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace ascsim {
namespace {

void multiply_portably(const StripProduct& product, float* sums) {
    for (std::int64_t row = 0; row < product.rows; row += 2) {
        const float* upper = product.left + row * product.left_pitch;
        const float* lower = upper + product.left_pitch;
        std::array<float, 2 * StripProduct::kColumns> pair{};
        for (std::int64_t k = 0; k < product.depth; ++k) {
            const float* right = product.right + k * StripProduct::kColumns;
#pragma GCC unroll 16
            for (std::size_t column = 0; column < StripProduct::kColumns; ++column) {
                pair[column] += upper[k] * right[column];
                pair[StripProduct::kColumns + column] += lower[k] * right[column];
            }
        }
        std::ranges::copy(pair, sums + row * StripProduct::kColumns);
    }
}

#if defined(__x86_64__)
#define ASCSIM_FUSED_SIMD __attribute__((target("avx2,fma")))

/// One row of sums, in two registers.
template <bool kFused>
struct WideRow {
    __m256 low;
    __m256 high;

    ASCSIM_FUSED_SIMD void add(const float* factor, const WideRow& right) {
        const __m256 left = _mm256_broadcast_ss(factor);
        low = kFused ? _mm256_fmadd_ps(left, right.low, low) : low + left * right.low;
        high = kFused ? _mm256_fmadd_ps(left, right.high, high) : high + left * right.high;
    }
    ASCSIM_FUSED_SIMD void store(float* sums) const {
        _mm256_storeu_ps(sums, low);
        _mm256_storeu_ps(sums + 8, high);
    }
};

template <bool kFused>
ASCSIM_FUSED_SIMD __attribute__((flatten)) void multiply_widely(const StripProduct& product, float* sums) {
    const std::int64_t pitch = product.left_pitch;
    for (std::int64_t row = 0; row < product.rows; row += StripProduct::kRowsAtOnce) {
        WideRow<kFused> first{};
        WideRow<kFused> second{};
        WideRow<kFused> third{};
        WideRow<kFused> fourth{};
        const float* left = product.left + row * pitch;
        const float* right = product.right;
        for (const float* end = left + product.depth; left != end; ++left, right += StripProduct::kColumns) {
            const WideRow<kFused> factors{_mm256_loadu_ps(right), _mm256_loadu_ps(right + 8)};
            first.add(left, factors);
            second.add(left + pitch, factors);
            third.add(left + 2 * pitch, factors);
            fourth.add(left + 3 * pitch, factors);
        }
        first.store(sums + row * StripProduct::kColumns);
        second.store(sums + (row + 1) * StripProduct::kColumns);
        third.store(sums + (row + 2) * StripProduct::kColumns);
        fourth.store(sums + (row + 3) * StripProduct::kColumns);
    }
}
#endif

}  // namespace

void multiply_strip(const StripProduct& product, float* sums) {
#if defined(__x86_64__)
    if (kWideSimd && __builtin_cpu_supports("fma"))
        return product.exact_products ? multiply_widely<true>(product, sums) : multiply_widely<false>(product, sums);
#endif
    multiply_portably(product, sums);
}

}  // namespace ascsim
