// Brings A or B to the cube: pieces from GM into L1 as fractals, then base blocks from there into L0A or L0B.
#pragma once

#include "ascsim/matmul/l1_cache.h"

namespace ascsim_matmul {

/// Where the fractals of a stored matrix lie in L1: the distances, in fractals, to the next 16 rows and the next strip.
struct FractalSteps {
    int64_t down = 0;
    int64_t across = 0;
};

/// The distances between fractals in L0A or L0B, along the outer dimension and along K.
struct CubeSteps {
    int64_t outer = 0;
    int64_t k = 0;
};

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

template <typename T>
class Feeder {
public:
    ASCSIM_FN Feeder(const Job& job, const Factor& factor, int64_t extent, CopyIn callback, L1Cache& l1, Slots& slots,
                     const SlotShape& shape)
        : job_(job), factor_(factor), extent_(extent), callback_(callback), l1_(l1), slots_(slots), shape_(shape) {}

    /// Makes the piece that holds this element the current one. Says whether it was not that already.
    ASCSIM_FN bool move_to(int64_t outer, int64_t k) {
        if (resident()) return false;
        const PieceId piece = piece_at(outer, k);
        if (slot_ != nullptr && slot_->piece.is(piece)) return false;
        slot_ = &fetch(piece, nullptr);
        return true;
    }

    /// Starts on the piece after the current one: further along K, or else the first of `next`, if that is not
    /// negative.
    ASCSIM_FN void look_ahead(int64_t k_end, int64_t next_outer, int64_t next_k) {
        if (slots_.count() < 2) return;
        if (slot_->piece.k + shape_.k < k_end) {
            fetch(piece_at(slot_->piece.outer, slot_->piece.k + shape_.k), slot_);
        } else if (next_outer >= 0) {
            fetch(piece_at(next_outer, next_k), slot_);
        }
    }

    ASCSIM_FN bool ends_piece(int64_t k) const { return !resident() && k == slot_->piece.k + shape_.k; }
    ASCSIM_FN void used_until(Fence::Mark mark) {
        if (!resident()) slot_->last_use = mark;
    }

    /// Loads `outers` by `ks` elements of the current piece into L0A or L0B.
    ASCSIM_FN void load(const Tensor& dst, CubeSteps to, int64_t outer, int64_t outers, int64_t k, int64_t ks) const {
        if (in_bands() && (callback_ != nullptr || resident()))
            unsupported("a float Matmul operand that needs transposing and is in TSCM or comes from a callback");
        const PieceId piece = resident() ? PieceId{} : slot_->piece;
        if (!resident()) l1_.loaded.await(slot_->loaded);
        const FractalSteps from = steps_of(stored(piece));
        const int64_t row = factor_.k_in_rows ? outer - piece.outer : k - piece.k;
        const int64_t column = factor_.k_in_rows ? k - piece.k : outer - piece.outer;
        const Tensor src = advanced(resident() ? factor_.tensor : slots_.tensor(*slot_),
                                    (row / kSide * from.down + column / kStrip * from.across) * kFractalBytes);
        if (factor_.k_in_rows) {
            return load_grid(dst, src, {pieces(outers, kSide), from.down, to.outer},
                             {pieces(ks, kStrip), from.across, to.k}, 0);
        }
        // A square of fractals has two along the outer dimension for int8 and four for int4, or two along K for float.
        load_grid(dst, src, {pieces(outers, kSquare), from.across * kSquare / kStrip, to.outer * kSquare / kSide},
                  {pieces(ks, kSquare), from.down * kSquare / kSide, to.k * kSquare / kStrip},
                  kSquare > kSide ? to.outer : to.k);
    }

private:
    static constexpr int64_t kStrip = strip_of(kBits<T>);
    static constexpr int64_t kSquare = square_of(kBits<T>);
    static constexpr int64_t kFractalsInSquare = kSquare * kSquare / (kSide * kStrip);

    /// A piece as it lies in the stored matrix.
    struct Stored {
        int64_t row;
        int64_t column;
        int64_t rows;
        int64_t columns;
    };

    /// One direction of a load. The steps count fractals.
    struct Axis {
        int64_t count;
        int64_t src;
        int64_t dst;
    };

    ASCSIM_FN bool resident() const { return factor_.tensor.space == Space::L1; }
    /// A float load transposes two neighbouring strips at once, so they must lie side by side: in bands of 16 rows.
    ASCSIM_FN bool in_bands() const { return kStrip < kSide && !factor_.k_in_rows; }

    ASCSIM_FN PieceId piece_at(int64_t outer, int64_t k) const {
        return {job_.owner, job_.serial, outer - outer % shape_.outer, k - k % shape_.k};
    }

    ASCSIM_FN Stored stored(const PieceId& piece) const {
        const int64_t outers = least(shape_.outer, extent_ - piece.outer);
        const int64_t ks = least(shape_.k, job_.single.k - piece.k);
        return factor_.k_in_rows ? Stored{piece.outer, piece.k, outers, ks} : Stored{piece.k, piece.outer, ks, outers};
    }

    ASCSIM_FN FractalSteps steps_of(const Stored& piece) const {
        if (in_bands()) return {padded(piece.columns, kSquare) / kStrip, 1};
        return {1, padded(piece.rows, factor_.k_in_rows ? kSide : kSquare) / kSide};
    }

    ASCSIM_FN Slot& fetch(const PieceId& piece, const Slot* in_use) {
        if (Slot* const found = slots_.find(piece)) return *found;
        Slot& slot = slots_.claim(piece, l1_.freed, in_use);
        const Stored part = stored(piece);
        if (callback_ != nullptr) {
            const int64_t outer = piece.outer / shape_.outer;
            const int64_t k = piece.k / shape_.k;
            const bool left = &factor_ == &job_.a;
            const bool as_stored = left == factor_.k_in_rows;
            callback_(typed<LocalTensor<int8_t>>(slots_.tensor(slot)),
                      reinterpret_cast<const void*>(factor_.tensor.address), left ? outer : k, left ? k : outer,
                      as_stored ? part.rows : part.columns, as_stored ? part.columns : part.rows, job_.user_info,
                      job_.user_data);
        } else if (factor_.fractal) {
            copy_fractals(slots_.tensor(slot), part);
        } else {
            copy_rows(slots_.tensor(slot), part);
        }
        slot.loaded = l1_.loaded.mark();
        return slot;
    }

    ASCSIM_FN void copy_rows(const Tensor& dst, const Stored& part) const {
        const FractalSteps steps = steps_of(part);
        const int64_t pitch = factor_.columns * kBits<T> / 8;
        const int64_t length = pieces(part.columns * kBits<T>, 8);
        const Tensor src = advanced(factor_.tensor, part.row * pitch + part.column * kBits<T> / 8);
        const int64_t bands = in_bands() ? part.rows / kSide : 0;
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
        const int64_t band = in_bands() ? kSide : part.rows;
        for (int64_t row = 0; row < part.rows; row += band) {
            const int64_t length = least(band, part.rows - row) * kBlockBytes;
            copy_window<T>(
                dst, {row / kSide * steps.down * kFractalBytes, strips, length, steps.across * kFractalBytes},
                factor_.tensor, {part.column / kStrip * pitch + (part.row + row) * kBlockBytes, strips, length, pitch});
        }
    }

    /// One instruction repeats along one axis: the longer, unless the chip can only write fractals side by side.
    ASCSIM_FN void load_grid(const Tensor& dst, const Tensor& src, Axis first, Axis second,
                             int64_t within_square) const {
        const bool along_first = ASCSIM_SPLIT_CORES ? first.count > second.count : first.dst < second.dst;
        const Axis& repeated = along_first ? first : second;
        const Axis& looped = along_first ? second : first;
        auto to = typed<LocalTensor<T>>(dst);
        auto from = typed<LocalTensor<T>>(src);
        for (int64_t each = 0; each < looped.count; ++each) {
            load_line(to, from, repeated, within_square);
            to.raw.address += looped.dst * kFractalBytes;
            from.raw.address += looped.src * kFractalBytes;
        }
    }

    ASCSIM_FN void load_line(const LocalTensor<T>& to, const LocalTensor<T>& from, const Axis& axis,
                             int64_t within_square) const {
        if constexpr (kFractalsInSquare > 1) {
            if (within_square != 0) {
                AscendC::LoadData2dTransposeParams params;
                params.repeatTimes = static_cast<uint8_t>(axis.count);
                params.srcStride = static_cast<uint16_t>(axis.src / kFractalsInSquare);
                params.dstGap = static_cast<uint16_t>(axis.dst - 1);
                params.dstFracGap = static_cast<uint16_t>(within_square - 1);
                return AscendC::LoadDataWithTranspose(to, from, params);
            }
        }
        AscendC::LoadData2DParams params;
        params.repeatTimes = static_cast<uint8_t>(axis.count);
        params.srcStride = static_cast<uint16_t>(axis.src);
        params.dstGap = static_cast<uint16_t>(axis.dst - 1);
        params.ifTranspose = within_square != 0;
        AscendC::LoadData(to, from, params);
    }

    const Job& job_;
    const Factor& factor_;
    const int64_t extent_;
    const CopyIn callback_;
    L1Cache& l1_;
    Slots& slots_;
    const SlotShape& shape_;
    Slot* slot_ = nullptr;
};

}  // namespace ascsim_matmul
