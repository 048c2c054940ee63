// Copies a piece of A or B from GM into L1, as fractals.
#pragma once

#include "ascsim/matmul/request.h"

namespace ascsim_matmul {

/// Copies a row-major matrix in as fractals, and fills its last strip up with zeros. Pitches are in bytes.
template <typename T>
ASCSIM_FN void copy_as_fractals(const Tensor& dst, const Tensor& src, const Window& from, int64_t strip_pitch,
                                int64_t bands = 1, int64_t band_pitch = 0) {
    ascsim::NdToNzParameters shape{};
    shape.matrices = bands;
    shape.rows = from.rows;
    shape.row_length = from.length;
    shape.src_matrix_pitch = from.rows * from.pitch;
    shape.src_row_pitch = from.pitch;
    shape.dst_strip_pitch = strip_pitch;
    shape.dst_row_pitch = kBlockBytes;
    shape.dst_matrix_pitch = band_pitch;
    ascsim_api::issue("DataCopy", ascsim_api::with<ascsim::Opcode::NdToNz>(shape), {&dst, ascsim_api::kDType<T>},
                      {&src, ascsim_api::kDType<T>});
}

/// A piece as it lies in the stored matrix, in elements.
struct Stored {
    int64_t row;
    int64_t column;
    int64_t rows;
    int64_t columns;
};

/// Where the fractals of a stored matrix lie in L1: the distances, in fractals, to the next 16 rows and the next strip.
struct FractalSteps {
    int64_t down = 0;
    int64_t across = 0;
};

/// A sparse B stores half of its K, and has a byte of indices for every four values that it stores.
constexpr int64_t kSparseShare = 2;
constexpr int64_t kValuesPerIndexByte = 4;

template <typename T>
class Fetcher {
public:
    /// A piece is NZ in L1, unless it is `in_bands`: then the fractals of each 16 rows lie side by side.
    ASCSIM_FN Fetcher(const Factor& factor, bool in_bands) : factor_(factor), in_bands_(in_bands) {}

    ASCSIM_FN FractalSteps steps_of(const Stored& part) const {
        if (in_bands_) return {padded(part.columns, kSquare) / kStrip, 1};
        return {1, padded(part.rows, factor_.k_in_rows ? kSide : kSquare) / kSide};
    }

    ASCSIM_FN void copy(const Tensor& dst, const Stored& part) const {
        if (factor_.fractal) return copy_fractals(dst, part);
        copy_rows(dst, part);
    }

    /// The indices of a sparse piece are NZ too, with a quarter of a fractal for each of the piece's.
    ASCSIM_FN void copy_indices(const Tensor& dst, const Stored& part) const {
        constexpr int64_t kRowBytes = kBlockBytes / kValuesPerIndexByte;
        const int64_t pitch = padded(factor_.rows, kSide) * kRowBytes;
        const int64_t strips = pieces(part.columns, kStrip);
        const int64_t length = padded(part.rows, kSide) * kRowBytes;
        copy_window<uint8_t>(dst, {0, strips, length, length}, factor_.indices,
                             {part.column / kStrip * pitch + part.row * kRowBytes, strips, length, pitch});
    }

private:
    static constexpr int64_t kStrip = strip_of(kBits<T>);
    static constexpr int64_t kSquare = square_of(kBits<T>);

    ASCSIM_FN void copy_rows(const Tensor& dst, const Stored& part) const {
        const FractalSteps steps = steps_of(part);
        const int64_t pitch = factor_.columns * kBits<T> / 8;
        const int64_t length = pieces(part.columns * kBits<T>, 8);
        const Tensor src = advanced(factor_.tensor, part.row * pitch + part.column * kBits<T> / 8);
        const int64_t bands = in_bands_ ? part.rows / kSide : 0;
        const int64_t band = steps.down * kFractalBytes;
        if (bands > 0) copy_as_fractals<T>(dst, src, {0, kSide, length, pitch}, kFractalBytes, bands, band);
        if (bands * kSide == part.rows) return;
        copy_as_fractals<T>(advanced(dst, bands * band), advanced(src, bands * kSide * pitch),
                            {0, part.rows - bands * kSide, length, pitch}, steps.across * kFractalBytes);
    }

    ASCSIM_FN void copy_fractals(const Tensor& dst, const Stored& part) const {
        const FractalSteps steps = steps_of(part);
        const int64_t pitch = padded(factor_.rows, kSide) * kBlockBytes;
        const int64_t strips = pieces(part.columns, kStrip);
        const int64_t band = in_bands_ ? kSide : part.rows;
        for (int64_t row = 0; row < part.rows; row += band) {
            const int64_t length = least(band, part.rows - row) * kBlockBytes;
            copy_window<T>(
                dst, {row / kSide * steps.down * kFractalBytes, strips, length, steps.across * kFractalBytes},
                factor_.tensor, {part.column / kStrip * pitch + (part.row + row) * kBlockBytes, strips, length, pitch});
        }
    }

    const Factor& factor_;
    const bool in_bands_;
};

}  // namespace ascsim_matmul
