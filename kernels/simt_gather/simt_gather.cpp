// picked[i] = table[places[i]] on the Ascend 950, with the SIMT threads of all cores taking the elements in turn.
#include "kernel_operator.h"
#include "simt_api/asc_simt.h"

#ifndef THREADS
#define THREADS 1024
#endif

__simt_vf__ __launch_bounds__(THREADS) inline void GatherElements(__gm__ float* picked, __gm__ const float* table,
                                                                  __gm__ const uint32_t* places, uint32_t count) {
    // Neighbouring threads take neighbouring elements, so a warp reads one line of `places` and writes one of `picked`.
    const uint32_t allThreads = gridDim.x * blockDim.x;
    for (uint32_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += allThreads) {
        const uint32_t place = places[i];
        const float value = table[place];
        picked[i] = value;
    }
}

__global__ __vector__ void simt_gather(__gm__ float* table, __gm__ uint32_t* places, __gm__ float* picked,
                                       uint32_t count) {
    asc_vf_call<GatherElements>(dim3(THREADS), picked, table, places, count);
}
