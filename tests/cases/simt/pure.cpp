// Pure SIMT kernels. `fault` chooses a faulty version.
#include "simt_api/asc_simt.h"
#include "simt_api/cooperative_groups.h"

// z[block] = the sum of that block's 256 numbers.
__global__ void block_sums(int32_t* x, int32_t* z, uint32_t fault) {
    __ubuf__ int32_t part[256];
    const uint32_t me = threadIdx.x;
    part[me + (fault == 3 ? 64 : 0)] = x[blockIdx.x * 256 + me];  // @fill
    for (uint32_t span = 128; span > 0; span /= 2) {
        if (fault == 2 && me >= span) return;
        if (fault != 1) asc_syncthreads();           // @barrier
        if (me < span) part[me] += part[me + span];  // @add
    }
    if (me == 0) z[blockIdx.x] = part[0];
}

extern __ubuf__ int32_t spare[];

__global__ void rotate(int32_t* x, int32_t* z) {
    const uint32_t me = threadIdx.y * blockDim.x + threadIdx.x;
    spare[me] = x[me];  // @spare
    asc_syncthreads();
    z[me] = spare[(me + 1) % 64];  // @spare_read
}

// Every thread stores the same value, or its own.
__global__ void one_place(int32_t* z, uint32_t fault) {
    z[0] = fault != 0 ? threadIdx.x : 7;  // @one_place
}

// The block that comes last adds up what the others have left.
__global__ void last_block(int32_t* x, int32_t* parts, uint32_t* count, int32_t* z, uint32_t fault) {
    __ubuf__ bool is_last;
    const int32_t sum = asc_reduce_add(x[blockIdx.x * 32 + threadIdx.x]);
    if (threadIdx.x == 0) parts[blockIdx.x] = sum;  // @leave
    if (fault == 0) asc_threadfence();
    if (threadIdx.x == 0) is_last = asc_atomic_inc(count, 99) == gridDim.x - 1;
    asc_syncthreads();
    if (is_last && threadIdx.x < gridDim.x) asc_atomic_add(z, parts[threadIdx.x]);  // @gather_parts
}

// Block 0 waits for block 1, and then reads a word whose line it has had in its cache.
__global__ void hand_over(int32_t* words, volatile int32_t* flags, int32_t* z, uint32_t fault) {
    if (blockIdx.x == 1) {
        words[1] = 7;
        asc_threadfence();
        flags[0] = 1;
        return;
    }
    const int32_t first = words[0];
    while (flags[0] == 0) {
    }
    if (fault == 0) asc_dcci_single(words);
    z[0] = first + words[1];  // @stale
}

// Lanes that go different ways in a loop meet again in each iteration.
__global__ void warp_calls(int32_t* z) {
    const int32_t lane = laneid();
    int32_t* row = z + threadIdx.x * 12;
    row[0] = asc_shfl(lane, 5, 16);
    row[1] = asc_shfl_up(lane, 2, 8);
    row[2] = asc_shfl_down(lane, 3);
    row[3] = asc_shfl_xor(lane, 9, 8);
    row[4] = asc_ballot(lane % 3 == 0);
    row[5] = asc_all(lane < 31) + 2 * asc_any(lane == 31);
    row[6] = asc_reduce_max(lane * 1.5f) + asc_reduce_min(lane - 4);
    int32_t met = 0;
    for (int32_t round = 0; round < 3; ++round) {
        met += __popc(asc_activemask());
        if (lane % 4 == round) met += 100 * __popc(asc_activemask());
    }
    row[7] = met;
    row[8] = lanemask_lt();
    auto tile = cooperative_groups::tiled_partition<8>(cooperative_groups::this_thread_block());
    row[9] = tile.shfl_down(lane, 1) + 100 * tile.meta_group_rank();
    row[10] = cooperative_groups::binary_partition(tile, lane % 2 == 0).shfl(lane, 1);
    __ubuf__ cooperative_groups::block_tile_memory<64> memory;
    row[11] =
        cooperative_groups::tiled_partition<64>(cooperative_groups::this_thread_block(memory)).shfl(threadIdx.x, 40);
}

__global__ void idle_lane(int32_t* z, uint32_t lanes) {
    if (threadIdx.x < lanes) z[threadIdx.x % 16] = asc_shfl(7, 20);  // @idle_lane
}

// The last warp of a reduction needs no barrier if its array is volatile.
__global__ void in_step(int32_t* x, int32_t* z) {
    __ubuf__ volatile int32_t part[32];
    part[threadIdx.x] = x[threadIdx.x];
    for (uint32_t span = 16; span > 0; span /= 2) {
        if (threadIdx.x < span) part[threadIdx.x] += part[threadIdx.x + span];
    }
    if (threadIdx.x == 0) z[0] = part[0];
}

// All lanes load the counter before the first of them changes it.
__global__ void one_load(int32_t* z) {
    __ubuf__ int32_t counter[1];
    if (threadIdx.x == 0) counter[0] = 5;
    asc_syncthreads();
    const int32_t seen = *static_cast<__ubuf__ volatile int32_t*>(counter);
    if (threadIdx.x == 0) asc_atomic_cas(counter, seen, seen + 1);
    z[threadIdx.x] = seen;
}

__global__ void atomics(int32_t* z, float* real) {
    const int32_t me = threadIdx.x;
    asc_atomic_add(z, me);
    asc_atomic_sub(z + 1, 2);
    asc_atomic_max(z + 2, me - 9);
    asc_atomic_min(z + 3, me - 9);
    asc_atomic_or(z + 4, 1 << me % 5);
    asc_atomic_xor(z + 5, me * me);
    asc_atomic_inc(reinterpret_cast<uint32_t*>(z + 6), 9);
    asc_atomic_dec(reinterpret_cast<uint32_t*>(z + 7), 9);
    if (asc_atomic_cas(z + 8, 0, 5) == 0) asc_atomic_add(z + 9, 1);
    asc_atomic_exch(z + 10, 15);
    asc_atomic_and(z + 11, 6);
    asc_atomic_add(real, 0.25f);
}

// x lies between 0.1 and 0.9.
__global__ void library(float* x, float* z) {
    const float v = x[threadIdx.x];
    float sine = 0;
    float cosine = 0;
    sincosf(v, &sine, &cosine);
    int power = 0;
    const float fraction = frexpf(v, &power);
    const half2 pair = __hfmax2(make_half2(__float2half_rd(v), 2), make_half2(2, 3), make_half2(0, 1));
    const bfloat16x2_t wide = __float2bfloat162_rn(3) * __floats2bfloat162_rn(2, 5);
    const float4 four = make_float4(v, 1, 2, 3) * 2;
    const float all[] = {expf(v),
                         logf(v),
                         sine,
                         cosine,
                         tanhf(v),
                         powf(v, 1.5f),
                         rsqrtf(v),
                         erff(erfinvf(v)),
                         normcdff(normcdfinvf(v)),
                         sinpif(v),
                         erfcxf(v),
                         cyl_bessel_i0f(v),
                         tgammaf(v),
                         norm3df(v, 1, 2),
                         fraction + power,
                         fmodf(7, v),
                         pair.x + pair.y,
                         __high2float(wide),
                         four.x + four.w,
                         static_cast<float>(__float2int_ru(10 * v)),
                         static_cast<float>(AscendC::Simt::UintDiv<uint32_t>(1000, 613566757, 3)),
                         AscendC::Simt::Log1p(v),
                         static_cast<float>(__byte_perm(0x04030201, 0x08070605, 0x0073) & 0xFFFF),
                         expf(-100 * v - 90)};
    for (uint32_t i = 0; i < 24; ++i) z[threadIdx.x * 24 + i] = all[i];
}

__global__ void wild(int32_t* z, uint32_t fault) {
    if (fault == 1) *static_cast<volatile int32_t*>(nullptr) = 1;  // @no_pointer
    assert(fault != 2 || threadIdx.x != 33);                       // @assertion
    if (threadIdx.x == 35) printf("thread %u of %u\n", threadIdx.x, blockDim.x);
    z[threadIdx.x] = 7;
}

// Each thread has a run of its own, or all take the elements in turn.
__global__ __launch_bounds__(2048) void doubled(float* x, float* z, uint32_t each, uint32_t in_runs) {
    for (uint32_t k = 0; k < each; ++k) {
        const uint32_t i = in_runs != 0 ? threadIdx.x * each + k : k * blockDim.x + threadIdx.x;
        z[i] = 2 * x[i];  // @doubled
    }
}

// The rest of the library, mostly by its older names.
__global__ void older_library(float* x, float* z) {
    using namespace AscendC::Simt;
    using AscendC::RoundMode;
    const float v = x[GetThreadIdx()];
    int quotient = 0;
    float* row = z + GetThreadIdx() * 47;
    *row++ = Tan(v);
    *row++ = Tanpi(v / 4);
    *row++ = Cospi(v / 4);
    *row++ = Asin(v);
    *row++ = Acos(v);
    *row++ = Atan(v);
    *row++ = Atan2(v, -2.0F);
    *row++ = Sinh(v);
    *row++ = Cosh(v);
    *row++ = Asinh(v);
    *row++ = Acosh(v * 16);
    *row++ = Atanh(v);
    *row++ = Exp2(v);
    *row++ = Exp10(v);
    *row++ = Expm1(v);
    *row++ = Log2(v);
    *row++ = Log10(v);
    *row++ = Logb(v) + Ilogb(v);
    *row++ = Cbrt(v) * Rcbrt(8.0F);
    *row++ = Hypot(v, 2.0F);
    *row++ = Rnorm4d(v, 1.0F, 2.0F, 3.0F);
    *row++ = Erfc(Erfcinv(v));
    *row++ = Lgamma(v);
    *row++ = CylBesselI1(v);
    *row++ = Jn(2, v);
    *row++ = Round(2.5F) + Rint(2.5F) * 10;
    *row++ = Floor(-v) + Ceil(v) * 10 + Trunc(v);
    *row++ = Fma(v, 2.0F, 0.0F) * CopySign(1.0F, -v);
    *row++ = RemQuo(29.0F, 4.0F, &quotient) + 10 * quotient;
    *row++ = Fdim(3.0F, 1.0F) + ScaLbn(1.0F, 3);
    *row++ = Max(3, -4) + Min(2.0F, 5.0F) + Abs(-3) + Mod(7.0F, 4.0F);
    *row++ = static_cast<float>(Sqrt(half(6.25F)));
    *row++ = Cast<int32_t, float, RoundMode::CAST_FLOOR>(-2.5F);
    *row++ = static_cast<float>(Cast<half, int32_t, RoundMode::CAST_CEIL>(2049));
    *row++ = Clz(1) + Popc(7U) + Ffs(8) + (Brev(1U) >> 31);
    *row++ = MulHi(1U << 31, 6U) + UintDiv<uint64_t>(1000, 0x2492492492492493, 3);
    *row++ = IsNan(ASCRT_NAN_F) + IsInf(ASCRT_INF_F) + IsFinite(v);
    *row++ = WarpReduceAddSync(1) + WarpShflSync(laneid(), 3) + WarpAllSync(1) + Uni(0);
    *row++ = __half2int_rna(half(-2.5F)) + __float2uint_rz(-3.0F) * 1.0F;
    *row++ = static_cast<float>(__float2bfloat16_ru(1.001F));
    *row++ = static_cast<float>(__float2half_ro(2048.5F));
    *row++ = __half2float(h2exp(make_half2(0, 1)).x);
    *row++ = __hbltx2(make_half2(1, 2), make_half2(2, 3)) + __hneu(ASCRT_NAN_FP16, ASCRT_NAN_FP16) +
             __hbnex2(make_half2(ASCRT_NAN_FP16, 1), make_half2(0, 0));
    *row++ = __asc_cvt_float2_to_fp8x2(make_float2(1, -2), __ASC_NOSAT, __ASC_E4M3);
    *row++ = __hif822float2(__float22hif82_rna(make_float2(1, 1.5F))).y;
    *row++ = __hadd(7, 2) + __rhadd(7, 2) + __sad(-1, 3, 1) + __mul24(0x1000002, -3);
    *row++ = static_cast<int32_t>(v * 1e12F) / 2147483647;
}
