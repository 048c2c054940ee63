// Kernels whose times tests/end_to_end/time_950_test.cpp compares.
#include "kernel_operator.h"
#include "simt_api/asc_simt.h"

using namespace AscendC;

__simd_vf__ inline void move_blocks(__ubuf__ float* to, __ubuf__ float* from, uint32_t stride) {
    Reg::MaskReg all = Reg::CreateMask<float>();
    Reg::RegTensor<float> blocks;
    for (uint16_t each = 0; each < 100; ++each) {
        Reg::LoadAlign<float, Reg::DataCopyMode::DATA_BLOCK_COPY>(blocks, from, stride, all);
        Reg::StoreAlign(to + each * 64, blocks, all);
    }
}

// 100 loads of eight blocks that are `size` blocks apart.
extern "C" __global__ __vector__ void strided_loads(GM_ADDR, uint32_t size) {
    const LocalTensor<float> from(TPosition::VECCALC, 0, 2048), to(TPosition::VECCALC, 8192, 6400);
    asc_vf_call<move_blocks>((__ubuf__ float*)to.GetPhyAddr(), (__ubuf__ float*)from.GetPhyAddr(), size);
}

// An Add of `size` repeats. Its sources are never in one bank.
extern "C" __global__ __vector__ void tensor_add(GM_ADDR, uint32_t size) {
    const LocalTensor<float> all(TPosition::VECCALC, 0, 49152);
    Add(all[32768], all, all[16384 + 64], size * 64);
}

extern "C" __global__ __vector__ void copy_only(GM_ADDR x, uint32_t size) {
    GlobalTensor<float> from;
    from.SetGlobalBuffer((__gm__ float*)x);
    DataCopy(LocalTensor<float>(TPosition::VECCALC, 0, size), from, size);
}

// Reads two lines that are `size` floats apart, in turn.
__simt_vf__ inline void read_two_lines(__ubuf__ float* to, __gm__ float* x, uint32_t size) {
    float sum = 0;
    for (uint32_t each = 0; each < 32; ++each) sum += x[each] * x[size + each];
    to[0] = sum;
}

extern "C" __global__ __vector__ void two_arrays(GM_ADDR x, uint32_t size) {
    const LocalTensor<float> to(TPosition::VECCALC, 0, 8);
    asc_vf_call<read_two_lines>(dim3(1), (__ubuf__ float*)to.GetPhyAddr(), (__gm__ float*)x, size);
}
