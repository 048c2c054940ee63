// Brings the scales of an MX factor to the cube, as Feeder does its elements. In L1 they are fractals of 16 pairs, and
// those along K follow each other.
#pragma once

#include "ascsim/matmul/l1_cache.h"

namespace ascsim_matmul {

class ScaleFeeder {
public:
    ASCSIM_FN ScaleFeeder(const Job& job, const Scales& scales, L1Cache& l1, Slots& slots, const SlotShape& shape)
        : job_(job), scales_(scales), l1_(l1), slots_(slots), shape_(shape) {}

    /// Has the piece that holds these scales in L1. A piece is one base block wide.
    ASCSIM_FN void move_to(int64_t outer, int64_t outers, int64_t k) {
        if (shape_.count == 0) return;
        const PieceId piece{job_.owner, job_.serial, outer, k - k % shape_.k};
        slot_ = slots_.find(piece);
        if (slot_ != nullptr) return;
        slot_ = &slots_.claim(piece, l1_.freed);
        fetch(slots_.tensor(*slot_), outer, outers, piece.k / kTermsOfPair, pairs_in(piece));
        slot_->loaded = l1_.loaded.mark();
    }

    ASCSIM_FN bool leaves_slot(int64_t k, int64_t k_end) const {
        return slot_ != nullptr && (k == k_end || k == slot_->piece.k + shape_.k);
    }
    ASCSIM_FN void used_until(Fence::Mark mark) {
        if (slot_ != nullptr) slot_->last_use = mark;
    }

    /// Loads the scales of the base block that is in `factor`, in L0A or L0B.
    ASCSIM_FN void load(const Tensor& factor, int64_t outer, int64_t outers, int64_t k, int64_t ks) const {
        const PieceId piece = slot_ != nullptr ? slot_->piece : PieceId{};
        if (slot_ != nullptr) l1_.loaded.await(slot_->loaded);
        AscendC::LoadData2DMxParams params;
        params.xStartPosition = static_cast<uint16_t>((outer - piece.outer) / kSide);
        params.yStartPosition = static_cast<uint16_t>((k - piece.k) / kTermsOfPair);
        params.xStep = static_cast<uint8_t>(pieces(outers, kSide));
        params.dstStride = params.yStep = static_cast<uint8_t>(pieces(ks, kTermsOfPair));
        params.srcStride = static_cast<uint16_t>(slot_ != nullptr ? pairs_in(piece) : scales_.pairs);
        ascsim_api::load_scales(ascsim_api::scales_beside(factor),
                                slot_ != nullptr ? slots_.tensor(*slot_) : scales_.tensor, params);
    }

private:
    static constexpr int64_t kPairBytes = 2;

    ASCSIM_FN int64_t pairs_in(const PieceId& piece) const {
        return pieces(least(shape_.k, job_.single.k - piece.k), kTermsOfPair);
    }

    ASCSIM_FN void fetch(const Tensor& dst, int64_t outer, int64_t outers, int64_t pair, int64_t pairs) const {
        const int64_t strip = pairs * kBlockBytes;
        if (scales_.fractal) {
            const int64_t pitch = scales_.pairs * kBlockBytes;
            const int64_t strips = pieces(outers, kSide);
            return copy_window<uint8_t>(dst, {0, strips, strip, strip}, scales_.tensor,
                                        {outer / kSide * pitch + pair * kBlockBytes, strips, strip, pitch});
        }
        // With a pair for an element, the layout is the NZ of a matrix that has a row for each pair along K.
        const int64_t along_k = (scales_.k_in_rows ? 1 : scales_.outers) * kPairBytes;
        const int64_t across = (scales_.k_in_rows ? scales_.pairs : 1) * kPairBytes;
        const Tensor src = advanced(scales_.tensor, pair * along_k + outer * across);
        const ascsim::NdToNzParameters shape{1, pairs, outers * kPairBytes, 0, along_k, strip, kBlockBytes};
        ascsim_api::issue("DataCopy",
                          ascsim_api::with<ascsim::Opcode::GatherToNz>({shape, kPairBytes, across, kBlockBytes}),
                          {&dst, ascsim::DType::Fp8E8M0}, {&src, ascsim::DType::Fp8E8M0});
    }

    const Job& job_;
    const Scales& scales_;
    L1Cache& l1_;
    Slots& slots_;
    const SlotShape& shape_;
    Slot* slot_ = nullptr;
};

}  // namespace ascsim_matmul
