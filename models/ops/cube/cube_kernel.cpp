#include "models/ops/cube/cube_kernel.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "models/ops/simd.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace ascsim {
namespace {

// A set of vector instructions, and the tile of sums that its registers hold. Vectors are passed by reference, since
// the templates below are not compiled for those instructions until they are inlined.

struct PortableLanes {
    using Vector = float __attribute__((vector_size(16)));
    static constexpr std::int64_t kRows = 2;
    static constexpr std::int64_t kStrips = 1;

    static void load(Vector& to, const float* from) { std::memcpy(&to, from, sizeof to); }
    static void store(float* to, const Vector& from) { std::memcpy(to, &from, sizeof from); }
    template <bool kFused>
    static void add_product(Vector& sum, float left, const Vector& right) {
        sum += left * right;
    }
};

#if defined(__x86_64__)
#define ASCSIM_AVX2 __attribute__((target("avx2,fma")))
#define ASCSIM_AVX512 __attribute__((target("avx512f")))

struct Avx2Lanes {
    using Vector = __m256;
    static constexpr std::int64_t kRows = 4;
    static constexpr std::int64_t kStrips = 1;

    ASCSIM_AVX2 static void load(Vector& to, const float* from) { to = _mm256_loadu_ps(from); }
    ASCSIM_AVX2 static void store(float* to, const Vector& from) { _mm256_storeu_ps(to, from); }
    template <bool kFused>
    ASCSIM_AVX2 static void add_product(Vector& sum, float left, const Vector& right) {
        sum = kFused ? _mm256_fmadd_ps(_mm256_set1_ps(left), right, sum) : sum + _mm256_set1_ps(left) * right;
    }
};

struct Avx512Lanes {
    using Vector = __m512;
    static constexpr std::int64_t kRows = 8;
    static constexpr std::int64_t kStrips = 2;

    ASCSIM_AVX512 static void load(Vector& to, const float* from) { to = _mm512_loadu_ps(from); }
    ASCSIM_AVX512 static void store(float* to, const Vector& from) { _mm512_storeu_ps(to, from); }
    template <bool kFused>
    ASCSIM_AVX512 static void add_product(Vector& sum, float left, const Vector& right) {
        sum = kFused ? _mm512_fmadd_ps(_mm512_set1_ps(left), right, sum) : sum + _mm512_set1_ps(left) * right;
    }
};
#endif

/// The sums of some rows of some strips, in registers.
template <class Lanes, bool kFused, std::int64_t kStrips>
class SumTile {
public:
    using Vector = typename Lanes::Vector;

    [[gnu::always_inline]] void add_terms(const StripProduct& product, const float* left, const float* right) {
        const std::int64_t pitch = product.left_pitch;
        for (const float* end = left + product.depth; left != end; ++left, right += StripProduct::kColumns) {
            Vector factors[kAcross];
#pragma GCC unroll 4
            for (std::int64_t each = 0; each < kAcross; ++each)
                Lanes::load(factors[each], right + offset_of(each, product.right_pitch));
#pragma GCC unroll 16
            for (std::int64_t each = 0; each < kSums; ++each)
                Lanes::template add_product<kFused>(sums_[each], left[each / kAcross * pitch], factors[each % kAcross]);
        }
    }

    /// `total` takes all the results, so it is not finite if one of them is not.
    [[gnu::always_inline]] void store(float* first, std::int64_t strip_pitch, bool adds, Vector& total) {
#pragma GCC unroll 16
        for (std::int64_t each = 0; each < kSums; ++each) {
            float* place = first + each / kAcross * StripProduct::kColumns + offset_of(each % kAcross, strip_pitch);
            if (adds) {
                Vector before;
                Lanes::load(before, place);
                sums_[each] += before;
            }
            Lanes::store(place, sums_[each]);
            total += sums_[each];
        }
    }

private:
    static constexpr std::int64_t kLanes = sizeof(Vector) / sizeof(float);
    static constexpr std::int64_t kPerStrip = StripProduct::kColumns / kLanes;
    static constexpr std::int64_t kAcross = kStrips * kPerStrip;
    static constexpr std::int64_t kSums = Lanes::kRows * kAcross;

    static constexpr std::int64_t offset_of(std::int64_t vector, std::int64_t strip_pitch) {
        return vector / kPerStrip * strip_pitch + vector % kPerStrip * kLanes;
    }

    Vector sums_[kSums]{};
};

template <class Lanes, bool kFused, std::int64_t kStrips>
[[gnu::always_inline]] inline bool multiply_in_tiles(const StripProduct product) {
    const std::int64_t strip_pitch = product.rows * StripProduct::kColumns;
    typename Lanes::Vector total{};
    for (std::int64_t strip = 0; strip < product.strips; strip += kStrips) {
        for (std::int64_t row = 0; row < product.rows; row += Lanes::kRows) {
            float* sums = product.sums + strip * strip_pitch + row * StripProduct::kColumns;
            // They come while the terms are added.
            for (std::int64_t each = 0; each < kStrips * Lanes::kRows; ++each)
                __builtin_prefetch(sums + each % kStrips * strip_pitch + each / kStrips * StripProduct::kColumns, 1);
            SumTile<Lanes, kFused, kStrips> tile;
            tile.add_terms(product, product.left + row * product.left_pitch,
                           product.right + strip * product.right_pitch);
            tile.store(sums, strip_pitch, product.adds, total);
        }
    }
    float lanes[sizeof total / sizeof(float)];
    Lanes::store(lanes, total);
    return std::ranges::all_of(lanes, [](float lane) { return std::isfinite(lane); });
}

template <class Lanes, bool kFused>
[[gnu::always_inline]] inline bool multiply_with(const StripProduct& product) {
    return product.strips % Lanes::kStrips == 0 ? multiply_in_tiles<Lanes, kFused, Lanes::kStrips>(product)
                                                : multiply_in_tiles<Lanes, kFused, 1>(product);
}

[[gnu::flatten]] bool multiply_portably(const StripProduct& product) {
    return multiply_with<PortableLanes, false>(product);
}

#if defined(__x86_64__)
[[gnu::flatten]] ASCSIM_AVX2 bool multiply_with_avx2(const StripProduct& product) {
    return product.exact_products ? multiply_with<Avx2Lanes, true>(product) : multiply_with<Avx2Lanes, false>(product);
}

[[gnu::flatten]] ASCSIM_AVX512 bool multiply_with_avx512(const StripProduct& product) {
    return product.exact_products ? multiply_with<Avx512Lanes, true>(product)
                                  : multiply_with<Avx512Lanes, false>(product);
}
#endif

}  // namespace

std::vector<bool (*)(const StripProduct&)> strip_multipliers() {
    std::vector<bool (*)(const StripProduct&)> forms{multiply_portably};
#if defined(__x86_64__)
    if (kWideSimd && __builtin_cpu_supports("fma")) forms.push_back(multiply_with_avx2);
    if (kWideSimd && __builtin_cpu_supports("avx512f")) forms.push_back(multiply_with_avx512);
#endif
    return forms;
}

bool multiply_strips(const StripProduct& product) {
    static const auto widest = strip_multipliers().back();
    return widest(product);
}

}  // namespace ascsim
