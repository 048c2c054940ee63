// The measured products whose blocks each start at another slab of k, and fetch one slab ahead, across tiles too.
#include "common.h"

namespace {

/// How b lies in GM.
enum class Storage : uint8_t { Columns, Rows, Fractals };

constexpr uint32_t kFractal = BLOCK_CUBE * BLOCK_CUBE;

struct Tile {
    uint32_t top, left, rows, columns;
};

__aicore__ inline uint32_t parts(uint32_t length, uint32_t part) { return (length + part - 1) / part; }

/// c = a @ b in tiles of M by N. A slab of `Slab` along k fills half of L1, and a slice of `Slice` half of L0.
template <uint32_t M, uint32_t N, uint32_t Slab, uint32_t Slice, Storage B>
class Product {
public:
    __aicore__ inline Product(GM_ADDR a, GM_ADDR b, GM_ADDR c, uint32_t m, uint32_t n, uint32_t k)
        : a_(bind(a)), b_(bind(b)), c_(bind(c)), m_(m), n_(n), k_(k) {}

    __aicore__ inline void Run() {
        for (int32_t event = 0; event < 4; ++event) {
            SetFlag<HardEvent::MTE1_MTE2>(event);
            SetFlag<HardEvent::M_MTE1>(event);
        }
        const uint32_t tiles = parts(m_, M) * parts(n_, N), slabs = k_ / Slab;
        const uint32_t block = GetBlockIdx(), blocks = GetBlockNum();
        if (block < tiles) Fetch(TileAt(block), block % slabs, 0);
        int32_t side = 0;
        for (uint32_t number = block; number < tiles; number += blocks) {
            const Tile tile = TileAt(number);
            for (uint32_t done = 0; done < slabs; ++done, side ^= 1) {
                const bool last = done + 1 == slabs;
                if (!last) Fetch(tile, (block + done + 1) % slabs, side ^ 1);
                if (last && number + blocks < tiles) Fetch(TileAt(number + blocks), block % slabs, side ^ 1);
                Multiply(tile, side, done == 0, last);
            }
            const uint16_t pitch = parts(tile.rows, BLOCK_CUBE) * BLOCK_CUBE;
            Fixpipe(c_[uint64_t{tile.top} * n_ + tile.left], Sum(),
                    FixpipeParamsV220(tile.columns, tile.rows, pitch, n_, false, QuantMode_t::F322F16, 0, 1, 0, 0, 3));
        }
        for (int32_t event = 0; event < 4; ++event) {
            WaitFlag<HardEvent::MTE1_MTE2>(event);
            WaitFlag<HardEvent::M_MTE1>(event);
        }
    }

private:
    /// Tiles are numbered in bands of three rows of tiles, down each column, and every other band runs backwards.
    __aicore__ inline Tile TileAt(uint32_t number) const {
        constexpr uint32_t kBand = 3;
        const uint32_t across = parts(n_, N), band = number / (kBand * across), within = number % (kBand * across);
        const uint32_t height = min(kBand, parts(m_, M) - band * kBand);
        const uint32_t top = (band * kBand + within % height) * M;
        const uint32_t left = (band % 2 == 0 ? within / height : across - 1 - within / height) * N;
        return {top, left, min(M, m_ - top), min(N, n_ - left)};
    }

    __aicore__ static inline LocalTensor<half> SlabA(int32_t side) {
        return LocalTensor<half>(TPosition::A1, side * M * Slab * sizeof(half), M * Slab);
    }
    __aicore__ static inline LocalTensor<half> SlabB(int32_t side) {
        return LocalTensor<half>(TPosition::B1, (2 * M + side * N) * Slab * sizeof(half), N * Slab);
    }
    __aicore__ static inline LocalTensor<float> Sum() { return LocalTensor<float>(TPosition::CO1, 0, M * N); }

    __aicore__ inline void Fetch(const Tile& tile, uint32_t slab, int32_t side) {
        const uint64_t depth = slab * Slab, left = tile.left;
        WaitFlag<HardEvent::MTE1_MTE2>(side);
        DataCopy(SlabA(side), a_[uint64_t{tile.top} * k_ + depth], Nd2NzParams(1, tile.rows, Slab, 0, k_, M, 1, 0));
        SetFlag<HardEvent::MTE2_MTE1>(side);
        WaitFlag<HardEvent::MTE1_MTE2>(side + 2);
        if constexpr (B == Storage::Columns) {
            DataCopy(SlabB(side), b_[left * k_ + depth], Nd2NzParams(1, tile.columns, Slab, 0, k_, N, 1, 0));
        } else if constexpr (B == Storage::Rows) {
            DataCopy(SlabB(side), b_[depth * n_ + left], Nd2NzParams(1, Slab, tile.columns, 0, n_, Slab, 1, 0));
        } else {
            DataCopy(SlabB(side), b_[left * k_ + depth * BLOCK_CUBE],
                     DataCopyParams(parts(tile.columns, BLOCK_CUBE), Slab, k_ - Slab, 0));
        }
        SetFlag<HardEvent::MTE2_MTE1>(side + 2);
    }

    /// Loads a slice of b, which is `across` fractals wide, with one instruction for each row of fractals.
    __aicore__ static inline void LoadB(const LocalTensor<half>& to, int32_t side, uint32_t depth, uint32_t across) {
        constexpr uint32_t kDown = Slice / BLOCK_CUBE;
        if (B == Storage::Columns && across == N / BLOCK_CUBE)
            return LoadData(to, SlabB(side)[depth * N], LoadData2DParams(0, kDown * across, 1, 0, 0, false, 0));
        constexpr bool kTurned = B != Storage::Columns;
        for (uint32_t row = 0; row < kDown; ++row) {
            LoadData(to[row * across * kFractal], SlabB(side)[(depth + row * BLOCK_CUBE) * (kTurned ? BLOCK_CUBE : N)],
                     LoadData2DParams(0, across, kTurned ? Slab / BLOCK_CUBE : 1, 0, 0, kTurned, 0));
        }
    }

    __aicore__ inline void Multiply(const Tile& tile, int32_t side, bool first_slab, bool last_slab) {
        const uint32_t down = parts(tile.rows, BLOCK_CUBE), across = parts(tile.columns, BLOCK_CUBE);
        for (uint32_t depth = 0; depth < Slab; depth += Slice) {
            const auto half_of_l0 = static_cast<int32_t>(depth / Slice % 2);
            const bool first = depth == 0, last = depth + Slice == Slab;
            const LocalTensor<half> left(TPosition::A2, half_of_l0 * TOTAL_L0A_SIZE / 2, M * Slice);
            const LocalTensor<half> right(TPosition::B2, half_of_l0 * TOTAL_L0B_SIZE / 2, N * Slice);
            WaitFlag<HardEvent::M_MTE1>(half_of_l0);
            if (first) WaitFlag<HardEvent::MTE2_MTE1>(side);
            for (uint32_t row = 0; row < down; ++row) {
                LoadData(left[row * BLOCK_CUBE * Slice], SlabA(side)[depth * M + row * kFractal],
                         LoadData2DParams(0, Slice / BLOCK_CUBE, M / BLOCK_CUBE, 0, 0, false, 0));
            }
            if (last) SetFlag<HardEvent::MTE1_MTE2>(side);
            WaitFlag<HardEvent::M_MTE1>(half_of_l0 + 2);
            if (first) WaitFlag<HardEvent::MTE2_MTE1>(side + 2);
            LoadB(right, side, depth, across);
            if (last) SetFlag<HardEvent::MTE1_MTE2>(side + 2);
            SetFlag<HardEvent::MTE1_M>(0);
            WaitFlag<HardEvent::MTE1_M>(0);
            Mmad(Sum(), left, right,
                 MmadParams(down * BLOCK_CUBE, across * BLOCK_CUBE, Slice, last_slab && last ? 3 : 2, false,
                            first_slab && first));
            // Small products on one result need a barrier.
            if (down * across < 10) PipeBarrier<PIPE_M>();
            SetFlag<HardEvent::M_MTE1>(half_of_l0 + 2);
            SetFlag<HardEvent::M_MTE1>(half_of_l0);
        }
    }

    GlobalTensor<half> a_, b_, c_;
    uint32_t m_, n_, k_;
};

}  // namespace

extern "C" __global__ __cube__ void rotated_matmul(GM_ADDR a, GM_ADDR b, GM_ADDR c, uint32_t m, uint32_t n, uint32_t k,
                                                   uint32_t which) {
    switch (which) {
        case 0: return Product<128, 256, 256, 64, Storage::Columns>(a, b, c, m, n, k).Run();
        case 1: return Product<256, 128, 256, 64, Storage::Columns>(a, b, c, m, n, k).Run();
        case 2: return Product<128, 256, 256, 64, Storage::Fractals>(a, b, c, m, n, k).Run();
        case 3: return Product<32, 320, 128, 32, Storage::Fractals>(a, b, c, m, n, k).Run();
        case 4: return Product<128, 256, 256, 64, Storage::Rows>(a, b, c, m, n, k).Run();
        case 5: return Product<32, 320, 128, 32, Storage::Rows>(a, b, c, m, n, k).Run();
        default: Trap();
    }
}
