// Brings A or B to the cube: pieces from GM into L1 as fractals, then base blocks from there into L0A or L0B.
#pragma once

#include "ascsim/matmul/l1_cache.h"

namespace ascsim_matmul {

/// The distances between fractals in L0A or L0B, along the outer dimension and along K.
struct CubeSteps {
    int64_t outer = 0;
    int64_t k = 0;
};

template <typename T>
class Feeder {
public:
    ASCSIM_FN Feeder(const Job& job, const Factor& factor, int64_t extent, const Loader& loader, L1Cache& l1,
                     Slots& slots, const SlotShape& shape)
        : job_(job),
          factor_(factor),
          extent_(extent),
          loader_(loader),
          l1_(l1),
          slots_(slots),
          shape_(shape),
          fetcher_(factor, in_bands()) {}

    /// Makes the piece that holds this element the current one. Says whether it was not that already.
    ASCSIM_FN bool move_to(int64_t outer, int64_t k) {
        if (loader_.load != nullptr) {
            lent_piece_ = piece_at(outer, k);
            const Place place = place_of(lent_piece_);
            lent_ = loader_.load(place.row, place.column, place.height, place.width);
        }
        if (!in_slots()) return false;
        const PieceId piece = piece_at(outer, k);
        if (slot_ != nullptr && slot_->piece.is(piece)) return false;
        slot_ = &fetch(piece, nullptr);
        return true;
    }

    /// Gives the current base block back to the kernel's module, if it came from one.
    ASCSIM_FN void release() const {
        if (loader_.release == nullptr) return;
        const Place place = place_of(lent_piece_);
        loader_.release(lent_, place.row, place.column);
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

    /// Whether a walk along K has finished with the current slot once it is at `k`.
    ASCSIM_FN bool leaves_slot(int64_t k, int64_t k_end) const {
        return in_slots() && (k == k_end || k == slot_->piece.k + shape_.k);
    }
    ASCSIM_FN void used_until(Fence::Mark mark) {
        if (in_slots()) slot_->last_use = mark;
    }

    /// Loads `outers` by `ks` elements of the current piece into L0A or L0B.
    ASCSIM_FN void load(const Tensor& dst, CubeSteps to, int64_t outer, int64_t outers, int64_t k, int64_t ks) const {
        const PieceId piece = in_slots() ? slot_->piece : lent_piece_;
        if (in_slots()) l1_.loaded.await(slot_->loaded);
        const Tensor whole = in_slots() ? slots_.tensor(*slot_) : loader_.load != nullptr ? lent_ : factor_.tensor;
        const FractalSteps from = fetcher_.steps_of(stored(piece));
        const int64_t row = factor_.k_in_rows ? outer - piece.outer : k - piece.k;
        const int64_t column = factor_.k_in_rows ? stored_k(k - piece.k) : outer - piece.outer;
        const int64_t offset = (row / kSide * from.down + column / kStrip * from.across) * kFractalBytes;
        const Tensor src = advanced(whole, offset);
        if constexpr (kInNz) return load_rectangle(dst, src, from.across, to.k, outers, ks);
        if constexpr (ASCSIM_SPLIT_CORES && std::is_same_v<T, int8_t>) {
            if (factor_.sparse) {
                return load_sparse(dst, src,
                                   advanced(whole, shape_.value_bytes(kBits<T>) + offset / kValuesPerIndexByte),
                                   pieces(outers, kSide), {pieces(stored_k(ks), kStrip), from.across, to.k});
            }
        }
        if constexpr (kStrip < kSide) {
            if (!factor_.k_in_rows && !in_bands())
                return load_as_image(dst, whole, stored(piece), {row, column, ks, outers});
        }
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

    /// A piece as the kernel's own code is told of it: in the matrix as it is multiplied, at a count of base blocks.
    struct Place {
        int row;
        int column;
        int height;
        int width;
    };

    /// One direction of a load. The steps count fractals.
    struct Axis {
        int64_t count;
        int64_t src;
        int64_t dst;
    };

    /// False if the kernel or its module keeps the matrix in L1.
    ASCSIM_FN bool in_slots() const { return factor_.tensor.space != Space::L1 && loader_.load == nullptr; }
    /// A float load transposes two neighbouring strips at once, so they must lie side by side: in bands of 16 rows.
    /// What the kernel's own code puts into L1 is always NZ.
    ASCSIM_FN bool in_bands() const {
        return !kInNz && kStrip < kSide && !factor_.k_in_rows && in_slots() && loader_.callback == nullptr;
    }
    ASCSIM_FN int64_t stored_k(int64_t k) const { return factor_.sparse ? pieces(k, kSparseShare) : k; }

    ASCSIM_FN PieceId piece_at(int64_t outer, int64_t k) const {
        return {job_.owner, job_.serial, outer - outer % shape_.outer, k - k % shape_.k};
    }

    ASCSIM_FN Stored stored(const PieceId& piece) const {
        const int64_t outers = least(shape_.outer, extent_ - piece.outer);
        const int64_t ks = least(shape_.k, job_.single.k - piece.k);
        return factor_.k_in_rows ? Stored{piece.outer, stored_k(piece.k), outers, stored_k(ks)}
                                 : Stored{piece.k, piece.outer, ks, outers};
    }

    ASCSIM_FN Place place_of(const PieceId& piece) const {
        const bool left = &factor_ == &job_.a;
        const auto outer = static_cast<int>(piece.outer / (left ? job_.base.m : job_.base.n));
        const auto k = static_cast<int>(piece.k / job_.base.k);
        const auto outers = static_cast<int>(least(shape_.outer, extent_ - piece.outer));
        const auto ks = static_cast<int>(least(shape_.k, job_.single.k - piece.k));
        return left ? Place{outer, k, outers, ks} : Place{k, outer, ks, outers};
    }

    ASCSIM_FN Slot& fetch(const PieceId& piece, const Slot* in_use) {
        if (Slot* const found = slots_.find(piece)) return *found;
        Slot& slot = slots_.claim(piece, l1_.freed, in_use);
        const Tensor room = slots_.tensor(slot);
        if (loader_.callback != nullptr) {
            const Place place = place_of(piece);
            loader_.callback(typed<LocalTensor<int8_t>>(room), reinterpret_cast<const void*>(factor_.tensor.address),
                             place.row, place.column, place.height, place.width, job_.user_info, job_.user_data);
        } else {
            fetcher_.copy(room, stored(piece));
        }
        if (factor_.sparse) fetcher_.copy_indices(advanced(room, shape_.value_bytes(kBits<T>)), stored(piece));
        slot.loaded = l1_.loaded.mark();
        return slot;
    }

    /// On a chip whose L0A is NZ, one instruction loads a base block either way round.
    ASCSIM_FN void load_rectangle(const Tensor& dst, const Tensor& src, int64_t src_stride, int64_t dst_stride,
                                  int64_t outers, int64_t ks) const {
        const int64_t rows = factor_.k_in_rows ? pieces(outers, kSide) : padded(ks, kSquare) / kSide;
        const int64_t strips = factor_.k_in_rows ? pieces(ks, kStrip) : padded(outers, kSquare) / kStrip;
        ascsim_api::issue("LoadData",
                          ascsim_api::with<ascsim::Opcode::LoadGrid>(
                              {0, 0, rows, strips, src_stride, dst_stride, !factor_.k_in_rows}),
                          {&dst, ascsim_api::kDType<T>}, {&src, ascsim_api::kDType<T>});
    }

    /// An instruction takes the `fractals` that one strip has, with their indices.
    static ASCSIM_FN void load_sparse(const Tensor& dst, const Tensor& src, const Tensor& indices, int64_t fractals,
                                      const Axis& strips) {
        AscendC::LoadData2DParams params;
        params.repeatTimes = static_cast<uint8_t>(fractals);
        for (int64_t each = 0; each < strips.count; ++each) {
            const int64_t offset = each * strips.src * kFractalBytes;
            AscendC::LoadDataWithSparse(typed<LocalTensor<T>>(advanced(dst, each * strips.dst * kFractalBytes)),
                                        typed<LocalTensor<T>>(advanced(src, offset)),
                                        typed<LocalTensor<uint8_t>>(advanced(indices, offset / kValuesPerIndexByte)),
                                        params);
        }
    }

    /// Only the convolution load can transpose floats that are NZ. To it, `piece` is an image of one line.
    ASCSIM_FN void load_as_image(const Tensor& dst, const Tensor& src, const Stored& piece, const Stored& part) const {
        AscendC::LoadData3DParamsV2<T> params;
        params.l1H = 1;
        params.l1W = static_cast<uint16_t>(padded(piece.rows, kSide));
        params.channelSize = static_cast<uint16_t>(padded(piece.columns, kStrip));
        params.mStartPt = static_cast<uint16_t>(part.row);
        params.kStartPt = static_cast<uint16_t>(part.column);
        params.mExtension = static_cast<uint16_t>(padded(part.rows, &factor_ == &job_.a ? kSide : kStrip));
        params.kExtension = static_cast<uint16_t>(padded(part.columns, kStrip));
        params.enTranspose = &factor_ == &job_.a;
        AscendC::LoadData(typed<LocalTensor<T>>(dst), typed<LocalTensor<T>>(src), params);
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
    const Loader& loader_;
    L1Cache& l1_;
    Slots& slots_;
    const SlotShape& shape_;
    const Fetcher<T> fetcher_;
    Slot* slot_ = nullptr;
    /// The base block that the kernel's module has given. A matrix in TSCM is one piece, which starts at its corner.
    PieceId lent_piece_;
    Tensor lent_ = {};
};

}  // namespace ascsim_matmul
