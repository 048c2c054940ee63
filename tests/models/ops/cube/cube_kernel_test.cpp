// The inner loop of Mmad gives the bits of a plain loop, whichever instructions the host has.
#include "models/ops/cube/cube_kernel.h"

#include <random>
#include <vector>

#include "models/isa/narrow_float.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

TEST_CASE("a strip's sums are those of multiplying and adding in order", "[cube][simd]") {
    constexpr std::size_t kRows = 8, kDepth = 77, kColumns = StripProduct::kColumns;
    const bool of_halves = GENERATE(false, true);
    std::mt19937 random(1);
    std::vector<float> factors((kRows + kColumns) * kDepth);
    for (float& factor : factors) {
        factor = static_cast<float>(random()) * 0x1p-25F - 64;
        if (of_halves) factor = half_to_float(half_from_double(factor));
    }
    const float* right = factors.data() + kRows * kDepth;
    std::vector<float> expected(kRows * kColumns);
    for (std::size_t each = 0; each < expected.size(); ++each) {
        for (std::size_t k = 0; k < kDepth; ++k)
            expected[each] += factors[each / kColumns * kDepth + k] * right[k * kColumns + each % kColumns];
    }

    std::vector<float> sums(expected.size());
    multiply_strip({factors.data(), kDepth, kRows, right, kDepth, of_halves}, sums.data());
    CHECK(sums == expected);
}

}  // namespace
}  // namespace ascsim::test
