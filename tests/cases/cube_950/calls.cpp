// The cube's calls on the Ascend 950.
#include "bench.h"

/// a @ b.T, a.T @ b by transposing loads, and a.T @ b.T by a transposing copy.
template <typename T, typename U, typename Sum>
__aicore__ inline void three_products(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    store<Sum>(c, 0, square_product<T, U, Sum>(a, b));
    const LocalTensor<T> left = load(TPosition::A2, to_l1<T>(a), true);
    store<Sum>(c, 1, multiply<Sum>(left, load(TPosition::B2, to_l1<U>(b), true)));
    DataCopy(placed<T>(TPosition::A1), global<T>(a), Dn2NzParams(1, kSide, kSide, 0, kSide, kSide, 1, 0));
    settle();
    load(TPosition::A2, placed<T>(TPosition::A1));
    store<Sum>(c, 2, multiply<Sum>(left, load(TPosition::B2, to_l1<U>(b))));
}

#define PRODUCTS(name, T, U, Sum) \
    extern "C" __global__ __cube__ void name(GM_ADDR a, GM_ADDR b, GM_ADDR c) { three_products<T, U, Sum>(a, b, c); }
PRODUCTS(of_half, half, half, float)
PRODUCTS(of_float, float, float, float)
PRODUCTS(of_int8, int8_t, int8_t, int32_t)
PRODUCTS(of_fp8, fp8_e4m3fn_t, fp8_e5m2_t, float)
PRODUCTS(of_hifloat8, hifloat8_t, hifloat8_t, float)

/// a @ b.T by the 3D load, by the packed forms and by the older forms, and then a @ b by LoadDataWithTranspose.
extern "C" __global__ __cube__ void other_loads(GM_ADDR a, GM_ADDR b, GM_ADDR c) {
    const LocalTensor<half> a_l1 = to_l1<half>(a), b_l1 = to_l1<half>(b, 65536);
    const LocalTensor<half> left = placed<half>(TPosition::A2), right = load(TPosition::B2, b_l1);
    const LocalTensor<float> sum = placed<float>(TPosition::CO1);
    const uint8_t no_padding[PAD_SIZE] = {};
    SetLoadDataRepeatWithStride({0, 1, 0, kDown});
    LoadDataWithStride(
        left, a_l1,
        LoadData3DParamsV2<half>(no_padding, 1, kSide, kSide, kSide, kSide, 0, 0, 1, 1, 1, 1, 1, 1, false, false, 0));
    store<float>(c, 0, multiply(left, right));
    LoadData<TPosition::A2, TPosition::A1>(left, a_l1, Load2DBitModeParam(whole<half>()));
    settle();
    Mmad(sum, left, right, MmadBitModeParams(kWhole));
    store<float>(c, 1, sum);
    LoadData(left, a_l1, LoadData2DParams(0, kDown * kDown, 1, 0, 0, false, 0));
    store<float>(c, 2, multiply(left, right));
    for (uint16_t row = 0; row < kDown; ++row)
        LoadDataWithTranspose(right[row * 16 * kSide], b_l1, LoadData2dTransposeParamsV2(row, kDown, kDown, 0, 0, 0));
    store<float>(c, 3, multiply(left, right));
}

template <typename T>
__aicore__ inline LocalTensor<T> load_scaled(TPosition to, GM_ADDR matrix, GM_ADDR scales) {
    const LocalTensor<T> elements = to_l1<T>(matrix);
    const LocalTensor<half> pairs = placed<half>(TPosition::A1, 65536);
    DataCopy(pairs, global<half>(scales), Dn2NzParams(1, 1, kSide, 0, 1, 1, 1, 0));
    settle();
    LoadData(placed<T>(to), elements, pairs.ReinterpretCast<fp8_e8m0_t>(), whole<T>(),
             LoadData2DMxParams(0, 0, kDown, 1, 1, 1));
    settle();
    return placed<T>(to);
}

#define SCALED(name, T, U)                                                                                          \
    extern "C" __global__ __cube__ void name(GM_ADDR a, GM_ADDR a_scales, GM_ADDR b, GM_ADDR b_scales, GM_ADDR c) { \
        const LocalTensor<T> left = load_scaled<T>(TPosition::A2, a, a_scales);                                     \
        const LocalTensor<U> right = load_scaled<U>(TPosition::B2, b, b_scales);                                    \
        MmadMx(placed<float>(TPosition::CO1), left, right, kWhole);                                                 \
        store<float>(c, 0, placed<float>(TPosition::CO1));                                                          \
    }
SCALED(scaled_fp4, fp4x2_e2m1_t, fp4x2_e1m2_t)
SCALED(scaled_fp8, fp8_e5m2_t, fp8_e4m3fn_t)

extern "C" __global__ __cube__ void results(GM_ADDR a, GM_ADDR b, GM_ADDR columns, GM_ADDR in_float, GM_ADDR in_half,
                                            GM_ADDR in_bfloat16, GM_ADDR in_fp8, GM_ADDR in_hifloat8) {
    const LocalTensor<float> sum = square_product(a, b);
    FixpipeParamsArch3510<CO2Layout::COLUMN_MAJOR> turned = all_rows<CO2Layout::COLUMN_MAJOR>();
    turned.params = {1, 0, 0, 1};
    Fixpipe<float, float, CFG_COLUMN_MAJOR>(global<float>(columns), sum, turned);
    store<float>(in_float, 0, sum, QF322F32_PRE);
    store<half>(in_half, 0, sum, QF322F16_PRE);
    store<bfloat16_t>(in_bfloat16, 0, sum, QF322BF16_PRE);
    store<fp8_e4m3fn_t>(in_fp8, 0, sum, QF322FP8_PRE);
    store<hifloat8_t>(in_hifloat8, 0, sum, QF322HIF8_PRE);
}

/// Goes to a narrow type and back.
template <typename Narrow, typename Wide>
__aicore__ inline void there_and_back(GM_ADDR x, GM_ADDR y, RoundMode mode) {
    const LocalTensor<Wide> wide = placed<Wide>(TPosition::VECCALC);
    const LocalTensor<Narrow> narrow = placed<Narrow>(TPosition::VECCALC, 65536);
    DataCopy(wide, global<Wide>(x), kArea);
    settle();
    Cast(narrow, wide, mode, kArea);
    settle();
    Cast(wide, narrow, RoundMode::CAST_NONE, kArea);
    settle();
    DataCopy(global<Wide>(y), wide, kArea);
    settle();
}

extern "C" __global__ __vector__ void casts(GM_ADDR x, GM_ADDR brain, GM_ADDR e4m3, GM_ADDR e5m2, GM_ADDR hifloat8,
                                            GM_ADDR e2m1, GM_ADDR e1m2) {
    there_and_back<fp8_e4m3fn_t, float>(x, e4m3, RoundMode::CAST_RINT);
    there_and_back<fp8_e5m2_t, float>(x, e5m2, RoundMode::CAST_RINT);
    there_and_back<hifloat8_t, float>(x, hifloat8, RoundMode::CAST_ROUND);
    there_and_back<fp4x2_e2m1_t, bfloat16_t>(brain, e2m1, RoundMode::CAST_RINT);
    there_and_back<fp4x2_e1m2_t, bfloat16_t>(brain, e1m2, RoundMode::CAST_TRUNC);
}

enum Fault { kNone, kCubeDoesNotWait, kVectorHoldsWrongPipe, kOneVectorUnheard, kOddRows, kScaledHalves, kShortRows };

/// The vector cores bring half of a each to L1, and each takes half of a @ b.T from its UB.
extern "C" __global__ __mix__(1, 2) void through_ub(GM_ADDR a, GM_ADDR b, GM_ADDR c, int fault) {
    constexpr uint16_t kBrought = 1, kSummed = 2, kSecondCore = 16;
    const LocalTensor<half> a_l1 = placed<half>(TPosition::A1, 65536);
    const LocalTensor<float> share = placed<float>(TPosition::VECCALC, 65536);
    if ASCEND_IS_AIV {
        const LocalTensor<half> strips = placed<half>(TPosition::VECCALC);
        const uint32_t own = GetSubBlockIdx();
        for (uint32_t strip = 0; strip < 2; ++strip)
            DataCopy(strips[strip * 16 * kSide], global<half>(a)[(2 * own + strip) * 16],
                     DataCopyParams(kSide, 1, 3, 0));
        settle();
        DataCopy(a_l1[own * kArea / 2], strips, kArea / 2);  // @bring
        CrossCoreSetFlag<4, PIPE_MTE3>(kBrought);
        if (fault == kVectorHoldsWrongPipe) CrossCoreWaitFlag<4, PIPE_V>(kSummed);
        if (fault != kVectorHoldsWrongPipe) CrossCoreWaitFlag<4, PIPE_MTE3>(kSummed);
        DataCopy(global<float>(c)[own * kArea / 2], share, kArea / 2);  // @take
        return;
    }
    const LocalTensor<half> right = load(TPosition::B2, to_l1<half>(b));
    if (fault != kCubeDoesNotWait) CrossCoreWaitFlag<4, PIPE_MTE1>(kBrought);
    if (fault != kCubeDoesNotWait && fault != kOneVectorUnheard)
        CrossCoreWaitFlag<4, PIPE_MTE1>(kBrought + kSecondCore);
    FixpipeParamsArch3510<> halves = all_rows();
    halves.dualDstCtl = 1;
    if (fault == kOddRows) halves.mSize = 63;
    if (fault == kShortRows) halves.nSize = 60;
    if (fault == kScaledHalves) halves.quantPre = QF322F32_PRE;
    Fixpipe<float, float, kToUb>(share, multiply(load(TPosition::A2, a_l1), right), halves);  // @give
    CrossCoreSetFlag<4, PIPE_FIX>(kSummed);
    CrossCoreSetFlag<4, PIPE_FIX>(kSummed + kSecondCore);
}

/// The cube core sends x through L1 to the second vector core, and tells it in SSBuffer where in y to put it.
extern "C" __global__ __mix__(1, 2) void from_l1(GM_ADDR x, GM_ADDR y) {
    const LocalTensor<half> l1 = placed<half>(TPosition::A1), ub = placed<half>(TPosition::VECCALC);
    auto* const place = reinterpret_cast<volatile __ssbuf__ uint32_t*>(GetSsbufBaseAddr());
    if ASCEND_IS_AIC {
        DataCopy(l1, global<half>(x), kArea);
        settle();
        DataCopyL1ToUB<half, 1>(ub, l1, kArea / 2);
        CopyCbufToUbuf<half, 1>((__ubuf__ half*)ub[kArea / 2].GetPhyAddr(), (__cbuf__ half*)l1[kArea / 2].GetPhyAddr(),
                                1, kArea / 32, 0, 0);
        *place = kArea;
        settle();
        CrossCoreSetFlag<4, PIPE_MTE1>(16);
    } else if (GetSubBlockIdx() == 1) {
        CrossCoreWaitFlag<4, PIPE_S>(0);
        DataCopy(global<half>(y)[*place], ub, kArea);
    }
}

/// Breaks one rule. Everything that it reads has been written.
extern "C" __global__ __cube__ void breaks(GM_ADDR a, GM_ADDR c, int rule) {
    const LocalTensor<float> sum = square_product(a, a);
    const LocalTensor<half> l1 = placed<half>(TPosition::A1), left = placed<half>(TPosition::A2);
    const LocalTensor<half> right = placed<half>(TPosition::B2);
    const LocalTensor<float> ub = placed<float>(TPosition::VECCALC);
    const auto bytes = [](const auto& tensor) { return tensor.template ReinterpretCast<int8_t>(); };
    FixpipeParamsArch3510<> rows = all_rows();
    FixpipeParamsArch3510<CO2Layout::COLUMN_MAJOR> columns = all_rows<CO2Layout::COLUMN_MAJOR>();
    if (rule == 0) {
        LoadData(left, global<half>(a), whole<half>());
        LoadData(bytes(left), bytes(l1), LoadData2DParamsV2(0, 0, 1, 1, 1, 1, true, 0));
        LoadDataWithTranspose(left, l1, LoadData2dTransposeParamsV2(0, 1, 1, 0, 0, 0));
        Fill(left, InitConstValueParams<half>(1, 1, 0, 0));
        DataCopy<half, true>(l1, global<half>(a), Nd2NzParams(1, 16, 5, 0, 5, 16, 1, 0));
        DataCopy(left, global<half>(a), Dn2NzParams(1, 16, 16, 0, 16, 16, 1, 0));
        LoadData(placed<half>(TPosition::A1, 0, 1 << 17), global<half>(a),
                 LoadData2DParamsV2(0, 0, 1, 256, 0, 1, false, 0));
    } else if (rule == 1) {
        LoadData(left, l1, LoadData2DParamsV2(0, 0, 2, 2, 2, 1, false, 0));
        LoadData(right, l1, LoadData2DParams(1, 1, 2, 0, 0, false, 0));
        settle();
        LoadData(right, l1, LoadData2DParams(0, 1, 1, 0, 0, false, 1));
    } else if (rule == 2) {
        Fixpipe<float, float, CFG_COLUMN_MAJOR>(global<float>(c), sum, columns);
        CrossCoreSetFlag<4, PIPE_V>(0);
    } else if (rule == 3) {
        Fixpipe(ub, sum, rows);
    } else if (rule == 4) {
        MmadMx(sum, left, right, kWhole);
    } else if (rule == 5) {
        MmadWithSparse(sum.ReinterpretCast<int32_t>(), bytes(left), bytes(right), kWhole);
    } else if (rule == -1) {
        rows.preReluMode = ReluMode::NORMAL_RELU;
        Fixpipe(global<float>(c), sum, rows);
    } else if (rule == 6) {
        CrossCoreSetFlag<4, PIPE_FIX>(32);
    } else if (rule == 9) {
        columns.mSize = 16;
        columns.params = {1, 0, 0, 2};
        columns.unitFlag = 2;
        Mmad(sum, left, right, MmadParams(kSide, kSide, kSide, 3, false, true));
        Fixpipe<float, float, CFG_COLUMN_MAJOR>(global<float>(c), sum, columns);
    } else if (rule == 8) {
        MmadMx(sum, left.ReinterpretCast<fp8_e5m2_t>(), right.ReinterpretCast<fp8_e5m2_t>(),
               MmadParams(16, 16, 32, 0, false, true));
    } else {
        CrossCoreSetFlag<3, PIPE_FIX>(0);
    }
}

/// Sets every field of the packed forms, and then prints them all, so that two fields which share a bit show.
extern "C" __global__ __cube__ void packed_fields() {
    Load2DBitModeParam flat;
    flat.SetMStartPosition(65535), flat.SetKStartPosition(2), flat.SetMStep(255), flat.SetKStep(4);
    flat.SetSrcStride(5), flat.SetDstStride(65535), flat.SetIfTranspose(true);
    printf("2D %u %u %u %u %d %u %d\n", flat.GetMStartPosition(), flat.GetKStartPosition(), flat.GetMStep(),
           flat.GetKStep(), flat.GetSrcStride(), flat.GetDstStride(), flat.GetIfTranspose());
    Load3DBitModeParam image;
    image.SetKExtension(65535), image.SetMExtension(2), image.SetKStartPt(65535), image.SetMStartPt(4);
    image.SetStrideW(63), image.SetStrideH(6), image.SetFilterW(255), image.SetFilterH(8);
    image.SetDilationFilterW(255), image.SetDilationFilterH(10), image.SetFilterSizeW(true),
        image.SetFilterSizeH(false);
    image.SetTranspose(true), image.SetFMatrixCtrl(false), image.SetChannelSize(65535);
    Load3DBitModeParam copy;
    copy.SetConfig0(image.GetConfig0()), copy.SetConfig1(image.GetConfig1());
    printf("3D %u %u %u %u %u %u %u %u %u %u %d %d %d %d %u\n", copy.GetKExtension(), copy.GetMExtension(),
           copy.GetKStartPt(), copy.GetMStartPt(), copy.GetStrideW(), copy.GetStrideH(), copy.GetFilterW(),
           copy.GetFilterH(), copy.GetDilationFilterW(), copy.GetDilationFilterH(), copy.GetFilterSizeW(),
           copy.GetFilterSizeH(), copy.GetTranspose(), copy.GetFMatrixCtrl(), copy.GetChannelSize());
    SetFMatrixBitModeParams map;
    const uint8_t pads[PAD_SIZE] = {1, 2, 3, 4};
    map.SetL1H(65535), map.SetL1W(2), map.SetPadList(pads);
    printf("map %u %u %x\n", map.GetL1H(), map.GetL1W(), static_cast<uint32_t>(map.GetConfig0() >> 32));
    MmadBitModeParams product;
    product.SetM(4095), product.SetK(2), product.SetN(4095), product.SetUnitFlag(3);
    product.SetDisableGemv(true), product.SetCmatrixSource(false), product.SetCmatrixInitVal(true);
    printf("Mmad %u %u %u %u %d %d %d\n", product.GetM(), product.GetK(), product.GetN(), product.GetUnitFlag(),
           product.GetDisableGemv(), product.GetCmatrixSource(), product.GetCmatrixInitVal());
}

extern "C" __global__ __cube__ void filled(GM_ADDR c) {
    const LocalTensor<half> twos = placed<half>(TPosition::A1);
    InitConstValue(twos, InitConstValueParams<half>(1, kArea / 16, 0, 2));
    settle();
    store<float>(c, 0, multiply(load(TPosition::A2, twos), load(TPosition::B2, twos)));
}

extern "C" __global__ __cube__ void dumped_tables(GM_ADDR words) {
    DataCopy(placed<uint64_t>(TPosition::A1), global<uint64_t>(words), 16);
    settle();
    DataCopy(placed<uint64_t>(TPosition::C2PIPE2GM), placed<uint64_t>(TPosition::A1), DataCopyParams(1, 1, 0, 0));
    DataCopy(placed<float>(TPosition::C2), placed<float>(TPosition::A1), DataCopyParams(1, 2, 0, 0));
    DumpTensor(placed<uint64_t>(TPosition::C2PIPE2GM)[12], 1, 4);
    DumpTensor(placed<float>(TPosition::C2), 2, 1);
}
