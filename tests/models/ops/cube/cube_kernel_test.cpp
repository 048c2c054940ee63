// The inner loop of Mmad gives the bits of a plain loop, whichever instructions the host has.
#include "models/ops/cube/cube_kernel.h"

#include <limits>
#include <random>
#include <vector>

#include "models/isa/narrow_float.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

TEST_CASE("a strip's sums are those of multiplying and adding in order", "[cube][simd]") {
    constexpr std::int64_t kRows = 16, kDepth = 77, kColumns = StripProduct::kColumns;
    const auto multiply = GENERATE(from_range(strip_multipliers()));
    const std::int64_t strips = GENERATE(1, 2);
    const bool of_halves = GENERATE(false, true);
    const bool adds = GENERATE(false, true);
    std::mt19937 random(1);
    std::vector<float> factors((kRows + strips * kColumns) * kDepth);
    for (float& factor : factors) {
        factor = static_cast<float>(random()) * 0x1p-25F - 64;
        if (of_halves) factor = half_to_float(half_from_double(factor));
    }
    const float* right = factors.data() + kRows * kDepth;
    std::vector<float> sums(factors.begin(), factors.begin() + strips * kRows * kColumns);
    std::vector<float> expected(sums.size());
    for (std::size_t each = 0; each < expected.size(); ++each) {
        const float* strip = right + each / (kRows * kColumns) * kDepth * kColumns;
        for (std::int64_t k = 0; k < kDepth; ++k)
            expected[each] += factors[each / kColumns % kRows * kDepth + k] * strip[k * kColumns + each % kColumns];
        if (adds) expected[each] += sums[each];
    }

    const StripProduct product{factors.data(), kDepth, kRows,     right,       kDepth * kColumns,
                               strips,         kDepth, of_halves, sums.data(), adds};
    CHECK(multiply(product));
    CHECK(sums == expected);
    factors.back() = std::numeric_limits<float>::infinity();
    CHECK_FALSE(multiply(product));
}

}  // namespace
}  // namespace ascsim::test
