// Mutexes, the copies along several axes, and the scalar calls of the Ascend 950.
#include "c_api/asc_simd.h"
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kTile = 64;

__aicore__ inline GlobalTensor<float> floats(GM_ADDR address) {
    GlobalTensor<float> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(address));
    return tensor;
}
__aicore__ inline LocalTensor<float> tile(uint32_t which) { return {TPosition::VECCALC, which * 1024, 256}; }

/// Doubles four tiles in two buffers. With `fault` 1 the store takes the other buffer's mutex.
extern "C" __global__ __vector__ void locked(GM_ADDR x, GM_ADDR z, uint32_t fault) {
    const MutexID ids[] = {AllocMutexID(), AllocMutexID()};
    for (uint32_t each = 0; each < 4; ++each) {
        const uint32_t side = each % 2;
        Mutex::Lock<PIPE_MTE2>(ids[side]);
        DataCopy(tile(side), floats(x)[each * kTile], kTile);
        Mutex::Unlock<PIPE_MTE2>(ids[side]);
        for (const float factor : {4.0F, 0.5F}) {
            asc_lock(PIPE_V, ids[side]);
            Muls(tile(side), tile(side), factor, kTile);  // @scale
            asc_unlock(PIPE_V, ids[side]);
        }
        Mutex::Lock<PIPE_MTE3>(ids[side ^ fault]);
        DataCopy(floats(z)[each * kTile], tile(side), kTile);  // @store
        Mutex::Unlock<PIPE_MTE3>(ids[side ^ fault]);
    }
    ReleaseMutexID(ids[0]);
}

/// The store's section lies inside the load's, so it waits for an Unlock that is issued after it.
extern "C" __global__ __vector__ void nested(GM_ADDR x, GM_ADDR z) {
    for (uint32_t each = 0; each < 4; ++each) {
        Mutex::Lock<PIPE_MTE2>(0);
        Mutex::Lock<PIPE_MTE3>(0);  // @inside
        DataCopy(floats(z)[each * kTile], tile(0), kTile);
        Mutex::Unlock<PIPE_MTE3>(0);
        DataCopy(tile(0), floats(x)[each * kTile], kTile);
        Mutex::Unlock<PIPE_MTE2>(0);
    }
}

/// Two sections of one pipe are not ordered.
extern "C" __global__ __vector__ void one_pipe(GM_ADDR x) {
    for (uint32_t each = 0; each < 2; ++each) {
        Mutex::Lock<PIPE_MTE2>(0);
        DataCopy(tile(0), floats(x)[each * kTile], kTile);  // @twice
        Mutex::Unlock<PIPE_MTE2>(0);
    }
}

/// Twelve buffers of a queue are in flight beside the kernel's own flag 0.
extern "C" __global__ __vector__ void many_buffers(GM_ADDR x, GM_ADDR z) {
    TPipe pipe;
    TBufPool<TPosition::VECCALC, 12> pool;
    TQue<TPosition::VECIN, 12> queue;
    pipe.InitBufPool(pool, 1024);
    pool.InitBuffer(queue, 12, 32);
    SetFlag<HardEvent::MTE2_V>(0);
    for (uint32_t each = 0; each < 12; ++each) {
        const auto part = queue.AllocTensor<float>();
        DataCopy(part, floats(x)[each * 8], 8);
        queue.EnQue(part);
    }
    WaitFlag<HardEvent::MTE2_V>(0);
    for (uint32_t each = 0; each < 12; ++each) {
        auto part = queue.DeQue<float>();
        Muls(tile(4)[each * 8], part, 2.0F, 8);
        queue.FreeTensor(part);
    }
    PipeBarrier<PIPE_ALL>();
    DataCopy(floats(z), tile(4), 96);
}

constexpr NdDmaConfig kNearest{true};

/// Each copy fills a row of 64 results, which starts as -1.
extern "C" __global__ __vector__ void copies(GM_ADDR x, GM_ADDR z) {
    uint32_t rows = 0;
    const auto row = [&](const auto& copy) {
        Duplicate(tile(0), -1.0F, kTile);
        PipeBarrier<PIPE_ALL>();
        copy(tile(0), floats(x));
        PipeBarrier<PIPE_ALL>();
        DataCopy(floats(z)[kTile * rows++], tile(0), kTile);
        PipeBarrier<PIPE_ALL>();
    };
    const NdDmaLoopInfo<2> padded{{1, 16}, {1, 6}, {3, 2}, {1, 1}, {2, 0}};
    row([&](auto to, auto from) { DataCopy(to, from, NdDmaParams<float, 2>{padded, 9}); });
    row([&](auto to, auto from) { DataCopy<float, 2, kNearest>(to, from, {padded, 0}); });
    row([](auto to, auto from) { DataCopy<float, 3>(to, from, {{{8, 0, 1}, {1, 4, 8}, {4, 2, 8}}, 0}); });
    row([](auto to, auto from) {
        DataCopyPad<float, PaddingMode::Compact>(to, from, DataCopyExtParams{3, 12, 4, 0, 0}, {true, 0, 0, 9});
    });
    row([](auto to, auto from) {
        DataCopyPad(to, from, DataCopyExtParams{2, 32, -32, 0, 0}, DataCopyPadExtParams<float>{});
    });
    row([](auto to, auto from) {
        SetLoopModePara({2, 2, 64, 32, 256, 128}, DataCopyMVType::OUT_TO_UB);
        DataCopy(to, from, 8);
        ResetLoopModePara(DataCopyMVType::OUT_TO_UB);
    });
    auto* const to = reinterpret_cast<__ubuf__ float*>(tile(0).GetPhyAddr());
    auto* const from = reinterpret_cast<__gm__ float*>(x);
    row([&](auto, auto) {
        asc_copy_gm2ub_align(to, from, 2, 32, 0, 0, false, asc_load_l2_cache_mode::NOTALLOC_DROP, 128, 64);
    });
    row([&](auto, auto) {
        asc_set_ndim_loop0_stride(1, 16);
        asc_set_ndim_loop1_stride(4, 1);
        asc_ndim_copy_gm2ub(to, from, 4, 3, 1, 1, 1, 0, 0, true, 0);
    });
    Duplicate(tile(0), -1.0F, kTile);
    PipeBarrier<PIPE_ALL>();
    DataCopy(floats(z)[kTile * rows], tile(0), kTile);
    DataCopy(tile(1), floats(x), kTile);
    PipeBarrier<PIPE_ALL>();
    SetLoopModePara({2, 1, 32, 128, 0, 0}, DataCopyMVType::UB_TO_OUT);
    DataCopyPad<float, PaddingMode::Compact>(floats(z)[kTile * rows], tile(1), DataCopyExtParams{2, 12, 0, 8, 0});
    ResetLoopModePara(DataCopyMVType::UB_TO_OUT);
}

/// Core 1 changes what core 0 has read.
extern "C" __global__ __vector__ void reread(GM_ADDR x, bool refreshes) {
    const NdDmaParams<float, 1> whole{{{1}, {1}, {kTile}}, 0};
    if (GetBlockIdx() == 0) DataCopy(tile(0), floats(x), whole);
    if (GetBlockIdx() == 1) Duplicate(tile(0), 5.0F, kTile);
    SyncAll();
    if (GetBlockIdx() == 1) DataCopy(floats(x), tile(0), kTile);
    SyncAll();
    if (refreshes) NdDmaDci();
    if (GetBlockIdx() == 0) DataCopy(tile(1), floats(x), whole);  // @stale
}

extern "C" __global__ __vector__ void scalars(GM_ADDR z) {
    auto* const words = reinterpret_cast<__gm__ uint32_t*>(z);
    const auto block = static_cast<uint32_t>(GetBlockIdx());
    AtomicAdd(words, block);
    AtomicMax(words + 1, block);
    AtomicMin(words + 2, block + 3);
    if (block != 0) return;
    AtomicCas(words + 3, AtomicExch(words + 4, 20U), 30U);
    uint32_t magic = 0, shift = 0;
    GetUintDivMagicAndShift(magic, shift, 7U);
    AtomicExch(words + 5, static_cast<uint32_t>(((uint64_t{1000} * magic >> 32) + 1000) >> shift));
    SetAtomicMax<half>();
    AtomicExch(words + 6, static_cast<uint32_t>(GetCtrlSpr<6, 10>()));
    ResetCtrlSpr<6, 10>();
    SetSaturationStrategy<OverrideStrategy::USE_API>();
    const auto strategy = static_cast<uint32_t>(GetSaturationStrategy());
    ResetCtrlSpr<60, 60>();
    Nop();
    AtomicExch(words + 7, strategy + static_cast<uint32_t>(GetCtrlSpr<60, 60>()) + GetVecLen() + GetUBSizeInBytes() -
                              GetRuntimeUBSize());
}

extern "C" __global__ __vector__ void broken(GM_ADDR x, uint32_t rule) {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> queue;
    const uint32_t two[] = {2}, three[] = {3};
    BroadcastTiling tiling;
    const auto wide = tile(0).ReinterpretCast<int64_t>();
    GlobalTensor<int64_t> longs;
    longs.SetGlobalBuffer(reinterpret_cast<__gm__ int64_t*>(x));
    static constexpr DequantizeConfig kByGroup{DequantizePolicy::PER_GROUP};
    Duplicate(tile(0), 1.0F, 256);
    PipeBarrier<PIPE_ALL>();
    switch (rule) {
        case 0: return Mutex::Lock<PIPE_V>(32);
        case 1: return Mutex::Lock<PIPE_ALL>(0);
        case 2: return Mutex::Lock<PIPE_V>(0), Mutex::Lock<PIPE_V>(0), Mutex::Unlock<PIPE_V>(0);
        case 3: return Mutex::Lock<PIPE_MTE2>(0), Mutex::Lock<PIPE_V>(0);
        case 4: return Mutex::Unlock<PIPE_V>(3);
        case 5: return pipe.InitBuffer(queue, 1, 32), Mutex::Lock<PIPE_V>(0), Mutex::Unlock<PIPE_V>(0);
        case 6:
            for (;;) AllocMutexID();
        case 7: return Mutex::Lock<PIPE_V>(5);
        case 8:
            WaitFlag<HardEvent::MTE3_MTE2>(0);
            Mutex::Lock<PIPE_MTE2>(1);
            Mutex::Unlock<PIPE_MTE2>(1);
            Mutex::Lock<PIPE_V>(1);
            return Mutex::Unlock<PIPE_V>(1);
        case 9: return SetLoopModePara({2, 1, 32, 32, 0, 0}, DataCopyMVType::OUT_TO_UB);
        case 10: return SetLoopModePara({1 << 21, 1, 32, 32, 0, 0}, DataCopyMVType::OUT_TO_UB);
        case 11:
            SetLoopModePara({2, 1, 32, 16, 0, 0}, DataCopyMVType::OUT_TO_UB);
            return ResetLoopModePara(DataCopyMVType::OUT_TO_UB);
        case 12: return DataCopy<float, 1>(tile(0), floats(x), {{{0}, {0}, {1 << 20}}, 0});
        case 13: return DataCopy<int64_t, 1>(wide, longs, {{{1}, {1}, {4}, {1}}, 1});
        case 14: return DataCopy<float, 1>({TPosition::A1, 0, 8}, floats(x), {{{1}, {1}, {4}}, 0});
        case 15:
            return DataCopyPad(tile(0), floats(x)[32], DataCopyExtParams{2, 32, -64, 0, 0},
                               DataCopyPadExtParams<float>{});
        case 16:
            return asc_copy_ub2gm_align(reinterpret_cast<__gm__ float*>(x),
                                        reinterpret_cast<__ubuf__ float*>(tile(0).GetPhyAddr()), 2, 32, 0, 32, 48);
        case 17: return SetCtrlSpr<47, 47>(1);
        case 18: return SetCtrlSpr<53, 53>(2);
        case 19: pipe.InitBuffer(queue, 1, 250 * 1024); return;
        case 20: return Interleave(tile(1), tile(2), tile(0), tile(0), 3);
        case 21: return GetBroadcastTilingInfo<float>(0, two, two, false, tiling);
        case 22: return Broadcast<float, 1, 0>(tile(1), tile(0), three, two);
        case 23: return PhiloxRandom(tile(1), {0, 0}, {0, 0, 0, 0}, {8, 2, 6});
        case 24: return Dequantize<kByGroup>(tile(1), tile(0), tile(0), 0.0F, {1, 64, 8});
        case 25: {
            float best = 0;
            return GetReduceRepeatMaxMinSpr(best, best);
        }
        case 26: return Mutex::Lock<PIPE_V>(28), Mutex::Unlock<PIPE_V>(28);
        case 27: return DataCopy<float, 2>(tile(0), floats(x), {{{1, 8}, {1, 8}, {8, 2}, {1, 0}, {0, 0}}, 0});
        case 28:
            SetLoopModePara({2, 1, 32, 64, 0, 0}, DataCopyMVType::OUT_TO_UB);
            DataCopy(tile(0), floats(x), DataCopyParams{2, 1, 0, 1});
            return ResetLoopModePara(DataCopyMVType::OUT_TO_UB);
        default: Trap();
    }
}
