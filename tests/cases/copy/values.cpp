// The manual's worked examples and boundary tables, and what calls leave in the registers.
#include "../cube/bench.h"

template <typename T>
__aicore__ inline LocalTensor<T> loaded(GM_ADDR x, uint32_t count) {
    const LocalTensor<T> local = placed<T>(TPosition::VECCALC);
    settle();
    DataCopy(local, global<T>(x), count);
    settle();
    return local;
}

/// z holds the sums, maxima and minima of all pairs of eight values, as bits: first without saturation, then with it.
extern "C" __global__ __vector__ void atomic_boundaries(GM_ADDR z) {
    constexpr uint16_t kValues[] = {0xFBFF, 0x7BFF, 0x0000, 0x8000, 0x7E00, 0x7C00, 0xFC00, 0x7B53};
    const auto bits = placed<uint16_t>(TPosition::VECCALC);
    for (uint32_t pair = 0; pair < 64; ++pair) {
        bits.SetValue(pair, kValues[pair / 8]);
        bits.SetValue(64 + pair, kValues[pair % 8]);
    }
    const auto values = bits.ReinterpretCast<half>();
    for (uint32_t part = 0; part < 6; ++part) {
        SetSaturationFlag<SaturationMode::FLOAT>(part >= 3);
        settle();
        DataCopy(global<half>(z)[part * 64], values, 64);
        settle();
        if (part % 3 == 0) SetAtomicAdd<half>();
        if (part % 3 == 1) SetAtomicMax<half>();
        if (part % 3 == 2) SetAtomicMin<half>();
        DataCopy(global<half>(z)[part * 64], values[64], 64);
        DisableDmaAtomic();
    }
    SetSaturationFlag<SaturationMode::FLOAT>(false);
    // Every NaN becomes the same one, so that the bits can be compared.
    loaded<uint16_t>(z, 384);
    for (uint32_t each = 0; each < 384; ++each) {
        if ((bits.GetValue(each) & 0x7FFF) > 0x7C00) bits.SetValue(each, 0x7E00);
    }
    settle();
    DataCopy(global<uint16_t>(z), bits, 384);
}

extern "C" __global__ __vector__ void type_alone(GM_ADDR x, GM_ADDR z) {
    const auto local = loaded<float>(x, 8);
    SetAtomicType<float>();
    DataCopy(global<float>(z), local, 8);
    DisableDmaAtomic();
}

/// Twenty elements, padded to 32 with ones, by the calls that take pointers.
extern "C" __global__ __vector__ void pad_by_pointers(GM_ADDR x, GM_ADDR z) {
    auto* const first = reinterpret_cast<__ubuf__ half*>(placed<half>(TPosition::VECCALC).GetPhyAddr());
    auto* const in = reinterpret_cast<__gm__ half*>(x);
    SetPadValue(half(1));
    DataCopyPadGm2UBImpl(first, in, DataCopyExtParams(1, 40, 0, 0, 0), DataCopyPadExtParams<half>(false, 0, 12, 0));
    DataCopyGM2UBImpl(first + 32, in, DataCopyParams(1, 1, 0, 0));
    settle();
    DataCopyUB2UBImpl(first + 64, first, DataCopyParams(1, 3, 0, 0));
    settle();
    DataCopyPadUB2GMImpl(reinterpret_cast<__gm__ half*>(z), first + 64, DataCopyExtParams(1, 70, 0, 0, 0));
}

extern "C" __global__ __vector__ void four_slices(GM_ADDR x, GM_ADDR z) {
    const SliceInfo from[] = {{16, 70, 7, 3, 87}, {0, 2, 1, 1, 3}}, to[] = {{0, 47, 0, 3, 48}, {0, 1, 0, 1, 2}};
    const auto local = placed<float>(TPosition::VECCALC);
    DataCopy(local, global<float>(x), to, from, 2);
    settle();
    DataCopy(global<float>(z), local, to, to, 2);
}

extern "C" __global__ __vector__ void preloads(GM_ADDR x, GM_ADDR z) {
    DataCachePreload(global<uint64_t>(x), int16_t{64});
    ICachePreLoad(7);
    while (GetICachePreloadStatus() != 0) {
    }
    const auto local = placed<int32_t>(TPosition::VECCALC);
    for (uint32_t each = 0; each < 8; ++each) local.SetValue(each, global<int32_t>(x).GetValue(16 + each));
    DataSyncBarrier<MemDsbT::UB>();
    DataCopy(global<int32_t>(z), local, 8);
}

/// c = [a row of threes; a's first 15 rows] @ ones, and then c again by every way out of L0C.
extern "C" __global__ __cube__ void registers(GM_ADDR a, GM_ADDR c, GM_ADDR by_flag, GM_ADDR replaced, GM_ADDR in_l1) {
    static constexpr IsResetLoad3dConfig kFromRegisters{false, false};
    constexpr uint64_t kSigned = 1ULL << 46, kHalf = 0x3F000000 | kSigned, kTwo = 0x40000000 | kSigned;
    const Loader<half> load;
    load.to_l1(a, 15, 16);
    const uint8_t one_on_top[PAD_SIZE] = {0, 0, 1, 0};
    Load3DSetFMatrixCal(15, 1, one_on_top);
    SetLoadDataPaddingValue(half(3));
    SetLoadDataBoundary(1024);
    LoadData3DParamsV2<half> rows;
    rows.channelSize = rows.kExtension = rows.mExtension = 16;
    LoadData<half, kFromRegisters>(load.left, load.l1, rows);
    InitConstValue(load.right, {2, 1, 0, half(1)});
    settle();
    const auto sum = placed<float>(TPosition::CO1);
    SetMMRowMajor();
    Mmad(sum, load.left, load.right, MmadParams(16, 16, 16, 0, false, true));
    SetMMLayoutTransform(true);
    SetMMColumnMajor();
    Mmad(sum[256], load.left, load.right, MmadParams(16, 16, 16, 0, false, true));
    settle();

    const DataCopyCO12DstParams by_registers(16, 16, 16, 16, QF322B8_PRE, 0, false, true);
    SetFixpipeNz2ndFlag(1, 0, 0);
    SetFixpipePreQuantFlag(kHalf);
    DataCopy(global<int8_t>(by_flag), sum, by_registers);
    SetFixpipeNz2ndFlag(2, 1, 256);
    Fixpipe(global<int8_t>(c), sum, FixpipeParamsV220(16, 16, 16, 16, false, QF322B8_PRE, kTwo));
    DataCopy(global<int8_t>(replaced), sum, by_registers);

    Fixpipe(load.l1, sum, FixpipeParamsV220(32, 16, 16, 16, false, F322F16));  // @row_major_in_l1
    settle();
    DataCopy(global<half>(in_l1), load.l1, 512);
}

/// Of 48 rows, the last 16 lie beyond the boundary, so they are the first 16 again. c = those rows @ ones.
extern "C" __global__ __cube__ void wrapping(GM_ADDR a, GM_ADDR c) {
    const Loader<half> load;
    load.to_l1(a, 32, 16);
    SetLoadDataBoundary(1024);
    LoadData3DParamsV2<half> rows;
    rows.l1H = 1;
    rows.l1W = rows.mExtension = 48;
    rows.channelSize = rows.kExtension = 16;
    LoadData(load.left, load.l1, rows);
    SetLoadDataBoundary(0);
    InitConstValue(load.right, {1, 1, 0, half(1)});
    settle();
    const auto sum = placed<float>(TPosition::CO1);
    Mmad(sum, load.left, load.right, MmadParams(48, 16, 16, 0, false, true));
    settle();
    Fixpipe(global<float>(c), sum, FixpipeParamsV220(16, 48, 48, 16, false));
}
