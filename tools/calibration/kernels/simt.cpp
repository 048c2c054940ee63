// Kernels with the structure of the measured SIMT cases. Their times depend on their data only where it says so.
#include "kernel_operator.h"
#include "simt_api/asc_simt.h"

#ifndef ATOMIC_TYPE
#define ATOMIC_TYPE int32_t
#endif

__aicore__ inline uint32_t Me() { return blockIdx.x * blockDim.x + threadIdx.x; }
__aicore__ inline uint32_t Everyone() { return gridDim.x * blockDim.x; }

__global__ __launch_bounds__(2048) void simt_empty() {}

// The places are random.
__global__ __launch_bounds__(2048) void simt_gather(float* table, uint32_t* places, float* picked, uint32_t rows,
                                                    uint32_t count) {
    for (uint32_t i = Me(); i < count; i += Everyone()) picked[i] = table[places[i] < rows ? places[i] : 0];
}

// With `turned`, each warp stores a piece of a column.
__global__ __launch_bounds__(2048) void simt_move(float* from, float* to, uint32_t side, uint32_t turned) {
    if (turned == 0) {
        for (uint32_t i = Me(); i < side * side; i += Everyone()) to[i] = from[i];
        return;
    }
    for (uint32_t i = Me(); i < side * side; i += Everyone()) to[(i - i / side * side) * side + i / side] = from[i];
}

// The 32 by 32 threads of `tile` load it from a square matrix, or store its transpose. `down` is a thread's row.
template <bool kStores>
__aicore__ inline void MoveTile(float* matrix, __ubuf__ float* tile, uint32_t pitch, uint32_t number, uint32_t down,
                                uint32_t side) {
    const uint32_t row = number / (side / 32);
    const uint32_t column = number - row * (side / 32);
    if (kStores) matrix[(column * 32 + down) * side + row * 32 + threadIdx.x] = tile[threadIdx.x * pitch + down];
    if (!kStores) tile[down * pitch + threadIdx.x] = matrix[(row * 32 + down) * side + column * 32 + threadIdx.x];
}

// Each half of a block's threads turns one tile.
__aicore__ inline void TurnPair(float* from, float* to, __ubuf__ float* both, uint32_t first, uint32_t side,
                                uint32_t tiles) {
    const uint32_t which = threadIdx.y / 32;
    if (first + which < tiles) MoveTile<false>(from, both + which * 1024, 32, first + which, threadIdx.y % 32, side);
    asc_syncthreads();
    if (first + which < tiles) MoveTile<true>(to, both + which * 1024, 32, first + which, threadIdx.y % 32, side);
}

__global__ __launch_bounds__(2048) void simt_turn_two_tiles(float* from, float* to, uint32_t side, uint32_t tiles) {
    __ubuf__ float both[2 * 1024];
    TurnPair(from, to, both, 2 * blockIdx.x, side, tiles);
}

__global__ __launch_bounds__(2048) void simt_turn_tile_pairs(float* from, float* to, uint32_t side, uint32_t tiles) {
    __ubuf__ float both[2 * 1024];
    for (uint32_t first = 2 * blockIdx.x; first < tiles; first += 2 * gridDim.x) {
        TurnPair(from, to, both, first, side, tiles);
        asc_syncthreads();
    }
}

// With two copies of the tile, one barrier will do.
template <uint32_t kPitch, uint32_t kCopies>
__aicore__ inline void TurnTiles(float* from, float* to, __ubuf__ float* copies, uint32_t side, uint32_t tiles) {
    for (uint32_t number = blockIdx.x, copy = 0; number < tiles; number += gridDim.x, copy ^= kCopies - 1) {
        MoveTile<false>(from, copies + copy * 32 * kPitch, kPitch, number, threadIdx.y, side);
        asc_syncthreads();
        MoveTile<true>(to, copies + copy * 32 * kPitch, kPitch, number, threadIdx.y, side);
        if (kCopies == 1) asc_syncthreads();
    }
}

__global__ void simt_turn_tiles(float* from, float* to, uint32_t side, uint32_t tiles, uint32_t padded,
                                uint32_t copies) {
    __ubuf__ float room[2 * 32 * 34];
    if (padded == 0) return TurnTiles<32, 1>(from, to, room, side, tiles);
    copies == 1 ? TurnTiles<34, 1>(from, to, room, side, tiles) : TurnTiles<34, 2>(from, to, room, side, tiles);
}

// Interpolates in a table of half a period.
template <bool kHints>
__aicore__ inline void TableSine(float* angles, float* table, float* sines, uint32_t count, uint32_t entries) {
    for (uint32_t i = threadIdx.x; i < count; i += blockDim.x) {
        const float given = kHints ? asc_ldcg(angles + i) : angles[i];
        const float angle = fmodf(fabsf(given), 2 * ASCRT_PI_F);
        const bool falls = angle >= ASCRT_PI_F;
        const float place = (falls ? 2 * ASCRT_PI_F - angle : angle) * entries / ASCRT_PI_F;
        const auto below = static_cast<uint32_t>(floorf(place));
        const float low = table[below];
        const float value = low + (place - below) * (table[below + 1 < entries ? below + 1 : 0] - low);
        const float sine = falls != (given < 0) ? -value : value;
        if (kHints) asc_stcg(sines + i, sine);
        if (!kHints) sines[i] = sine;
    }
}

__global__ void simt_table_sine(float* angles, float* table, float* sines, uint32_t count, uint32_t entries,
                                uint32_t hints) {
    if (hints != 0) return TableSine<true>(angles, table, sines, count, entries);
    TableSine<false>(angles, table, sines, count, entries);
}

// Most of the angles are large.
__aicore__ inline void SineAndCosine(float* angles, float* sines, float* cosines, uint32_t each) {
    for (uint32_t k = 0; k < each; ++k) {
        const uint32_t i = (blockIdx.x * each + k) * blockDim.x + threadIdx.x;
        sincosf(angles[i], sines + i, cosines + i);
    }
}

__global__ __launch_bounds__(1024) void simt_sine_cosine(float* angles, float* sines, float* cosines, uint32_t each) {
    SineAndCosine(angles, sines, cosines, each);
}

__global__ __launch_bounds__(512) void simt_bounded_sine_cosine(float* angles, float* sines, float* cosines,
                                                                uint32_t each) {
    SineAndCosine(angles, sines, cosines, each);
}

// A matrix in compressed rows times a vector, with `kLanes` threads for each row.
template <uint32_t kLanes>
__aicore__ inline void SparseProduct(float* values, uint32_t* columns, uint32_t* starts, float* x, float* y,
                                     uint32_t rows) {
    for (uint32_t row = Me() / kLanes; row < rows; row += Everyone() / kLanes) {
        const uint32_t first = starts[row], end = starts[row + 1];
        float sum = 0;
        for (uint32_t at = first + threadIdx.x % kLanes; at < end; at += kLanes) sum += values[at] * x[columns[at]];
        if (kLanes != 1) sum = asc_reduce_add(sum);
        if (threadIdx.x % kLanes == 0) y[row] = sum;
    }
}

__global__ void simt_sparse(float* values, uint32_t* columns, uint32_t* starts, float* x, float* y, uint32_t rows,
                            uint32_t lanes) {
    if (lanes == 1) return SparseProduct<1>(values, columns, starts, x, y, rows);
    SparseProduct<32>(values, columns, starts, x, y, rows);
}

// No `targets` means one word of UB, and then with `total` one addition to GM for each block.
__global__ __launch_bounds__(2048) void simt_atomic(ATOMIC_TYPE* counters, uint64_t targets, uint32_t used,
                                                    uint32_t total) {
    __ubuf__ int32_t local[1];
    [[maybe_unused]] volatile int64_t old = 0;
    if (total != 0) {
        if (threadIdx.x == 0) local[0] = 0;
        asc_syncthreads();
    }
    if (targets == 0 && used != 0) old = asc_atomic_add(local, 1);
    if (targets == 0 && used == 0) asc_atomic_add(local, 1);
    if (targets != 0 && used != 0) old = asc_atomic_add(counters + Me() % targets, 1);
    if (targets != 0 && used == 0) asc_atomic_add(counters + Me() % targets, 1);
    if (total == 0) return;
    asc_syncthreads();
    if (threadIdx.x == 0) asc_atomic_add(counters, local[0]);
}

template <bool kByMagic>
__simt_vf__ __launch_bounds__(2048) inline void Divide(__ubuf__ uint32_t* to, __ubuf__ uint32_t* from, uint32_t by,
                                                       uint32_t count) {
    if (Me() >= count) return;
    const uint32_t value = from[threadIdx.x];
    to[threadIdx.x] = kByMagic ? AscendC::Simt::UintDiv<uint32_t>(value, 0x24924925, by / 2) : value / by;
}

__global__ __vector__ void simt_divide(__gm__ uint32_t* from, __gm__ uint32_t* to, uint32_t count, uint32_t by,
                                       uint32_t magic) {
    using namespace AscendC;
    const LocalTensor<uint32_t> in(TPosition::VECIN, 0, 2048);
    const LocalTensor<uint32_t> out(TPosition::VECOUT, 8192, 2048);
    GlobalTensor<uint32_t> source;
    GlobalTensor<uint32_t> result;
    source.SetGlobalBuffer(from + GetBlockIdx() * 2048);
    result.SetGlobalBuffer(to + GetBlockIdx() * 2048);
    DataCopy(in, source, 2048);
    SetFlag<HardEvent::MTE2_V>(0);
    WaitFlag<HardEvent::MTE2_V>(0);
    auto* dividends = (__ubuf__ uint32_t*)in.GetPhyAddr();
    auto* quotients = (__ubuf__ uint32_t*)out.GetPhyAddr();
    if (magic != 0) asc_vf_call<Divide<true>>(dim3(2048), quotients, dividends, by, count);
    if (magic == 0) asc_vf_call<Divide<false>>(dim3(2048), quotients, dividends, by, count);
    SetFlag<HardEvent::V_MTE3>(0);
    WaitFlag<HardEvent::V_MTE3>(0);
    DataCopy(result, out, 2048);
}
