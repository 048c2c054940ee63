// Threads that wait for one another through memory, and patterns that only look like races.
#include "simt_api/asc_simt.h"

// Each of `takers` lanes of each warp adds one under a lock.
__global__ void locked_sum(uint32_t* lock, int32_t* z, uint32_t takers, uint32_t fences) {
    for (bool done = laneid() >= takers; !done;) {
        if (asc_atomic_cas(lock, 0, 1) != 0) continue;  // @take
        z[0] = asc_ldcg(z) + 1;                         // @guarded
        if (fences != 0) asc_threadfence();
        asc_atomic_exch(lock, 0);
        done = true;
    }
}

// Blocks 0 and 1 each leave a word and raise a flag. Block 2 waits for one flag, and reads the word of block 0.
__global__ void two_flags(int32_t* words, volatile int32_t* flags, int32_t* z, uint32_t awaited, uint32_t relays) {
    if (blockIdx.x < 2) {
        while (blockIdx.x == 1 && relays != 0 && flags[0] == 0) {
        }
        words[blockIdx.x] = 7;  // @leave
        asc_threadfence();
        flags[blockIdx.x] = 1;
        return;
    }
    while (flags[awaited] == 0) {
    }
    z[0] = asc_ldcg(words);  // @collect
}

struct Flags {
    volatile int32_t* words;
    int32_t* tries;
};

// Block 0 waits for three flags through a member, and stores while it waits.
__global__ void busy_wait(int32_t* words, int32_t* tries, int32_t* z) {
    Flags all[2] = {{words, tries}, {words, tries}};
    Flags& flags = all[blockIdx.x];
    if (blockIdx.x == 1) {
        asc_threadfence();
        if (threadIdx.x < 3) flags.words[threadIdx.x] = 2;
        return;
    }
    while (flags.words[0] + flags.words[1] + flags.words[2] != 6) flags.tries[threadIdx.x] = 0;
    z[threadIdx.x] = flags.words[2];
}

// All blocks meet at a counter, and then each reads the word of the next.
__global__ void grid_barrier(int32_t* words, uint32_t* count, int32_t* z) {
    if (threadIdx.x == 0) words[blockIdx.x] = 7;
    asc_threadfence();
    asc_syncthreads();
    if (threadIdx.x == 0) {
        asc_atomic_add(count, 1);
        while (asc_ldcg(count) != gridDim.x) {
        }
    }
    asc_syncthreads();
    if (threadIdx.x == blockDim.x - 1) z[blockIdx.x] = words[(blockIdx.x + 1) % gridDim.x];
}

// A lane changes a word by an exchange, and then its whole warp polls that word in step. Nobody holds a lock.
__global__ void polls_in_step(int32_t* z) {
    __ubuf__ uint32_t word[1];
    volatile uint32_t* seen = word;
    if (threadIdx.x == 0) word[0] = 0;
    asc_syncthreads();
    if (threadIdx.x == 32) asc_atomic_exch(word, 2);
    for (uint32_t tries = 0; *seen != 2; ++tries) {
        if (threadIdx.x == 0 && tries == 3) tries += asc_atomic_cas(word, 0, 1);
    }
    z[threadIdx.x] = 7;
}

// Different lanes reach one word in different iterations.
__global__ void mark_seen(int32_t* z, uint32_t fault) {
    for (uint32_t k = 0; k < 4; ++k) z[(threadIdx.x + k) % 64] = fault != 0 ? k + 1 : 1;  // @mark
}

__global__ void many_loops(int32_t* z, int32_t count) {
    int32_t sum = 0;
    for (int32_t a = 0; a < count; ++a) {
        for (int32_t b = 0; b < count; ++b) sum += 1;
    }
    for (int32_t c = 0; c < count; ++c) sum += 10;
    for (int32_t d = 0; d < count; ++d) sum += 100;
    for (int32_t e = 0; e < count; ++e) sum += 1000;
    for (int32_t f = 0; f < count; ++f) sum += 10000;
    for (int32_t g = 0; g < count; ++g) sum += asc_reduce_max(100000);
    z[threadIdx.x] = sum;
}

// With `polls` the thread waits for a flag that nobody raises, and otherwise it only computes.
__global__ void endless(volatile int32_t* flags, uint32_t polls) {
    while (polls != 0 && flags[0] == 0) {
    }
    for (uint32_t i = threadIdx.x; i != 1; i += 2) {
    }
}
