// A library with a pure SIMT kernel. Each block reverses its 64 numbers through dynamic UB, and scales them.
#include "simt_api/asc_simt.h"

__global__ void reverse(float* x, float* y, float factor) {
    extern __ubuf__ float stage[];
    const uint32_t me = threadIdx.y * blockDim.x + threadIdx.x;
    stage[me] = x[blockIdx.y * 64 + me];
    asc_syncthreads();
    y[blockIdx.y * 64 + me] = factor * stage[63 - me];
}

extern "C" void call_reverse(float* x, float* y, float factor, uint32_t blocks) {
    reverse<<<dim3(1, blocks), dim3(16, 4), 64 * sizeof(float), nullptr>>>(x, y, factor);
}
