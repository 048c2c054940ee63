// The undocumented calls under the cube's API. calls.py says what each entry should give.
#include "bench.h"

template <typename T>
__aicore__ inline T* pointer_of(const LocalTensor<T>& tensor) {
    return reinterpret_cast<T*>(tensor.GetPhyAddr());
}

/// Each way loads the factors anew, over constants, and adds their product to c. All three are 16 x 16.
extern "C" __global__ __cube__ void inner_calls(GM_ADDR a, GM_ADDR bt, GM_ADDR c) {
    const Loader<half> load;
    const LocalTensor<half> a1 = load.l1, b1 = load.l1[256];
    const LocalTensor<float> sum = placed<float>(TPosition::CO1);
    auto* const gm_a = reinterpret_cast<__gm__ half*>(a);
    half *const left = pointer_of(load.left), *const right = pointer_of(load.right);
    const LoadData2DParams one(0, 1, 1, 0, 0, false, 0);
    const LoadData2dTransposeParams turned(0, 1, 1, 0, 0);
    const uint8_t no_padding[PAD_SIZE] = {};
    const LoadData3DParamsV2<half> window(no_padding, 1, 16, 16, 16, 16, 0, 0, 1, 1, 1, 1, 1, 1, false, false, 0);

    DataCopyGM2L1Impl(pointer_of(a1), gm_a, DataCopyParams(1, 16, 0, 0));
    DataCopyGM2L1ND2NZImpl(pointer_of(b1), reinterpret_cast<__gm__ half*>(bt), Nd2NzParams(1, 16, 16, 0, 16, 16, 1, 0));
    SetFixpipeNz2ndFlagImpl(1, 0, 0);
    SetAtomicAddImpl<float>();
    for (int way = 0; way < 5; ++way) {
        settle();
        FillImpl(load.left, InitConstValueParams<half>(1, 1, 0, 9));
        InitConstValueImpl(load.right, InitConstValueParams<half>(1, 1, 0, 9));
        settle();
        if (way == 0) {
            LoadDataImpl(load.left, a1, window);
            LoadDataImpl(load.right, b1, one);
        } else if (way == 1) {
            LoadData2DL12L0ACal(left, pointer_of(a1), one);
            LoadData2DL12L0BCal(right, pointer_of(b1), one);
        } else if (way == 2) {
            LoadData2DGM2L0ACal(left, gm_a, one);
            LoadData2DGM2L0BCal(right, reinterpret_cast<__gm__ half*>(bt), one);
        } else if (way == 3) {
            LoadData2DL12L0ATransposeCal(left, pointer_of(a1), turned);
            LoadData2DL12L0BTransposeCal(right, pointer_of(b1), turned);
        } else {
            Load3DSetFMatrixCal(1, 16, no_padding);
            Load3DSetPaddingCal(half(0));
            LoadData3DV2L12L0ACal(left, pointer_of(a1), window);
            LoadData3DV2L12L0BCal(right, pointer_of(b1), window);
        }
        settle();
        MmadImpl(sum, load.left, load.right, MmadParams(16, 16, 16, 0, false, true));
        settle();
        DataCopyL0C2GMImpl(reinterpret_cast<__gm__ float*>(c), pointer_of(sum),
                           DataCopyCO12DstParams(16, 16, 16, 16, NoQuant, 0, false, true));
    }
    SetAtomicNoneImpl();
}

/// a is 16 x 32 and bt 16 x 32, in int8. Each row of 256 results takes another way out of L0C.
extern "C" __global__ __cube__ void inner_results(GM_ADDR a, GM_ADDR bt, GM_ADDR scales, GM_ADDR scaled,
                                                  GM_ADDR clamped) {
    const LocalTensor<int32_t> sum = product<int8_t, int32_t>(a, bt, 16, 16, 32);
    const LocalTensor<uint64_t> staged = placed<uint64_t>(TPosition::C1, 4096);
    const LocalTensor<uint64_t> table = placed<uint64_t>(TPosition::C2PIPE2GM, 128, 128);
    half* const l1 = pointer_of(placed<half>(TPosition::A1));
    DataCopy(staged, global<uint64_t>(scales), 16);
    settle();
    DataCopyL12FBImpl(pointer_of(table), pointer_of(staged), DataCopyParams(1, 1, 0, 0));
    for (int way = 0; way < 4; ++way) {
        SetFpcImpl(0);
        if (way == 0) SetFixPipeConfigImpl(table);
        if (way == 1) SetFpcImpl(1 << 8);
        if (way == 2) SetQuantPreImpl(0x3D800000);
        if (way == 3) SetFixpipePreQuantFlagImpl(0x3D000000);
        settle();
        DataCopyL0C2L1Impl(l1, pointer_of(sum),
                           DataCopyCO12DstParams(16, 16, 16, 16, way < 2 ? VDEQF16 : DEQF16, 0, false, false));
        settle();
        DataCopyL12GMImpl(reinterpret_cast<__gm__ half*>(scaled) + way * 256, l1, DataCopyParams(1, 16, 0, 0));
    }
    for (int way = 0; way < 3; ++way) {
        SetAtomicNone();
        if (way == 0) SetAtomicMaxImpl<int32_t>();
        if (way == 1) SetAtomicMinImpl<int32_t>();
        if (way == 2) SetAtomicTypeImpl<int32_t>();
        Fixpipe(global<int32_t>(clamped)[way * 256], sum, row_major(16, 16));
    }
    SetAtomicNone();
}

/// The settings reach the registers that their documented twins set. Each product is of two 16 x 16 matrices.
extern "C" __global__ __cube__ void inner_settings(GM_ADDR a, GM_ADDR bias, GM_ADDR c, GM_ADDR modes) {
    const Loader<half> load;
    const LocalTensor<float> sum = placed<float>(TPosition::CO1);
    const uint8_t no_padding[PAD_SIZE] = {}, top_padding[PAD_SIZE] = {0, 0, 1, 0};
    LoadData2DGM2L1Cal(pointer_of(load.l1), reinterpret_cast<__gm__ half*>(a),
                       LoadData2DParams(0, 1, 1, 0, 0, false, 0));
    DataCopy(load.l1[256], global<half>(bias), 32);
    settle();
    DataCopyL12BTImpl(0, pointer_of(load.l1[256]), 1, DataCopyParams(1, 1, 0, 0));
    LoadDataWithTransposeImpl(load.right, load.l1, LoadData2dTransposeParams(0, 1, 1, 0, 0));
    SetFmatrixImpl(16, 1, no_padding, FmatrixMode::FMATRIX_LEFT);
    Load3DSetFMatrixBCal(15, 1, top_padding);
    Load3DSetPaddingImpl(half(2));
    for (int way = 0; way < 2; ++way) {
        SetLoadDataRepeat({1, 3, 0});
        SetLoadDataBoundary(32);
        if (way == 0) SetLoadDataRepeatImpl({0, 1, 0}), SetLoadDataBoundaryImpl(0);
        if (way == 1) SetLoadDataRepeatCal({0, 1, 0}), SetLoadDataBoundaryCal(0);
        LoadData(load.left, load.l1,
                 LoadData3DParamsV2Pro(16, false, false, false, false, way == 1, 16 | 16 << 16, 0x010101010101));
        settle();
        Mmad(sum, load.left, load.right, MmadParams(16, 16, 16, 0, true, false));
        settle();
        Fixpipe(global<float>(c)[way * 256], sum, row_major(16, 16));
        settle();
    }
    SetHF32ModeImpl(true);
    SetHF32TransModeImpl(true);
    SetMMLayoutTransformImpl(true);
    WriteGmByPassDCache(reinterpret_cast<__gm__ int32_t*>(modes), static_cast<int32_t>(get_ctrl() >> 46 & 0x23));
}

/// 16 x 64 by the two of every four rows that `indices` picks.
extern "C" __global__ __cube__ void inner_sparse(GM_ADDR a, GM_ADDR bt, GM_ADDR indices, GM_ADDR c) {
    const Loader<int8_t> load;
    load.left_from_rows(a, 16, 64);
    const LocalTensor<uint8_t> picks = placed<uint8_t>(TPosition::B1, 65536);
    const LocalTensor<int32_t> sum = placed<int32_t>(TPosition::CO1);
    const LoadData2DParams one(0, 1, 0, 0, 0, false, 0);
    DataCopy(picks, global<uint8_t>(indices), 128);
    load.to_l1(bt, 16, 32);
    for (int way = 0; way < 3; ++way) {
        Fill(load.right.ReinterpretCast<half>(), InitConstValueParams<half>(1, 1, 0, 9));
        if (way == 0) LoadDataWithSparseImpl(load.right, load.l1, picks, one);
        if (way == 1) LoadDataWithSparseCal(load.right, load.l1, picks, one);
        if (way == 2)
            load_cbuf_to_cb_sp(pointer_of(load.right), reinterpret_cast<int8_t*>(picks.GetPhyAddr() << 32), 0, 1);
        settle();
        if (way < 2) MmadSpImpl(sum, load.left, load.right, MmadParams(16, 16, 64, 0, false, way == 0));
        if (way == 2)
            mad_sp(pointer_of(sum), pointer_of(load.left), pointer_of(load.right), 16, 64, 16, 0, false, false);
        settle();
    }
    Fixpipe(global<int32_t>(c), sum, row_major(16, 16));
}

/// For a chip whose one core has both UB and L1. a, of 16 x 32, goes round two ways.
extern "C" __global__ __aicore__ void inner_copies(GM_ADDR a, GM_ADDR copies) {
    auto* const ub = reinterpret_cast<__ubuf__ half*>(get_imm(0));
    auto* const l1 = reinterpret_cast<__cbuf__ half*>(get_imm(0));
    const Nd2NzParams to_strips(1, 16, 32, 0, 32, 16, 1, 0);
    const DataCopyParams whole(1, 32, 0, 0);
    for (int way = 0; way < 2; ++way) {
        DataCopyGM2UBND2NZImpl(ub, reinterpret_cast<__gm__ half*>(a), to_strips);
        settle();
        if (way == 0) DataCopyUB2L1Impl(l1, ub, whole);
        if (way == 1) copy_ubuf_to_cbuf(l1 + 512, ub, 0, 1, 32, 0, 0);
        settle();
        DataCopyL12UBImpl(ub + 512, l1 + way * 512, whole);
        settle();
        DataCopyUB2GMNZ2NDImpl(reinterpret_cast<__gm__ half*>(copies) + way * 512, ub + 512,
                               Nz2NdParamsFull(1, 16, 32, 1, 16, 32, 1));
        settle();
    }
}
