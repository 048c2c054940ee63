// The inner loop of a matrix product. Every sum starts at zero and takes its terms in order, so every host gets the
// same bits.
#pragma once

#include <cstdint>

namespace ascsim {

struct StripProduct {
    static constexpr std::int64_t kColumns = 16;
    static constexpr std::int64_t kRowsAtOnce = 4;

    /// `rows` rows, a multiple of kRowsAtOnce, which start `left_pitch` values apart.
    const float* left;
    std::int64_t left_pitch;
    std::int64_t rows;
    /// `depth` rows of kColumns.
    const float* right;
    std::int64_t depth;
    /// Whether no product needs rounding. A fused multiply-add then gives what a multiply and an add give.
    bool exact_products;
};

/// Writes `rows` rows of kColumns.
void multiply_strip(const StripProduct& product, float* sums);

}  // namespace ascsim
