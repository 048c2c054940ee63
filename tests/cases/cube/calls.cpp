// The cube's calls, put to work. calls.py says what each entry should give.
#include "bench.h"

#define CUBE_ENTRY(name, ...) extern "C" __global__ __cube__ void name(__VA_ARGS__)

/// Every way to load a factor and to start a sum. at and bt are stored transposed.
template <typename T, typename Sum>
__aicore__ inline void products(GM_ADDR a, GM_ADDR at, GM_ADDR b, GM_ADDR bt, GM_ADDR bias, GM_ADDR c, GM_ADDR row,
                                uint32_t m, uint32_t n, uint32_t k) {
    const Loader<T> load;
    const LocalTensor<Sum> sum = product<T, Sum>(a, bt, m, n, k);
    const auto store = [&](const GlobalTensor<Sum>& to, uint32_t rows) {
        settle();
        Fixpipe(to, sum, row_major(rows, n));
        settle();
    };
    store(global<Sum>(c), m);

    MmadParams onto_sum(m, load.right_from_rows(b, n, k), k, 0, false, false);
    if constexpr (!std::is_same_v<T, int4b_t>) load.left_from_columns(at, m, k);
    onto_sum.kDirectionAlign = std::is_same_v<T, float>;
    Mmad(sum, load.left, load.right, onto_sum);
    store(global<Sum>(c)[m * n], m);

    const LocalTensor<Sum> staged = placed<Sum>(TPosition::C1), table = placed<Sum>(TPosition::C2, 64, 960);
    DataCopy(staged, global<Sum>(bias), Nd2NzParams(1, 1, n, 0, n, 1, 1, 0));
    settle();
    DataCopy(table, staged, DataCopyParams(1, DivCeil(n, 16), 0, 0));
    load.left_from_rows(a, m, k);
    Mmad(sum, load.left, load.right, table, MmadParams(m, onto_sum.n, k, 0, true, false));
    store(global<Sum>(c)[2 * m * n], m);

    // The first row of a, as a plain vector.
    DataCopy(load.l1, global<T>(a), Nd2NzParams(1, 1, k, 0, k, 1, 1, 0));
    settle();
    LoadData(load.left, load.l1, LoadData2DParams(0, DivCeil(k, load.kFractal), 1, 0, 0, false, 0));
    settle();
    Mmad(sum, load.left, load.right, MmadParams(1, onto_sum.n, k, 0, false, true));
    store(global<Sum>(row), 1);
}

#define PRODUCTS(T, Sum)                                                                                         \
    CUBE_ENTRY(products_##T, GM_ADDR a, GM_ADDR at, GM_ADDR b, GM_ADDR bt, GM_ADDR bias, GM_ADDR c, GM_ADDR row, \
               uint32_t m, uint32_t n, uint32_t k) {                                                             \
        products<T, Sum>(a, at, b, bt, bias, c, row, m, n, k);                                                   \
    }
PRODUCTS(half, float)
PRODUCTS(bfloat16_t, float)
PRODUCTS(float, float)
PRODUCTS(int8_t, int32_t)
PRODUCTS(int4b_t, int32_t)

/// Multiplies by the identity, so the results are the rounded factors.
CUBE_ENTRY(hf32, GM_ADDR a, GM_ADDR bt, GM_ADDR c) {
    for (uint32_t mode = 0; mode < 3; ++mode) {
        SetHF32Mode(mode < 2 ? HF32Mode::ENABLE : HF32Mode::DISABLE);
        SetHF32TransMode(mode == 0 ? HF32TransMode::NEAREST_EVEN : HF32TransMode::NEAREST_ZERO);
        Fixpipe(global<float>(c)[mode * 4], product<float, float>(a, bt, 2, 2, 2), row_major(2, 2));
    }
}

/// A product of 20 x 48, in every layout and type.
CUBE_ENTRY(float_results, GM_ADDR a, GM_ADDR bt, GM_ADDR relu, GM_ADDR narrow, GM_ADDR strips, GM_ADDR split,
           GM_ADDR twice, GM_ADDR through_l1, GM_ADDR older, GM_ADDR apart, GM_ADDR bytes) {
    const LocalTensor<float> sum = product<half, float>(a, bt, 20, 48, 24);
    Fixpipe(global<half>(relu), sum, FixpipeParamsV220(48, 20, 32, 48, true, QuantMode_t::F322F16));
    Fixpipe(global<bfloat16_t>(narrow), sum, row_major(20, 48, QuantMode_t::F322BF16));
    Fixpipe<float, float, CFG_NZ>(global<float>(strips), sum, FixpipeParamsV220(48, 20, 32, 40, false));
    DataCopy(global<float>(split), sum, DataCopyCO12DstParams(40, 20, 20, 32, QuantMode_t::NoQuant, 0, true, false));

    FixpipeParams<float> bursts(3, 40, 0, 48);
    bursts.nz2ndParams = {true, 1, 0, 0, 48};
    Fixpipe(global<float>(older), sum, bursts);
    SetFixpipeNz2ndFlag(3, 2, 320);
    DataCopy(global<float>(apart), sum, DataCopyCO12DstParams(16, 20, 16, 32, QuantMode_t::NoQuant, 0, false, true));
    FixpipeParamsV220 quantise = row_major(20, 48, QuantMode_t::QF322B8_PRE);
    quantise.deqScalar = 0x42000000 | 100ULL << 37;
    Fixpipe(global<uint8_t>(bytes), sum, quantise);

    const LocalTensor<half> l1 = placed<half>(TPosition::C1);
    Fixpipe<half, float, CFG_NZ>(l1, sum, FixpipeParamsV220(48, 20, 32, 20, false, QuantMode_t::F322F16));
    settle();
    DataCopy(global<half>(through_l1), l1, 20 * 48);
    settle();
    SetAtomicAdd<float>();
    Fixpipe(global<float>(twice), sum, row_major(20, 48));
    Fixpipe(global<float>(twice), sum, row_major(20, 48));
    SetAtomicNone();
}

/// `scales` has a word for each column. Those of 0.3 lose their last 13 bits.
CUBE_ENTRY(integer_results, GM_ADDR a, GM_ADDR bt, GM_ADDR scaled, GM_ADDR by_column, GM_ADDR shifted, GM_ADDR merged,
           GM_ADDR workspace) {
    constexpr uint64_t kSigned = 1ULL << 46, kThreeTenths = 0x3E99999A, kShiftByFour = 1ULL << 36 | 3ULL << 32;
    for (uint32_t column = 0; column < 48; ++column)
        global<uint64_t>(workspace).SetValue(column, (0x3B000000 + (column << 20)) | kSigned);
    DataCacheCleanAndInvalid<uint64_t, CacheLine::ENTIRE_DATA_CACHE>(global<uint64_t>(workspace));
    const LocalTensor<int32_t> sum = product<int8_t, int32_t>(a, bt, 20, 48, 24);
    const LocalTensor<uint64_t> scales = placed<uint64_t>(TPosition::C1),
                                table = placed<uint64_t>(TPosition::C2PIPE2GM, 128, 384);
    DataCopy(scales, global<uint64_t>(workspace), 48);
    settle();

    Fixpipe(global<half>(scaled), sum, FixpipeParamsV220(48, 20, 32, 48, false, QuantMode_t::DEQF16, kThreeTenths));
    Fixpipe(global<half>(by_column), sum, scales, FixpipeParamsV220(48, 20, 32, 48, true, QuantMode_t::VDEQF16));
    Fixpipe(global<int8_t>(shifted), sum,
            FixpipeParamsV220(48, 20, 32, 48, false, QuantMode_t::REQ8,
                              0x3E000000 | kShiftByFour | 507ULL << 37 | kSigned));
    DataCopy(table, scales, DataCopyParams(1, 3, 0, 0));
    SetFixPipeConfig(table);
    DataCopy(global<int8_t>(merged), sum, DataCopyCO12DstParams(48, 20, 20, 32, QuantMode_t::VREQ8, 0, false, false));
}

/// A map of 7 x 9 points and 20 channels, so that its second plane is shallow, under 16 filters of 2 x 3.
CUBE_ENTRY(convolution, GM_ADDR deep, GM_ADDR shallow, GM_ADDR bt, GM_ADDR c) {
    constexpr uint32_t kPoints = 63, kPositions = 7 * 5, kDepth = 2 * 3 * 20;
    const Loader<half> load;
    load.right_from_columns(bt, 16, kDepth);
    DataCopy(load.l1, global<half>(deep), kPoints * 16);
    DataCopy(load.l1[kPoints * 16], global<half>(shallow), 256);
    settle();
    const uint8_t padding[PAD_SIZE] = {1, 2, 2, 0};
    LoadData(
        load.left, load.l1,
        LoadData3DParamsV2<half>(padding, 7, 9, 20, kDepth, kPositions, 0, 0, 2, 1, 3, 2, 1, 2, false, false, 0.5));
    settle();
    const LocalTensor<float> sum = placed<float>(TPosition::CO1);
    Mmad(sum, load.left, load.right, MmadParams(kPositions, 16, kDepth, 0, false, true));
    settle();
    Fixpipe(global<float>(c), sum, row_major(kPositions, 16));
}

/// Every other band of 16 rows of a by a repeat, and b's two fractals straight from GM, backwards. The bias is of half.
CUBE_ENTRY(rarer_loads, GM_ADDR a, GM_ADDR bt, GM_ADDR bias, GM_ADDR c) {
    static constexpr IsResetLoad3dConfig kFromRegisters{false, false};
    const Loader<half> load;
    const uint8_t no_padding[PAD_SIZE] = {};
    SetFmatrix(1, load.to_l1(a, 64, 16), no_padding, FmatrixMode::FMATRIX_LEFT);
    SetLoadDataRepeat({2, 2, 0});
    LoadData3DParamsV2<half> bands;
    bands.channelSize = bands.kExtension = bands.mExtension = bands.mStartPt = 16;
    LoadData<half, kFromRegisters>(load.left, load.l1, bands);
    LoadData(load.right, global<half>(bt), LoadData2DParams(1, 2, 1, 0, 0, false, 1));
    Fill(load.right[512], {1, 1, 0, half(2)});
    settle();
    DataCopy(load.l1, global<half>(bias), 64);
    settle();
    DataCopy(placed<float>(TPosition::C2, 0, 256), load.l1, DataCopyParams(1, 2, 0, 0));
    settle();
    const LocalTensor<float> sum = placed<float>(TPosition::CO1);
    Mmad(sum, load.left, load.right, MmadParams(32, 48, 16, 0, true, false));
    settle();
    Fixpipe(global<float>(c), sum, row_major(32, 48));
}

/// 16 x 64 by the two of every four rows that `indices` picks.
CUBE_ENTRY(sparse, GM_ADDR a, GM_ADDR bt, GM_ADDR indices, GM_ADDR c) {
    const Loader<int8_t> load;
    load.left_from_rows(a, 16, 64);
    const LocalTensor<uint8_t> picks = placed<uint8_t>(TPosition::B1, 65536);
    DataCopy(picks, global<uint8_t>(indices), 128);
    load.to_l1(bt, 16, 32);
    LoadDataWithSparse(load.right, load.l1, picks, LoadData2DParams(0, 1, 0, 0, 0, false, 0));
    settle();
    const LocalTensor<int32_t> sum = placed<int32_t>(TPosition::CO1);
    MmadWithSparse(sum, load.left, load.right, MmadParams(16, 16, 64, 0, false, true));
    settle();
    Fixpipe(global<int32_t>(c), sum, row_major(16, 16));
}
