// Where a load puts a rectangle of fractals, on a chip whose loads write NZ: L0B's ZN is the NZ of the transposed
// factor.
#pragma once

#include <algorithm>

#include "models/ops/cube/fractal.h"

namespace ascsim {

struct NzGrid {
    DType type;
    /// Of the source, in fractals.
    std::int64_t rows;
    std::int64_t columns;
    bool transposes;
    /// In fractals, from one strip of the result to the next.
    std::int64_t stride;
    /// A transposed square of 32-bit elements gives two strips, of which the last may be left out.
    bool drops_last_strip = false;

    /// The fractals along the two sides of a square in the source. Those of its transposition lie the same way.
    std::int64_t square_rows() const { return transposes && bits_of(type) < 16 ? fractals_per_square(type) : 1; }
    std::int64_t square_columns() const { return transposes && bits_of(type) == 32 ? 2 : 1; }

    /// Of the result.
    std::int64_t height() const { return transposes ? divide_up(columns, square_columns()) * square_rows() : rows; }
    std::int64_t strips() const {
        return transposes ? divide_up(rows, square_rows()) * square_columns() - (drops_last_strip ? 1 : 0) : columns;
    }

    void touch_result(Instruction& instruction) const {
        instruction.touch(0, AccessMode::Write, instruction.dst().address, Bytes(height() * kFractalBytes),
                          {strips(), Bytes(stride * kFractalBytes)});
    }

    /// `fetch(row, column, fractal)` copies a fractal of the source.
    template <class Fetch>
    void lay_out(std::byte* result, const Fetch& fetch) const {
        const std::int64_t down = square_rows();
        const std::int64_t across = square_columns();
        Square square;
        Square turned;
        for (std::int64_t row = 0; row < divide_up(rows, down); ++row) {
            for (std::int64_t column = 0; column < divide_up(columns, across); ++column) {
                if (!transposes) {
                    fetch(row, column, result + (column * stride + row) * kFractalBytes);
                    continue;
                }
                for (std::int64_t part = 0; part < down * across; ++part)
                    fetch(row * down + part % down, column * across + part / down, &square[part * kFractalBytes]);
                transpose_square(type, square.data(), turned.data(), Bytes(kFractalBytes));
                for (std::int64_t part = 0; part < down * across; ++part) {
                    const std::int64_t strip = row * across + part / down;
                    if (strip == strips()) break;
                    std::copy_n(&turned[part * kFractalBytes], kFractalBytes,
                                result + (strip * stride + column * down + part % down) * kFractalBytes);
                }
            }
        }
    }
};

}  // namespace ascsim
