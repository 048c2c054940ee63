// What the large products on the basic API have in common. A tile of the result fills L0C.
#pragma once

#include "common.h"

constexpr uint32_t kTileN = 256, kSliceK = 64, kTileM = TOTAL_L0C_SIZE / sizeof(float) / kTileN;

/// One factor's two slabs in L1. Its rows run along k, and a slab holds `slices` slices of `rows` rows.
class Slabs {
public:
    __aicore__ inline Slabs(GM_ADDR factor, uint32_t k, uint32_t rows, uint32_t slices, uint32_t address,
                            int32_t first_event)
        : factor_(bind(factor)),
          k_(k),
          rows_(rows),
          slices_(slices),
          first_event_(first_event),
          both_(TPosition::A1, address, 2 * rows * slices * kSliceK) {
        for (int32_t side = 0; side < 2; ++side) SetFlag<HardEvent::MTE1_MTE2>(first_event + side);
    }
    __aicore__ inline ~Slabs() {
        for (int32_t side = 0; side < 2; ++side) WaitFlag<HardEvent::MTE1_MTE2>(first_event_ + side);
    }

    __aicore__ inline void Begin(uint32_t top) {
        top_ = top;
        Fetch(0);
    }
    /// Refills a slab as soon as its last slice has been asked for.
    __aicore__ inline void FetchAfter(uint32_t slice) {
        if (slice == 0) Fetch(1);
        if ((slice + 1) % slices_ == 0) Fetch(slice / slices_ + 2);
    }
    __aicore__ inline LocalTensor<half> Take(uint32_t slice) {
        if (slice % slices_ == 0) WaitFlag<HardEvent::MTE2_MTE1>(Event(slice / slices_));
        return both_[slice % (2 * slices_) * rows_ * kSliceK];
    }
    __aicore__ inline void Release(uint32_t slice) {
        if ((slice + 1) % slices_ == 0) SetFlag<HardEvent::MTE1_MTE2>(Event(slice / slices_));
    }

private:
    __aicore__ inline int32_t Event(uint32_t slab) const { return first_event_ + static_cast<int32_t>(slab % 2); }
    __aicore__ inline void Fetch(uint32_t slab) {
        const uint32_t depth = slices_ * kSliceK;
        if (slab * depth >= k_) return;
        WaitFlag<HardEvent::MTE1_MTE2>(Event(slab));
        DataCopy(both_[slab % 2 * rows_ * depth], factor_[uint64_t{top_} * k_ + uint64_t{slab} * depth],
                 Nd2NzParams(1, rows_, depth, 0, k_, rows_, 1, 0));
        SetFlag<HardEvent::MTE2_MTE1>(Event(slab));
    }

    GlobalTensor<half> factor_;
    uint32_t k_, rows_, slices_;
    int32_t first_event_;
    LocalTensor<half> both_;
    uint32_t top_ = 0;
};

/// A block has `rows` by `columns` of a square result, or what is left at the edge, in each of `rounds` bands.
struct Shares {
    uint32_t side_length, rows, columns, rounds;

    /// Calls `work` with the top left corner of each of the block's tiles.
    template <typename Work>
    __aicore__ inline void EachTile(uint32_t block, Work work) const {
        const uint32_t down = side_length / rows / rounds, first_column = block / down * columns;
        for (uint32_t round = 0; round < rounds; ++round) {
            const uint32_t first_row = (round * down + block % down) * rows;
            for (uint32_t left = first_column; left < min(first_column + columns, side_length); left += kTileN) {
                for (uint32_t top = first_row; top < first_row + rows; top += kTileM) work(top, left);
            }
        }
    }
};
