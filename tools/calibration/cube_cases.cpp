// Kernels with the structure of the measured cube cases: their tiles, their order of access and their flags.
#include "kernel_operator.h"

using namespace AscendC;

namespace {

__aicore__ inline GlobalTensor<half> bind(GM_ADDR address, bool past_l2 = false) {
    GlobalTensor<half> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(address));
    if (past_l2) tensor.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);
    return tensor;
}

constexpr uint32_t kTileM = 128, kTileN = 256, kSliceK = 64;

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

__aicore__ inline void multiply_slice(Slabs& a, Slabs& b, const LocalTensor<float>& sum, uint32_t slice,
                                      uint32_t slices) {
    const auto side = static_cast<int32_t>(slice % 2);
    const LocalTensor<half> left(TPosition::A2, side * TOTAL_L0A_SIZE / 2, kTileM * kSliceK);
    const LocalTensor<half> right(TPosition::B2, side * TOTAL_L0B_SIZE / 2, kTileN * kSliceK);
    WaitFlag<HardEvent::M_MTE1>(side);
    const LocalTensor<half> a_slice = a.Take(slice), b_slice = b.Take(slice);
    LoadData3DParamsV2<half> whole;
    whole.l1H = 1;
    whole.l1W = whole.mExtension = kTileM;
    whole.channelSize = whole.kExtension = kSliceK;
    LoadData(left, a_slice, whole);
    for (uint32_t done = 0; done < kSliceK; done += BLOCK_CUBE)
        LoadData(right[done * kTileN], b_slice[done * kTileN],
                 LoadData2DParams(0, kTileN / BLOCK_CUBE, 1, 0, 0, false, 0));
    a.Release(slice);
    b.Release(slice);
    SetFlag<HardEvent::MTE1_M>(side);
    WaitFlag<HardEvent::MTE1_M>(side);
    Mmad(sum, left, right, MmadParams(kTileM, kTileN, kSliceK, slice + 1 == slices ? 3 : 2, false, slice == 0));
    SetFlag<HardEvent::M_MTE1>(side);
    b.FetchAfter(slice);
    a.FetchAfter(slice);
}

}  // namespace

/// As load_matrix, but into L1 in the NZ layout.
extern "C" __global__ __aicore__ void load_strips(GM_ADDR x, uint32_t rows, uint32_t columns, uint32_t tile_rows,
                                                  uint32_t tile_columns, uint32_t slices, uint32_t passes, bool shared,
                                                  uint32_t stagger) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIC_ONLY);
    const GlobalTensor<half> x_gm = bind(x, shared);
    const LocalTensor<half> tile(TPosition::A1, 0, tile_rows * tile_columns);
    const uint32_t bands = rows / tile_rows / (shared ? 1 : GetBlockNum());
    const uint32_t first = shared ? 0 : bands * GetBlockIdx();
    const uint32_t strip = columns / slices;
    for (uint32_t sweep = 0; sweep < slices * passes; ++sweep) {
        for (uint32_t step = 0; step < bands; ++step) {
            const uint64_t band = first + (step + stagger * GetBlockIdx()) % bands;
            for (uint32_t column = 0; column < strip; column += tile_columns) {
                DataCopy(tile, x_gm[band * tile_rows * columns + uint64_t{sweep} / passes * strip + column],
                         Nd2NzParams(1, tile_rows, min(tile_columns, strip - column), 0, columns, tile_rows, 1, 0));
            }
        }
    }
}

/// c = a @ b.T for square matrices, with unit flags. A block has `share_rows` by `share_columns` of c, or what is left
/// at the edge, in each of `rounds` bands.
extern "C" __global__ __aicore__ void pipelined_matmul(GM_ADDR a, GM_ADDR b, GM_ADDR c, uint32_t side_length,
                                                       uint32_t share_rows, uint32_t share_columns, uint32_t rounds) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIC_ONLY);
    Slabs a_slabs(a, side_length, kTileM, 8, 0, 0);
    Slabs b_slabs(b, side_length, kTileN, 4, TOTAL_L1_SIZE / 2, 2);
    const GlobalTensor<half> c_gm = bind(c);
    const LocalTensor<float> sum(TPosition::CO1, 0, kTileM * kTileN);
    const FixpipeParamsV220 to_half(kTileN, kTileM, kTileM, side_length, false, QuantMode_t::F322F16, 0, 1, 0, 0, 3);
    const uint32_t shares_down = side_length / share_rows / rounds;
    const uint32_t first_column = GetBlockIdx() / shares_down * share_columns;
    const uint32_t slices = side_length / kSliceK;

    for (int32_t side = 0; side < 2; ++side) SetFlag<HardEvent::M_MTE1>(side);
    for (uint32_t round = 0; round < rounds; ++round) {
        const uint32_t first_row = (round * shares_down + GetBlockIdx() % shares_down) * share_rows;
        for (uint32_t left = first_column; left < min(first_column + share_columns, side_length); left += kTileN) {
            for (uint32_t top = first_row; top < first_row + share_rows; top += kTileM) {
                a_slabs.Begin(top);
                b_slabs.Begin(left);
                for (uint32_t slice = 0; slice < slices; ++slice) multiply_slice(a_slabs, b_slabs, sum, slice, slices);
                Fixpipe(c_gm[uint64_t{top} * side_length + left], sum, to_half);
            }
        }
    }
    for (int32_t side = 0; side < 2; ++side) WaitFlag<HardEvent::M_MTE1>(side);
}
