// The shape of an Mmad, and its two factors taken out of their fractals.
#pragma once

#include <array>
#include <memory>
#include <span>

#include "models/ops/cube/fractal.h"

namespace ascsim {

/// MmadParameters, worked out for the element type.
struct ProductShape {
    using Start = MmadParameters::Start;

    std::int64_t m;
    std::int64_t n;
    std::int64_t k;
    Start start;
    bool sparse;
    bool scaled;
    bool no_gemv;
    /// The part of k that one fractal holds.
    std::int64_t step;
    /// From one row of fractals in L0A to the next. kDirectionAlign makes it a whole number of squares.
    Bytes left_pitch;
    /// From one fractal of such a row to the next.
    Bytes left_step_pitch;

    explicit ProductShape(const Instruction& instruction)
        : ProductShape(std::get<MmadParameters>(instruction.parameters), instruction.src().dtype) {}
    ProductShape(const MmadParameters& given, DType type);

    /// With m = 1 the left factor is k adjacent elements, and the result is the first row of its fractals.
    bool gemv() const { return m == 1 && !sparse && !no_gemv; }
    /// The cube computes whole fractals, so padding rows and columns get what the factors' padding gives.
    std::int64_t rows() const { return gemv() ? 1 : round_up(m, kFractalRows); }
    std::int64_t strips() const { return divide_up(n, kFractalRows); }
    std::int64_t steps() const { return divide_up(k, step); }
    /// A sparse right factor keeps two of every four rows.
    std::int64_t right_steps() const { return sparse ? divide_up(k, 2 * step) : steps(); }
};

/// The scales of one factor of an MX product. A fractal of them has two for each of 16 rows of the left factor or
/// columns of the right one, and those along k follow each other.
struct ScaleLayout {
    /// The terms that share a scale.
    static constexpr std::int64_t kTerms = 32;

    std::int64_t pairs;
    /// One line has all its scales side by side.
    bool single_line;

    ScaleLayout(const ProductShape& shape, bool left)
        : pairs(divide_up(shape.k, 2 * kTerms)), single_line(left && shape.gemv()) {}

    Bytes size(std::int64_t lines) const {
        return Bytes(2 * pairs * (single_line ? 1 : round_up(lines, kFractalRows)));
    }
    Bytes offset(std::int64_t line, std::int64_t group) const {
        if (single_line) return Bytes(group);
        return Bytes((line / kFractalRows * pairs + group / 2) * kBlockBytes + line % kFractalRows * 2 + group % 2);
    }
};

/// The bytes that an Mmad reads of each source: the two factors, the bias, and the scales of each factor.
using ProductSources = std::array<std::span<const std::byte>, Instruction::kMaxOperands - 1>;

/// Every element type of the cube is exact as a float.
struct Factors {
    /// Makes room, and leaves it uninitialised: clearing it would cost as much as a small product.
    explicit Factors(const ProductShape& shape);

    const float* strip(std::int64_t number) const { return right.data() + number * pitch * kFractalRows; }

    std::int64_t pitch;
    /// Rows that start `pitch` values apart, as many as StripProduct needs.
    std::span<float> left;
    /// For each strip of 16 columns, `pitch` rows.
    std::span<float> right;
    /// For the sums of one StripProduct.
    std::span<float> sums;

private:
    std::unique_ptr<float[]> room_;
};

/// The indices are those of CoreState::sparse_indices, and only a sparse product uses them.
void unpack_values(const Instruction& instruction, const ProductSources& sources,
                   std::span<const std::uint8_t> sparse_indices, Factors& factors);
/// Gives zero for a valid element, and more for uninitialised data.
void unpack_uninit(const Instruction& instruction, const CoreState& state, Factors& factors);

}  // namespace ascsim
