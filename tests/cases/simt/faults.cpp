// Faults of threads, and of the calls beside them. With `fixed`, a kernel runs its corrected version.
#include "kernel_operator.h"
#include "simt_api/asc_simt.h"

using namespace AscendC;

#define PURE(name) __global__ void name(int32_t* words, float* z, uint32_t fixed)
#define MIXED(name) __global__ __vector__ void name(__gm__ int32_t* words, __gm__ float* z, uint32_t fixed)

PURE(cleared_bins) {
    __ubuf__ int32_t bins[4];
    if (threadIdx.x < 4) bins[threadIdx.x] = 0;  // @clear
    if (fixed) asc_syncthreads();
    asc_atomic_add(bins + threadIdx.x % 4, 1);  // @count
}

PURE(early_total) {
    asc_atomic_add(words, 1);  // @add
    if (fixed) asc_syncthreads();
    if (threadIdx.x == blockDim.x - 1) z[0] = words[0];  // @total
}

PURE(after_fence) {
    __ubuf__ float part[64];
    asc_threadfence_block();
    part[threadIdx.x] = threadIdx.x;  // @fenced_store
    if (fixed) asc_syncthreads();
    if (threadIdx.x >= 32) z[threadIdx.x] = part[threadIdx.x - 32];  // @unfenced_load
}

// Block 2 reads the word of block 0, which has not added to the counter.
PURE(short_count) {
    if (threadIdx.x != 0) return;
    z[blockIdx.x * 32] = 1;  // @own_word
    asc_threadfence();
    if (fixed || blockIdx.x != 0) asc_atomic_add(words, 1);
    if (blockIdx.x != 2) return;
    while (asc_ldcg(words) != 2 + fixed) {
    }
    z[100] = asc_ldcg(z);  // @uncounted
}

// The second warp raises the flag, and the first may not have stored yet.
PURE(one_warp_flags) {
    if (blockIdx.x == 0) {
        z[threadIdx.x] = 1;  // @both_warps
        asc_threadfence();
        if (fixed) asc_syncthreads();
        if (threadIdx.x == 32) asc_atomic_exch(words, 1);
        return;
    }
    while (asc_ldcg(words) == 0) {
    }
    z[64 + threadIdx.x] = asc_ldcg(z + threadIdx.x);  // @flagged
}

// Each block has read the line of the results before it counts.
PURE(last_block) {
    if (threadIdx.x != 0) return;
    z[blockIdx.x] += 1;  // @part
    asc_threadfence();
    if (asc_atomic_add(words, 1) != gridDim.x - 1) return;
    if (fixed) asc_dcci_entire(z);
    z[64] = z[0] + z[1] + z[2];  // @stale
}

PURE(plain_poll) {
    if (blockIdx.x == 0) asc_atomic_exch(words, 1);
    if (fixed) {
        while (asc_ldcg(words) == 0) continue;
    } else {
        while (words[0] == 0) continue;  // @poll
    }
}

// The store that opens the lock does not come straight after a fence.
PURE(volatile_unlock) {
    while (asc_atomic_cas(words, 0, 1) != 0) continue;
    z[blockIdx.x] = 1;
    *static_cast<volatile int32_t*>(words) = 0;
}

PURE(skipped_barrier) {
    for (uint32_t i = 0; i < 2; ++i) {
        if (fixed || i == threadIdx.x % 2) asc_syncthreads();  // @every_other
        z[threadIdx.x] += 1;
    }
}

// With 2 it only reads outside.
PURE(own_array) {
    float last[4] = {};
    last[threadIdx.x % (fixed ? 4 : 5)] = 1;                    // @own_store
    z[threadIdx.x] = last[threadIdx.x % (fixed == 2 ? 5 : 4)];  // @own_load
}

PURE(pairs) {
    const float2 pair = *reinterpret_cast<float2*>(words + (fixed ? 2 : 1));  // @pair
    z[threadIdx.x] = pair.x + pair.y;
}

PURE(narrow_atomic) {
    auto* sum = reinterpret_cast<half*>(words);
    asc_atomic_add(sum, half(1));
    if (!fixed) z[threadIdx.x] = asc_atomic_add(sum, half(1));  // @narrow
}

__simt_vf__ inline void ones(__gm__ float* z) { z[threadIdx.x] = 1; }

MIXED(full_ub) {
    TPipe pipe;
    TBuf<> all;
    const uint32_t bytes = (fixed ? 216 : 220) * 1024;
    pipe.InitBuffer(all, bytes);  // @all
    Duplicate(all.Get<float>(), 1.0f, bytes / 4);
    asc_vf_call<ones>(dim3(32), z);
}

MIXED(cleared_counter) {
    if (GetBlockIdx() == 0) WriteGmByPassDCache(words, 0);  // @first_value
    if (fixed) SyncAll();
    AtomicAdd(words, 1);  // @update
}

// Block 2 is the last to count, but only a look at the result could tell it so.
MIXED(unused_ticket) {
    WriteGmByPassDCache(words + 32 * (GetBlockIdx() + 1), 7);  // @left
    for (int i = 0; i < 50 * GetBlockIdx(); ++i) WriteGmByPassDCache(words + 32 * (GetBlockIdx() + 1) + 1, i);
    if (fixed && AtomicAdd(words, 1) != 2) return;
    if (!fixed) AtomicAdd(words, 1);
    if (fixed || GetBlockIdx() == 2) z[0] = ReadGmByPassDCache(words + 32);  // @taken
}

// With 2 a plain store opens the lock.
MIXED(locked_add) {
    auto* lock = reinterpret_cast<__gm__ uint32_t*>(words);
    while (AtomicCas(lock, 0U, 1U) != 0) {
    }
    WriteGmByPassDCache(words + 32, ReadGmByPassDCache(words + 32) + 1);
    fixed == 2 ? WriteGmByPassDCache(lock, 0U) : static_cast<void>(AtomicExch(lock, 0U));
}

// With 2 the cache holds a store.
MIXED(past_the_cache) {
    GlobalTensor<int32_t> tensor;
    tensor.SetGlobalBuffer(words);
    fixed == 2 ? tensor.SetValue(0, 5) : static_cast<void>(tensor.GetValue(0));  // @cached
    AtomicAdd(words, 1);                                                         // @bypass
    if (fixed != 0) DataCacheCleanAndInvalid<int32_t, CacheLine::SINGLE_CACHE_LINE>(tensor);
    z[0] = tensor.GetValue(0);  // @old_value
}

inline float on_host(float value) { return value + 1; }
__simt_callee__ inline int depth(int count) { return count == 0 ? 0 : depth(count - 1) + 1; }  // @recursion

__simt_vf__ inline void refused_threads(__gm__ float* z, const float* plain) {  // @plain
    z[threadIdx.x] = on_host(expf(*plain)) + depth(threadIdx.x);                // @host
}

MIXED(refused) {
    const float two = 2;
    asc_vf_call<refused_threads>(dim3(4), z, &two);
    if (fixed == 7) words[0] = blockIdx.x;  // @index
    if (fixed == 8) ones(z);                // @direct
}
