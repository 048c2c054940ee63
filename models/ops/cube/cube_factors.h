// The shape of an Mmad, and its two factors taken out of their fractals.
#pragma once

#include <vector>

#include "models/ops/cube/fractal.h"

namespace ascsim {

/// The parameters of "mmad".
struct ProductShape {
    enum class Start : std::int64_t { Zero, Accumulate, Bias };

    std::int64_t m;
    std::int64_t n;
    std::int64_t k;
    Start start;
    bool sparse;
    /// The part of k that one fractal holds.
    std::int64_t step;
    /// From one row of fractals in L0A to the next. kDirectionAlign makes it a whole number of squares.
    Bytes left_pitch;

    explicit ProductShape(const Instruction& instruction);

    /// With m = 1 the left factor is k adjacent elements, and the result is the first row of its fractals.
    bool gemv() const { return m == 1 && !sparse; }
    /// The cube computes whole fractals, so padding rows and columns get what the factors' padding gives.
    std::int64_t rows() const { return gemv() ? 1 : round_up(m, kFractalRows); }
    std::int64_t strips() const { return divide_up(n, kFractalRows); }
    std::int64_t steps() const { return divide_up(k, step); }
    /// A sparse right factor keeps two of every four rows.
    std::int64_t right_steps() const { return sparse ? divide_up(k, 2 * step) : steps(); }
};

/// Every element type of the cube is exact as a float.
struct Factors {
    /// Rows that start `pitch` values apart, as many as StripProduct needs.
    std::vector<float> left;
    /// For each strip of 16 columns, `pitch` rows.
    std::vector<float> right;
    std::int64_t pitch = 0;

    const float* strip(std::int64_t number) const { return right.data() + number * pitch * kFractalRows; }
};

void unpack_values(const Instruction& instruction, const CoreState& state, Factors& factors);
/// Gives zero for a valid element, and more for junk.
void unpack_junk(const Instruction& instruction, const CoreState& state, Factors& factors);

}  // namespace ascsim
