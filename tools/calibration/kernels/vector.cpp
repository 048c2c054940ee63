// The kernels of the measured vector cases. Each has the tiles, buffers and flags that its source describes.
#include "common.h"

namespace {

__aicore__ inline Share own_share(uint32_t total) { return share_of(total, GetBlockNum(), GetBlockIdx()); }

template <typename T = half>
__aicore__ inline LocalTensor<T> placed(uint32_t address, uint32_t count) {
    return LocalTensor<T>(TPosition::VECCALC, address, count);
}

/// Runs `load`, `compute` and `store` for each tile on one or two sets of buffers, ordered by hand-written flags.
template <uint32_t sides, typename Load, typename Compute, typename Store>
__aicore__ inline void ping_pong(uint32_t tiles, Load load, Compute compute, Store store) {
    for (uint32_t side = 0; side < sides; ++side) {
        SetFlag<HardEvent::V_MTE2>(side);
        SetFlag<HardEvent::MTE3_V>(side);
    }
    for (uint32_t tile = 0; tile < tiles; ++tile) {
        const uint32_t side = tile % sides;
        WaitFlag<HardEvent::V_MTE2>(side);
        load(tile, side);
        SetFlag<HardEvent::MTE2_V>(side);
        WaitFlag<HardEvent::MTE2_V>(side);
        WaitFlag<HardEvent::MTE3_V>(side);
        compute(tile, side);
        SetFlag<HardEvent::V_MTE2>(side);
        SetFlag<HardEvent::V_MTE3>(side);
        WaitFlag<HardEvent::V_MTE3>(side);
        store(tile, side);
        SetFlag<HardEvent::MTE3_V>(side);
    }
    for (uint32_t side = 0; side < sides; ++side) {
        WaitFlag<HardEvent::V_MTE2>(side);
        WaitFlag<HardEvent::MTE3_V>(side);
    }
}

/// The ladder's six buffers fill UB, so the Ascend 950 has larger ones.
constexpr bool kLargeUb = TOTAL_UB_SIZE > 192 * 1024;
constexpr uint32_t kSlot = kLargeUb ? 43680 : 32 * 1024;
constexpr uint32_t kLargeTile = kLargeUb ? 21760 : 16384;

/// Rows of 8,192 elements are shared out. Buffers lie a slot apart, unless `packed` puts each y straight after its x.
template <uint32_t tile, uint32_t sides, bool packed = false, bool scalar = false>
__aicore__ inline void add_tiles(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length, bool bypass = false) {
    constexpr uint32_t kRow = 8192;
    const Share rows = own_share(length / kRow);
    const uint32_t first = rows.first * kRow, count = rows.count * kRow;
    const GlobalTensor<half> x_gm = bind(x, bypass)[first], y_gm = bind(y, bypass)[first], z_gm = bind(z)[first];
    const auto x_of = [&](uint32_t side) { return placed(side * (packed ? 2 : 3) * kSlot, tile); };
    const auto y_of = [&](uint32_t side) {
        return placed(packed ? side * 2 * kSlot + tile * 2 : (side * 3 + 1) * kSlot, tile);
    };
    const auto z_of = [&](uint32_t side) {
        return placed(packed ? 4 * kSlot + side * tile * 2 : (side * 3 + 2) * kSlot, tile);
    };
    const auto size_of = [&](uint32_t index) { return count - index * tile < tile ? count - index * tile : tile; };
    ping_pong<sides>((count + tile - 1) / tile,
                     [&](uint32_t index, uint32_t side) {
                         DataCopy(x_of(side), x_gm[index * tile], size_of(index));
                         DataCopy(y_of(side), y_gm[index * tile], size_of(index));
                     },
                     [&](uint32_t index, uint32_t side) {
                         const LocalTensor<half> a = x_of(side), b = y_of(side), sum = z_of(side);
                         if (!scalar) return Add(sum, a, b, size_of(index));
                         for (uint32_t at = 0; at < tile; ++at)
                             sum.SetValue(at, static_cast<float>(a.GetValue(at)) + static_cast<float>(b.GetValue(at)));
                     },
                     [&](uint32_t index, uint32_t side) { DataCopy(z_gm[index * tile], z_of(side), size_of(index)); });
}

}  // namespace

extern "C" __global__ __aicore__ void queue_add(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length, uint32_t tile,
                                                uint8_t buffers) {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> xs;
    TQue<TPosition::VECIN, 1> ys;
    TQue<TPosition::VECOUT, 1> zs;
    pipe.InitBuffer(xs, buffers, tile * sizeof(half));
    pipe.InitBuffer(ys, buffers, tile * sizeof(half));
    pipe.InitBuffer(zs, buffers, tile * sizeof(half));
    const GlobalTensor<half> x_gm = bind(x), y_gm = bind(y), z_gm = bind(z);
    const Share tiles = own_share(length / tile);
    for (uint32_t at = tiles.first * tile; at < (tiles.first + tiles.count) * tile; at += tile) {
        LocalTensor<half> a = xs.AllocTensor<half>();
        LocalTensor<half> b = ys.AllocTensor<half>();
        DataCopy(a, x_gm[at], tile);
        DataCopy(b, y_gm[at], tile);
        xs.EnQue(a);
        ys.EnQue(b);
        a = xs.DeQue<half>();
        b = ys.DeQue<half>();
        LocalTensor<half> sum = zs.AllocTensor<half>();
        Add(sum, a, b, tile);
        zs.EnQue(sum);
        xs.FreeTensor(a);
        ys.FreeTensor(b);
        sum = zs.DeQue<half>();
        DataCopy(z_gm[at], sum, tile);
        zs.FreeTensor(sum);
    }
}

/// The steps of the vendor's ladder, each of which is compiled for its own tile.
extern "C" __global__ __aicore__ void placed_add(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length, uint32_t step) {
    switch (step) {
        case 0: return add_tiles<4096, 1, false, true>(x, y, z, length);
        case 1:
        case 2: return add_tiles<4096, 1>(x, y, z, length);
        case 3: return add_tiles<kLargeTile, 1>(x, y, z, length);
        case 4:
        case 5: return add_tiles<kLargeTile, 2>(x, y, z, length, step == 5);
        case 6: return add_tiles<16256, 2, true>(x, y, z, length, true);
        default: Trap();
    }
}

/// Loads a matrix tile by tile and does nothing with it. Each of `slices` strips of columns is read `passes` times.
/// With `shared` every block reads all rows past L2, starting `stagger` bands of rows after the block before it.
extern "C" __global__ __aicore__ void load_matrix(GM_ADDR x, uint32_t rows, uint32_t columns, uint32_t tile_rows,
                                                  uint32_t tile_columns, uint32_t slices, uint32_t passes, bool shared,
                                                  uint32_t stagger) {
    const GlobalTensor<half> x_gm = bind(x, shared);
    const LocalTensor<half> tile = placed(0, tile_rows * tile_columns);
    const Share bands = shared ? Share{0, rows / tile_rows} : own_share(rows / tile_rows);
    const uint32_t strip = columns / slices;
    for (uint32_t sweep = 0; sweep < slices * passes; ++sweep) {
        for (uint32_t step = 0; step < bands.count; ++step) {
            const uint64_t band = bands.first + (step + stagger * GetBlockIdx()) % bands.count;
            for (uint32_t column = 0; column < strip; column += tile_columns) {
                const uint32_t width = strip - column < tile_columns ? strip - column : tile_columns;
                const DataCopyExtParams shape{static_cast<uint16_t>(tile_rows), width * 2, (columns - width) * 2, 0, 0};
                DataCopyPad(tile, x_gm[band * tile_rows * columns + sweep / passes * strip + column], shape,
                            DataCopyPadExtParams<half>());
            }
        }
    }
}

/// Turns a square matrix into strips of 16 columns, with a vector Copy whose strips lie `pitch` blocks apart in UB.
extern "C" __global__ __aicore__ void to_strips(GM_ADDR x, GM_ADDR z, uint32_t side_length, uint16_t pitch) {
    constexpr uint32_t kRows = 144, kColumns = 128, kStrip = 16, kColumnGroups = 8;
    const GlobalTensor<half> x_gm = bind(x), z_gm = bind(z);
    const Share bands =
        share_of((side_length + kRows - 1) / kRows, GetBlockNum() / kColumnGroups, GetBlockIdx() / kColumnGroups);
    const uint32_t across = side_length / kColumns / kColumnGroups;
    const auto top = [&](uint32_t index) { return (bands.first + index / across) * kRows; };
    const auto left = [&](uint32_t index) {
        return (GetBlockIdx() % kColumnGroups * across + index % across) * kColumns;
    };
    const auto height = [&](uint32_t index) {
        return static_cast<uint16_t>(side_length - top(index) < kRows ? side_length - top(index) : kRows);
    };
    const auto rows_of = [&](uint32_t side) { return placed(side * kRows * kColumns * 2, kRows * kColumns); };
    const auto strips_of = [&](uint32_t side) {
        return placed((2 * kRows + side * pitch) * kColumns * 2, pitch * kColumns);
    };
    ping_pong<2>(
        bands.count * across,
        [&](uint32_t index, uint32_t side) {
            const DataCopyParams shape{height(index), kColumns / kStrip,
                                       static_cast<uint16_t>((side_length - kColumns) / kStrip), 0};
            DataCopy(rows_of(side), x_gm[top(index) * side_length + left(index)], shape);
        },
        [&](uint32_t index, uint32_t side) {
            Copy(strips_of(side), rows_of(side), uint64_t{kColumns}, static_cast<uint8_t>(height(index)),
                 {pitch, 1, 1, kColumns / kStrip});
        },
        [&](uint32_t index, uint32_t side) {
            const DataCopyParams shape{kColumns / kStrip, height(index), static_cast<uint16_t>(pitch - height(index)),
                                       static_cast<uint16_t>(side_length - height(index))};
            DataCopy(z_gm[top(index) * kStrip + left(index) * side_length], strips_of(side), shape);
        });
}

/// A thousand Adds of 4,096 floats at the given UB addresses.
extern "C" __global__ __aicore__ void add_loop(uint32_t a, uint32_t b, uint32_t sum, uint8_t a_block_stride,
                                               uint8_t a_repeat_stride) {
    constexpr uint32_t kCount = 4096;
    for (int round = 0; round < 1000; ++round) {
        Add(placed<float>(sum, kCount), placed<float>(a, kCount), placed<float>(b, kCount), uint64_t{64}, kCount / 64,
            {1, a_block_stride, 1, 8, a_repeat_stride, 8});
    }
}
