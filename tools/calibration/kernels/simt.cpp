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

// Each 1024 threads turn a tile of 32 by 32 through UB. With two copies of the tile, one barrier will do.
__global__ __launch_bounds__(2048) void simt_turn_tiles(float* from, float* to, uint32_t side, uint32_t pitch,
                                                        uint32_t copies) {
    __ubuf__ float tiles[2 * 32 * 34];
    const uint32_t across = threadIdx.x % 32;
    const uint32_t down = threadIdx.x / 32 % 32;
    const uint32_t together = blockDim.x / 1024;
    const uint32_t inRow = side / 32;
    uint32_t slot = threadIdx.x / 1024;
    for (uint32_t tile = blockIdx.x * together + slot; tile < inRow * inRow; tile += gridDim.x * together) {
        const uint32_t row = tile / inRow;
        const uint32_t column = tile - row * inRow;
        tiles[(slot * 32 + down) * pitch + across] = from[(row * 32 + down) * side + column * 32 + across];
        asc_syncthreads();
        to[(column * 32 + down) * side + row * 32 + across] = tiles[(slot * 32 + across) * pitch + down];
        slot ^= copies - 1;
        if (copies == 1) asc_syncthreads();
    }
}

// Interpolates in a table of half a period. The angles rise evenly, by two entries from one to the next.
__global__ void simt_table_sine(float* offsets, float* table, float* sines, uint32_t count, uint32_t entries,
                                uint32_t hints) {
    for (uint32_t i = threadIdx.x; i < count; i += blockDim.x) {
        const float offset = hints != 0 ? asc_ldcg(offsets + i) : offsets[i];
        const float angle = fmodf(fabsf(offset + i * (2 * ASCRT_PI_F / 8192)), 2 * ASCRT_PI_F);
        const bool falls = angle >= ASCRT_PI_F;
        const float place = (falls ? 2 * ASCRT_PI_F - angle : angle) * entries / ASCRT_PI_F;
        const uint32_t below = static_cast<uint32_t>(floorf(place)) % 8192;
        const float low = table[below];
        const float value = low + (place - below) * (table[below + 1 < entries ? below + 1 : 0] - low);
        sines[i] = falls ? -value : value;
    }
}

// The angles are 1.2 times their index, so most are large.
__global__ void simt_sine_cosine(float* offsets, float* sines, float* cosines, uint32_t each) {
    for (uint32_t k = 0; k < each; ++k) {
        const uint32_t i = (blockIdx.x * each + k) * blockDim.x + threadIdx.x;
        sincosf(offsets[i] + 1.2F * i, sines + i, cosines + i);
    }
}

// A sparse matrix times a vector. Rows of 1 to 64 elements start every 32 elements, and their columns are random.
__global__ void simt_sparse(float* values, uint32_t* columns, uint32_t* lengths, float* x, float* y, uint32_t rows,
                            uint32_t lanes) {
    for (uint32_t row = Me() >> (lanes == 1 ? 0 : 5); row < rows; row += Everyone() >> (lanes == 1 ? 0 : 5)) {
        const uint32_t end = row * 32 + lengths[row] % 64 + 1;
        float sum = 0;
        for (uint32_t at = row * 32 + (threadIdx.x & (lanes - 1)); at < end; at += lanes)
            sum += values[at] * x[columns[at]];
        if (lanes != 1) sum = asc_reduce_add(sum);
        if ((threadIdx.x & (lanes - 1)) == 0) y[row] = sum;
    }
}

// No `targets` means one word of UB, and then with `total` one addition to GM for each block.
__global__ __launch_bounds__(2048) void simt_atomic(ATOMIC_TYPE* counters, uint32_t targets, uint32_t used,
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
