// Kernels with the structure of the measured cube cases: their tiles, their order of access and their flags.
#include "slabs.h"

namespace {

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

/// a @ b.T with unit flags. `store` gets each tile's sums and their place in the result.
template <typename Store>
__aicore__ inline void multiply(GM_ADDR a, GM_ADDR b, const Shares& shares, Store store) {
    Slabs a_slabs(a, shares.side_length, kTileM, 8, 0, 0);
    Slabs b_slabs(b, shares.side_length, kTileN, 4, TOTAL_L1_SIZE / 2, 2);
    const LocalTensor<float> sum(TPosition::CO1, 0, kTileM * kTileN);
    const uint32_t slices = shares.side_length / kSliceK;
    for (int32_t side = 0; side < 2; ++side) SetFlag<HardEvent::M_MTE1>(side);
    shares.EachTile(GetBlockIdx(), [&](uint32_t top, uint32_t left) {
        a_slabs.Begin(top);
        b_slabs.Begin(left);
        for (uint32_t slice = 0; slice < slices; ++slice) multiply_slice(a_slabs, b_slabs, sum, slice, slices);
        store(sum, uint64_t{top} * shares.side_length + left);
    });
    for (int32_t side = 0; side < 2; ++side) WaitFlag<HardEvent::M_MTE1>(side);
}

/// GELU as x / (1 + exp(b (x + a x^3))), in place on half a tile of GM.
__aicore__ inline void activate(const GlobalTensor<float>& place, uint32_t side_length) {
    constexpr uint32_t kRows = kTileM / 2, kCount = kRows * kTileN, kRowBytes = kTileN * sizeof(float);
    const LocalTensor<float> x(TPosition::VECCALC, 0, kCount), y(TPosition::VECCALC, kCount * sizeof(float), kCount);
    const uint32_t gap = side_length * sizeof(float) - kRowBytes;
    DataCopyPad(x, place, DataCopyExtParams(kRows, kRowBytes, gap, 0, 0), DataCopyPadExtParams<float>());
    SetFlag<HardEvent::MTE2_V>(0);
    WaitFlag<HardEvent::MTE2_V>(0);
    const auto in_order = [](auto... steps) { ((steps(), PipeBarrier<PIPE_V>()), ...); };
    in_order([&] { Mul(y, x, x, kCount); }, [&] { Mul(y, y, x, kCount); }, [&] { Muls(y, y, 0.044715F, kCount); },
             [&] { Add(y, x, y, kCount); }, [&] { Muls(y, y, -1.595769F, kCount); }, [&] { Exp(y, y, kCount); },
             [&] { Adds(y, y, 1.0F, kCount); });
    Div(y, x, y, kCount);
    SetFlag<HardEvent::V_MTE3>(0);
    WaitFlag<HardEvent::V_MTE3>(0);
    DataCopyPad(place, y, DataCopyExtParams(kRows, kRowBytes, 0, gap, 0));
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

extern "C" __global__ __cube__ void pipelined_matmul(GM_ADDR a, GM_ADDR b, GM_ADDR c, uint32_t side_length,
                                                     uint32_t share_rows, uint32_t share_columns, uint32_t rounds) {
    const FixpipeParamsV220 to_half(kTileN, kTileM, kTileM, side_length, false, QuantMode_t::F322F16, 0, 1, 0, 0, 3);
    multiply(a, b, {side_length, share_rows, share_columns, rounds},
             [&](const LocalTensor<float>& sum, uint64_t at) { Fixpipe(bind(c)[at], sum, to_half); });
}

/// The same product in float. Each tile goes to GM, where the block's two vector cores apply GELU to a half each.
extern "C" __global__ __mix__(1, 2) void matmul_gelu(GM_ADDR a, GM_ADDR b, GM_ADDR c, uint32_t side_length,
                                                     uint32_t share_rows, uint32_t share_columns) {
    constexpr uint16_t kStored = 8;
    const Shares shares{side_length, share_rows, share_columns, 1};
    if ASCEND_IS_AIC {
        const FixpipeParamsV220 plain(kTileN, kTileM, kTileM, side_length, false, QuantMode_t::NoQuant, 0, 1, 0, 0, 3);
        multiply(a, b, shares, [&](const LocalTensor<float>& sum, uint64_t at) {
            Fixpipe(bind<float>(c)[at], sum, plain);
            CrossCoreSetFlag<2, PIPE_FIX>(kStored);
        });
    } else {
        shares.EachTile(GetBlockIdx() / 2, [&](uint32_t top, uint32_t left) {
            CrossCoreWaitFlag(kStored);
            activate(bind<float>(c)[(top + GetSubBlockIdx() * kTileM / 2) * side_length + left], side_length);
        });
    }
}
