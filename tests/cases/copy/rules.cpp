// Calls that break a rule of the manual, and some that only seem to. x and z have 4096 floats.
#include "../cube/bench.h"

#define ENTRY(kind, name, ...) extern "C" __global__ kind void name(GM_ADDR x, GM_ADDR z, ##__VA_ARGS__)
#define STEP(...) (__VA_ARGS__, settle())

template <typename T>
__aicore__ inline LocalTensor<T> ub() {
    return placed<T>(TPosition::VECCALC);
}
template <typename T>
__aicore__ inline LocalTensor<T> l1() {
    return placed<T>(TPosition::A1);
}

template <typename T>
__aicore__ inline void add_atomically(GM_ADDR z) {
    SetAtomicAdd<T>();
    STEP(DataCopy(global<T>(z), ub<T>(), 32));  // @atomic_type
    SetAtomicNone();
}

ENTRY(__vector__, padded_and_nz) {
    const auto in = global<half>(x), out = global<half>(z);
    STEP(DataCopy(ub<half>(), in, 4096));
    STEP(DataCopyPad(ub<half>(), in, DataCopyExtParams(1, 7, 0, 0, 0), {}));                  // @odd_in
    STEP(DataCopyPad(out, ub<half>(), DataCopyExtParams(1, 7, 0, 0, 0)));                     // @odd_out
    STEP(DataCopyPad(ub<half>(), in, DataCopyExtParams(1, 8, 0, 0, 0), {true, 17, 0, 0}));    // @left
    STEP(DataCopyPad(ub<half>(), in, DataCopyExtParams(1, 8, 0, 0, 0), {true, 0, 17, 0}));    // @right
    STEP(DataCopy(out, ub<half>(), Nz2NdParamsFull(1, 2, 16, 1, 2, 0, 1)));                   // @no_stride
    STEP(DataCopy(global<int8_t>(z), ub<int8_t>(), Nz2NdParamsFull(1, 2, 16, 1, 2, 16, 1)));  // @bytes
    STEP(DataCopy(out, ub<half>(), Nz2NdParamsFull(1, 1, 16, 0, 0, 0, 0)));
    STEP(DataCopy(ub<half>(), global<half>(x + 1), Nd2NzParams(1, 1, 16, 0, 16, 1, 1, 0)));  // @odd_address
    add_atomically<uint32_t>(z);
}

ENTRY(__vector__, slices) {
    const SliceInfo row{0, 0, 0, 1, 1}, block{0, 7, 0, 1, 64};
    const SliceInfo plain[] = {block, row}, thick[] = {block, {0, 0, 0, 2, 1}}, longer[] = {{0, 15, 0, 2, 64}};
    const SliceInfo backwards[] = {{16, 7, 0, 1, 64}}, beyond[] = {{0, 7, 0, 1, 4}}, ragged[] = {{0, 11, 0, 1, 64}};
    const SliceInfo spaced[] = {{0, 18, 3, 1, 64}};
    const auto in = global<float>(x);
    STEP(DataCopy(ub<float>(), in, thick, thick, 2));   // @outer
    STEP(DataCopy(ub<float>(), in, longer, plain));     // @differ
    STEP(DataCopy(ub<float>(), in, plain, backwards));  // @backwards
    STEP(DataCopy(ub<float>(), in, plain, beyond));     // @beyond
    STEP(DataCopy(ub<float>(), in, plain, ragged));     // @ragged
    STEP(DataCopy(ub<float>(), in, spaced, spaced));    // @spaced
}

ENTRY(__vector__, caches) {
    const auto words = global<uint64_t>(x);
    DataCacheCleanAndInvalid<uint64_t, CacheLine::SINGLE_CACHE_LINE, DcciDst::CACHELINE_UB>(words);  // @target
    DataCachePreload(words, 64);                                                                     // @offset
    ICachePreLoad(8);                                                                                // @long
}

ENTRY(__cube__, into_l1) {
    const auto in = global<half>(x);
    STEP(DataCopy(l1<half>(), in, Nd2NzParams(1, 2, 16, 0, 0, 16, 1, 0)));                   // @source_rows
    STEP(DataCopy(l1<half>(), in, Nd2NzParams(1, 2, 16, 0, 16, 16, 0, 0)));                  // @target_rows
    STEP(DataCopy(l1<half>(), in, Nd2NzParams(1, 2, 32, 0, 32, 0, 1, 0)));                   // @strips
    STEP(DataCopy(l1<half>(), in, Nd2NzParams(1, 20, 32, 0, 32, 16, 1, 0)));                 // @overlap
    STEP(DataCopy(l1<half>(), in, Nd2NzParams(4097, 1, 16, 0, 16, 1, 1, 0)));                // @matrices
    STEP(DataCopy(l1<int64_t>(), global<int64_t>(x), Nd2NzParams(1, 2, 4, 0, 4, 2, 1, 0)));  // @wide
    STEP(DataCopyPad(l1<half>(), in, DataCopyExtParams(1, 30, 0, 0, 0), {}));                // @padded
    STEP(DataCopy(placed<half>(TPosition::A2), l1<half>(), 256));                            // @path
    STEP(DataCopy(placed<float>(TPosition::C2, 0, 256), l1<float>(), 24));                   // @bias
    STEP(DataCopy(placed<uint64_t>(TPosition::C2PIPE2GM, 64, 256), l1<uint64_t>(), 16));     // @scales
    // Strides that nothing steps by, and matrices whose rows take turns.
    STEP(DataCopy(l1<half>(), in, Nd2NzParams(1, 1, 16, 0, 0, 0, 0, 0)));
    STEP(DataCopy(l1<half>(), in, Nd2NzParams(2, 4, 32, 128, 32, 8, 2, 16)));
    ICachePreLoad(15);
    ICachePreLoad(16);  // @long_on_cube
}

/// A map of one line, under a filter of `taps` points.
template <typename T = half>
__aicore__ inline LoadData3DParamsV2<T> line(uint16_t width, uint16_t channels, uint16_t first_column = 0,
                                             uint16_t first_row = 0, uint8_t stride = 1, uint8_t taps = 1) {
    const uint8_t none[PAD_SIZE] = {};
    return {none, 1, width, channels, 16, 16, first_column, first_row, stride, 1, taps, 1, 1, 1, false, false, 0};
}

ENTRY(__cube__, loads) {
    const auto left = placed<half>(TPosition::A2);
    const auto right_bytes = placed<int8_t>(TPosition::B2);
    STEP(LoadData(left, global<half>(x), {0, 1, 1, 0, 0, true, 0}));          // @from_gm
    STEP(LoadDataWithTranspose(right_bytes, l1<int8_t>(), {0, 2, 1, 0, 0}));  // @squares
    STEP(Fill(l1<int8_t>(), {1, 1, 0, int8_t{0}}));                           // @fill_bytes
    STEP(Fill(l1<half>(), {32769, 1, 0, half(0)}));                           // @fill_repeats
    STEP(LoadData(right_bytes, l1<int8_t>(), line<int8_t>(16, 32)));          // @turned_bytes
    STEP(LoadData(left, l1<half>(), line(16, 12)));                           // @channels
    STEP(LoadData(left, l1<half>(), line(16, 32, 8)));                        // @first_column
    STEP(LoadData(left, l1<half>(), line(16, 16, 0, 40000)));                 // @first_row
    STEP(LoadData(left, l1<half>(), line(40000, 16)));                        // @side
    STEP(LoadData(left, l1<half>(), line(1024, 16, 0, 0, 64)));               // @stride
    STEP(LoadData(left, l1<half>(), line(16, 16, 0, 0, 64)));
    STEP(LoadData(left, l1<half>(), line(16, 16, 0, 0, 1, 17)));  // @filter
    SetLoadDataBoundary(512);
    STEP(LoadData(left, l1<half>(), line(16, 16)));  // @boundary
    SetLoadDataRepeat({1, 2, 2});                    // @repeat_mode
}

ENTRY(__cube__, results) {
    const auto sum = product<half, float>(x, x, 32, 32, 16);
    const auto out = global<float>(z);
    STEP(Fixpipe(out, sum, FixpipeParamsV220(32, 32, 32, 30, false)));                                // @rows_overlap
    STEP(Fixpipe(out, sum, FixpipeParamsV220(32, 32, 32, 0, false)));                                 // @no_pitch
    STEP(Fixpipe<float, float, CFG_NZ>(out, sum, FixpipeParamsV220(20, 32, 32, 64, false)));          // @nz_columns
    STEP(Fixpipe<float, float, CFG_NZ>(out[1], sum, FixpipeParamsV220(16, 32, 32, 64, false)));       // @nz_address
    STEP(Fixpipe<float, float, CFG_NZ>(l1<float>(), sum, FixpipeParamsV220(16, 32, 32, 64, false)));  // @unconverted
    FixpipeParamsV220 bytes = row_major(32, 32, QF322B8_PRE);
    bytes.deqScalar = 1;
    STEP(Fixpipe(global<int8_t>(z), sum, bytes));                                              // @subnormal
    STEP(Fixpipe(global<int8_t>(z), sum, row_major(32, 32, VQF322B8_PRE)));                    // @no_table
    STEP(DataCopy(out, sum, DataCopyCO12DstParams(32, 32, 32, 32, NoQuant, 0, false, true)));  // @no_matrices
    STEP(DataCopy(global<half>(z), sum, DataCopyCO12DstParams(16, 16, 16, 32, F322F16, 0, true, false)));  // @split
    SetFixPipeConfig(l1<uint64_t>());                                                                      // @config
    // Two matrices may add to one place.
    SetAtomicAdd<float>();
    STEP(Fixpipe(out, sum, FixpipeParamsV220(16, 16, 32, 16, false, NoQuant, 0, 2, 1, 0)));
    SetAtomicNone();
    STEP(Mmad(sum, placed<half>(TPosition::A2), placed<half>(TPosition::B2), MmadParams(16, 16, 16, 3, false, true)));
    Fixpipe<float, float, CFG_NZ>(out, sum, {16, 16, 16, 16, false, NoQuant, 0, 1, 0, 0, 3, true});  // @split_flag
}

ENTRY(__cube__, long_fills, bool by_gap) {
    if (by_gap) Fill(l1<half>(), {2, 1, 32768, half(0)});   // @fill_gap
    if (!by_gap) Fill(l1<half>(), {1, 32768, 0, half(0)});  // @fill_blocks
}

ENTRY(__cube__, sparse_of_half) {
    LoadDataWithSparse(placed<half>(TPosition::B2), l1<half>(), l1<uint8_t>(), {0, 1, 0, 0, 0, false, 0});  // @sparse
}

ENTRY(__vector__, ub_to_l1) {
    DataCopy(l1<half>(), ub<half>(), 16);  // @through_gm
}

/// Each call here is right on an Atlas A2.
ENTRY(__aicore__, vector_side) {
    const auto words = global<uint64_t>(x);
    STEP(DataCopy(ub<float>(), global<float>(x), 256));
    SetAtomicMax<float>();
    STEP(DataCopy(global<float>(z), ub<float>(), 32));  // @atomic_max
    SetAtomicType<float>();                             // @set_type
    DisableDmaAtomic();
    add_atomically<int8_t>(z);
    SetPadValue(1.0F);                                                                   // @pad_value
    STEP(DataCopy(ub<half>(), global<half>(x), Nd2NzParams(1, 2, 16, 0, 16, 2, 1, 0)));  // @nz_in_ub
    uint16_t type = 0, operation = 0;
    SetStoreAtomicConfig<AtomicDtype::ATOMIC_NONE, AtomicOp::ATOMIC_SUM>();                           // @set_store
    GetStoreAtomicConfig(type, operation);                                                            // @get_store
    DataCacheCleanAndInvalid<uint64_t, CacheLine::SINGLE_CACHE_LINE>(words);                          // @clean
    DataCacheCleanAndInvalid<uint64_t, CacheLine::SINGLE_CACHE_LINE, DcciDst::CACHELINE_OUT>(words);  // @clean_out
    DataCachePreload(words, int64_t{64});                                                             // @preload
    ICachePreLoad(2);                                                                                 // @code
    GetICachePreloadStatus();                                                                         // @status
}

/// So is each call here.
ENTRY(__aicore__, cube_side) {
    STEP(DataCopy(l1<half>(), global<half>(x), 1024));
    STEP(DataCopy(global<half>(z), l1<half>(), 16));                                     // @l1_to_gm
    STEP(LoadData(placed<half>(TPosition::A2), l1<half>(), {0, 2, 1, 0, 1, false, 0}));  // @gap
    STEP(InitConstValue(l1<float>(), {1, 1, 0, 0.0F}));                                  // @fill_floats
    SetHF32Mode(HF32Mode::DISABLE);                                                      // @hf32
    SetMMRowMajor();                                                                     // @row_major
    SetFixpipePreQuantFlag(0);                                                           // @scale
    SetLoadDataRepeat({0, 1, 0});                                                        // @one_repeat
    SetLoadDataRepeat({1, 2, 0});                                                        // @two_repeats
    SetLoadDataBoundary(4096);                                                           // @set_boundary
}

ENTRY(__aicore__, nz_from_ub) {
    STEP(DataCopy(l1<half>(), ub<half>(), Nd2NzParams(1, 2, 16, 0, 16, 2, 1, 0)));      // @nz_from_ub
    LoadData(placed<int4b_t>(TPosition::B2), l1<int4b_t>(), {0, 1, 1, 0, 0, true, 0});  // @nibbles
}
