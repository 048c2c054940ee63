// The cube's built-in functions, which take pointers. calls.py says what each entry should give.
// This file is not linted: only ascsim's front end finds some of its names.
#include "bench.h"

#define CUBE_ENTRY(name, ...) extern "C" __global__ __cube__ void name(__VA_ARGS__)

template <typename T>
__aicore__ inline T* at(uint64_t offset) {
    return reinterpret_cast<T*>(get_imm(offset));
}

/// a is 32 x 48, bt is 16 x 48, and b is 48 x 16. The four results are loaded and started in different ways.
CUBE_ENTRY(raw_products, GM_ADDR a, GM_ADDR bt, GM_ADDR b, GM_ADDR bias, GM_ADDR c) {
    const auto gm = [](GM_ADDR address) { return reinterpret_cast<__gm__ half*>(address); };
    __cbuf__ half* const a1 = at<half>(0);
    __cbuf__ half* const bt1 = at<half>(8192);
    // A pointer from a tensor is an offset too.
    auto* const b1 = reinterpret_cast<__cbuf__ half*>(placed<half>(TPosition::B1, 16384).GetPhyAddr());
    __ca__ half* const left = at<half>(512);
    __cb__ half* const right = at<half>(1024);
    __cc__ float* const sum = at<float>(2048);
    const auto store = [&](int which) {
        settle();
        set_nd_para(1);
        copy_matrix_cc_to_gm(reinterpret_cast<__gm__ float*>(c) + which * 512, sum, 0, 16, 32, 16, 32, 0,
                             QuantMode_t::NoQuant, which == 3, false, true);
        settle();
    };
    copy_gm_to_cbuf_multi_nd2nz_b16(a1, gm(a), 0, 1, 32, 48, 0, 48, 32, 1, 0);
    copy_gm_to_cbuf_multi_nd2nz_b16(bt1, gm(bt), 0, 1, 16, 48, 0, 48, 16, 1, 0);
    load_gm_to_cbuf(b1, gm(b), 0, 3, 1, 0, 0, inc);
    copy_gm_to_cbuf(at<half>(32768), gm(bias), 0, 1, 1, 0, 0, PAD_NONE);
    create_cbuf_matrix(at<half>(32800), 1 | 1 << 16, half(0));
    settle();
    for (int band = 0; band < 2; ++band) load_cbuf_to_ca(left + band * 768, a1, band, 3, 2, 0, 0, false, inc);
    load_cbuf_to_cb(right, bt1, 0, 3, 1, 0, 0, false, false, inc);
    copy_cbuf_to_bt(128, at<half>(32768), 1, 1, 1, 0, 0);
    settle();
    mad(sum, left, right, 32, 48, 16, 0, false, false, true);
    store(0);

    // The second load overwrites the first, and needs no barrier.
    load_cbuf_to_cb(right, a1, 0, 3, 1, 0, 0, false, inc);
    load_cbuf_to_cb(right, b1, 0, 3, 1, 0, 0, true, inc);
    settle();
    mad(sum, left, right, 32, 48, 16, false);
    store(1);

    set_fmatrix(32 | 1 << 16);
    set_padding(0);
    img2colv2_cbuf_to_ca(left, a1, 48, 32, 0, 0, 1, 1, 1, 1, 1, 1, false, false, false, false, 48);
    load_cbuf_to_cb_transpose(right, b1, 0, 3, 1, 0, inc, 0);
    settle();
    mad(reinterpret_cast<__cc__ float*>(2048 | 128ULL << 32), left, right, 32, 48, 16, 0, false, true, false);
    store(2);

    create_cb_matrix(right, 1 | 3 << 16, half(2));
    settle();
    MmadCal(sum, left, right, MmadParams(32, 16, 48, 0, false, true));
    store(3);
}

/// The table of scales lies 256 bytes into its buffer.
CUBE_ENTRY(raw_scales, GM_ADDR a, GM_ADDR bt, GM_ADDR scales, GM_ADDR by_column, GM_ADDR scaled) {
    const LocalTensor<int32_t> sum = product<int8_t, int32_t>(a, bt, 16, 16, 32);
    const auto* const sums = reinterpret_cast<__cc__ int32_t*>(sum.GetPhyAddr());
    const uint64_t table = placed<uint64_t>(TPosition::C2PIPE2GM, 256, 128).GetPhyAddr();
    copy_gm_to_cbuf(at<uint64_t>(0), scales, 0, 1, 4, 0, 0, PAD_NONE);
    settle();
    copy_cbuf_to_fbuf(reinterpret_cast<__fbuf__ uint64_t*>(table), at<uint64_t>(0), 1, 1, 0, 0);
    settle();
    set_fpc(table >> 7 << 8);
    SetNdParaImpl(1);
    copy_matrix_cc_to_gm(reinterpret_cast<__gm__ half*>(by_column), sums, 0, 16, 16, 16, 16, 0, VDEQF16, 0, false,
                         true);
    set_quant_pre(0x3E000000);
    copy_matrix_cc_to_gm(reinterpret_cast<__gm__ half*>(scaled), sums, 0, 16, 16, 16, 16, 0, DEQF16, 0, false, true);
}

CUBE_ENTRY(other_chips, GM_ADDR c, uint32_t which) {
    const Loader<half> load;
    FixpipeParamsC310<CO2Layout::COLUMN_MAJOR> results(16, 16, 16, 16);
    results.params.dnNum = 1;
    LoadData2DParamsV2 fractals;
    fractals.mStep = results.mSize;
    if (which == 1) LoadData(load.left, load.l1, fractals);  // @later_load
    if (which == 2) copy_matrix_cc_to_gm(reinterpret_cast<__gm__ float*>(c), at<float>(0), 1ULL << 20, 1);  // @packed
    if (which < 3) return;
    const LocalTensor<float> sum = placed<float>(TPosition::CO1);
    LoadDataWithStride(load.left, load.l1, LoadData3DParamsV2<half>());
    LoadDataUnzip(load.l1, global<half>(c));
    LoadUnzipIndex(global<int8_t>(c), 1);
    BroadCastVecToMM(sum, sum, 1, 1, 0, 0);
    MmadMx(sum, load.left, load.right, MmadParams());
    SetFixPipeAddr(sum, 1);
    SetFixPipeClipRelu(0);
    DataCopyL1ToUB(load.l1, load.l1, 16);
    SetLoadDataRepeatWithStride({});
    SetLoopModePara(LoopModeParams(), DataCopyMVType::OUT_TO_UB);
    ResetLoopModePara(DataCopyMVType::OUT_TO_UB);
    NdDmaDci();
}
