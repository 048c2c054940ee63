// The inner loop of a matrix product. Every sum starts at zero and takes its terms in order, so every host gets the
// same bits.
#pragma once

#include <cstdint>
#include <vector>

namespace ascsim {

struct StripProduct {
    static constexpr std::int64_t kColumns = 16;
    static constexpr std::int64_t kRowsAtOnce = 8;
    static constexpr std::int64_t kMostStrips = 2;

    /// `rows` rows, a multiple of kRowsAtOnce, which start `left_pitch` values apart.
    const float* left;
    std::int64_t left_pitch;
    std::int64_t rows;
    /// `strips` strips, which start `right_pitch` values apart. Each has `depth` rows of kColumns.
    const float* right;
    std::int64_t right_pitch;
    std::int64_t strips;
    std::int64_t depth;
    /// Whether no product needs rounding. A fused multiply-add then gives what a multiply and an add give.
    bool exact_products;
    /// For each strip, `rows` rows of kColumns.
    float* sums;
    /// Whether each finished sum is added to what is there.
    bool adds;
};

/// False if it may have written a NaN or an infinity.
bool multiply_strips(const StripProduct& product);

/// Every form of multiply_strips that this host can run. The last is the one in use.
std::vector<bool (*)(const StripProduct&)> strip_multipliers();

}  // namespace ascsim
