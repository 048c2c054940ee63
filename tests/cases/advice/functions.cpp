// Vector functions of the Ascend 950 for the advice tests. See pairs.txt.
#include "simt_api/asc_simt.h"

using namespace AscendC;
using Floats = __ubuf__ float*;

template <bool kScales, bool kShifts>
__simd_vf__ void Affine(Floats to, Floats from, uint16_t turns) {
    Reg::MaskReg all = Reg::CreateMask<float>();
    Reg::RegTensor<float> value;
    for (uint16_t turn = 0; turn < turns; ++turn) {
        Reg::LoadAlign(value, from + turn * 64);
        if constexpr (kScales) Reg::Muls(value, value, 2.0f, all);
        if constexpr (kShifts) Reg::Adds(value, value, 1.0f, all);
        Reg::StoreAlign(to + turn * 64, value, all);
    }
}

template <int kSums>
__simd_vf__ void Sum(Floats to, Floats from, uint16_t turns) {
    Reg::MaskReg all = Reg::CreateMask<float>();
    Reg::RegTensor<float> value, sums[kSums];
    for (uint16_t each = 0; each < kSums; ++each) Reg::Duplicate(sums[each], 0.0f);
    for (uint16_t turn = 0; turn < turns / kSums; ++turn) {
        for (uint16_t each = 0; each < kSums; ++each) {
            Reg::LoadAlign(value, from + (turn * kSums + each) * 64);
            Reg::Mul(value, value, value, all);
            Reg::Add(sums[each], sums[each], value, all);  // @sum
        }
    }
    for (uint16_t each = 1; each < kSums; ++each) Reg::Add(sums[0], sums[0], sums[each], all);
    Reg::StoreAlign(to, sums[0], all);
}

// With `sums` it adds up squares in that many partial sums. Without, it scales and shifts in two functions or in one.
extern "C" __global__ __vector__ void in_registers(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length, uint32_t rounds,
                                                   uint32_t fused, uint32_t sums) {
    GlobalTensor<float> input, output;
    input.SetGlobalBuffer((__gm__ float*)x, length);
    output.SetGlobalBuffer((__gm__ float*)z, length);
    LocalTensor<float> loaded(TPosition::VECCALC, 0, length), result(TPosition::VECCALC, 4 * length, length);
    const Floats from = (Floats)loaded.GetPhyAddr(), to = (Floats)result.GetPhyAddr();
    const uint16_t turns = length / 64;

    DataCopy(loaded, input, length);
    SetFlag<HardEvent::MTE2_V>(0);
    WaitFlag<HardEvent::MTE2_V>(0);
    for (uint32_t round = 0; round < rounds; ++round) {
        if (sums == 1) asc_vf_call<Sum<1>>(to, from, turns);
        if (sums == 2) asc_vf_call<Sum<2>>(to, from, turns);
        if (sums == 4) asc_vf_call<Sum<4>>(to, from, turns);
        if (sums == 8) asc_vf_call<Sum<8>>(to, from, turns);
        if (sums > 0) continue;
        if (fused != 0) {
            asc_vf_call<Affine<true, true>>(to, from, turns);
        } else {
            asc_vf_call<Affine<true, false>>(to, from, turns);
            asc_vf_call<Affine<false, true>>(to, to, turns);
        }
    }
    SetFlag<HardEvent::V_MTE3>(0);
    WaitFlag<HardEvent::V_MTE3>(0);
    DataCopy(output, result, 64);
}

__simt_vf__ inline void AffineByThreads(Floats to, Floats from, uint32_t count) {
    for (uint32_t i = threadIdx.x; i < count; i += blockDim.x) to[i] = from[i] * 2 + 1;
}

// Each buffer has a mutex. With `threads`, a SIMT function does the arithmetic.
extern "C" __global__ __vector__ void locked(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length, uint32_t tile,
                                             uint32_t buffers, uint32_t threads) {
    GlobalTensor<float> input, output;
    input.SetGlobalBuffer((__gm__ float*)x, length);
    output.SetGlobalBuffer((__gm__ float*)z, length);
    for (uint32_t each = 0; each < length / tile; ++each) {
        const uint8_t in = each & (buffers - 1), out = buffers + in;
        LocalTensor<float> loaded(TPosition::VECCALC, in * 4 * tile, tile),
            result(TPosition::VECCALC, out * 4 * tile, tile);
        const Floats from = (Floats)loaded.GetPhyAddr(), to = (Floats)result.GetPhyAddr();
        Mutex::Lock<PIPE_MTE2>(in);  // @lock
        DataCopy(loaded, input[each * tile], tile);
        Mutex::Unlock<PIPE_MTE2>(in);
        Mutex::Lock<PIPE_V>(in);
        Mutex::Lock<PIPE_V>(out);
        threads ? asc_vf_call<AffineByThreads>(dim3(threads), to, from, tile)
                : asc_vf_call<Affine<true, true>>(to, from, tile / 64);
        Mutex::Unlock<PIPE_V>(in);
        Mutex::Unlock<PIPE_V>(out);
        Mutex::Lock<PIPE_MTE3>(out);
        DataCopy(output[each * tile], result, tile);
        Mutex::Unlock<PIPE_MTE3>(out);
    }
}

__simt_vf__ inline void Twice(__gm__ float* to, __gm__ float* from, uint32_t count) {
    for (uint32_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        to[i] = from[i] * 2;
}

extern "C" __global__ __vector__ void by_threads(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t length) {
    asc_vf_call<Twice>(dim3(1024), (__gm__ float*)z, (__gm__ float*)x, length);  // @threads
}
