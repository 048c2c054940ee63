// The bytes of scratch space that the chip's library needs, where that depends on the shape. Calls are held to these
// figures, and the host functions report no less.
#pragma once

#include "options.h"

namespace ascsim_api::library {

constexpr int64_t in_whole_blocks(int64_t bytes) { return (bytes + 31) / 32 * 32; }

/// The largest power of two below `count`: what is left after the first round of a reduction by halves.
constexpr int64_t after_first_round(int64_t count) {
    return count <= 1 ? 0 : int64_t{1} << (63 - __builtin_clzll(static_cast<uint64_t>(count - 1)));
}

enum class Reduction : uint8_t { Sum, Extreme, Product };

/// Without isReuseSource. With it, the partial results lie in the source. Zero for the forms that are not known.
constexpr int64_t reduction_scratch(Reduction kind, AscendC::ReducePattern pattern, int64_t rows, int64_t columns,
                                    int64_t element) {
    if (pattern == AscendC::ReducePattern::RA) return after_first_round(rows) * in_whole_blocks(columns * element);
    if (kind == Reduction::Sum)
        return columns <= 64 ? 0 : (rows < 248 ? rows : 248) * after_first_round(columns) * element;
    if (kind == Reduction::Product || element == 1 || columns * element <= 32) return 0;
    return rows * (columns * element < 256 ? 32 : 256);
}

/// Along the rows, sixteen of them are transposed, summed as floats, and transposed back.
constexpr int64_t cumulative_scratch(bool along_rows, int64_t rows, int64_t columns, int64_t element) {
    if (along_rows) return 16 * columns * (element + 4);
    return element == 2 ? rows * columns * 4 : 0;
}

/// Along axis 1, a band has as many rows as a block has elements. Zero for bytes, whose need is not known.
constexpr int64_t broadcast_scratch(int64_t columns, int64_t element) {
    if (element < 2) return 0;
    const int64_t row = columns * element;
    return 32 / element * (32 + (row % 32 == 0 ? 0 : in_whole_blocks(row)));
}

// These give only what the chip is sure to write. The vendor's host functions ask for somewhat more.

/// A row of halves is widened. A long row of floats is reduced by repeats.
constexpr int64_t softmax_scratch(int64_t columns, int64_t element, bool reduces) {
    if (element == 2) return 4 * columns;
    return reduces && columns > 64 ? 256 : 0;
}

/// Two rows of floats, or one for the root mean square of floats.
constexpr int64_t norm_scratch(int64_t columns, int64_t element, bool centred) {
    return (centred || element == 2 ? 8 : 4) * columns;
}

/// The records of the rows that are sorted at once.
constexpr int64_t selection_scratch(int64_t rows, int64_t columns) { return 8 * rows * columns; }

}  // namespace ascsim_api::library
