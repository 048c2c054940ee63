// Calls that move, choose, order or convert elements. Each entry appends its results to its outputs, in the order of
// moves_reference.py.
#include "bench.h"

#define FOR_WIDTHS(name, parameters, arguments) \
    FOR_REALS(name, parameters, arguments)      \
    extern "C" __global__ __aicore__ void name##_int8 parameters { name<int8_t> arguments; }

template <typename T>
__aicore__ inline void broadcasts(GM_ADDR input, GM_ADDR out) {
    Bench bench(33 * 1024);
    const LocalTensor<T> x = bench.In<T>(input, 288);
    const LocalTensor<T> y = bench.Blank<T>(288 * 32);
    const auto columns = [&](uint32_t rows, uint32_t count) {
        const uint32_t to[] = {rows, count}, from[] = {rows, 1};
        // The chip needs a band of the long rows.
        LocalTensor<uint8_t> tmp = bench.scratch;
        if (count < 1000) tmp.SetSize(kLeastScratch);
        Broadcast<T, 2, 1>(y, x, to, from, tmp);
        bench.Out(out, y, rows * count);
    };
    columns(281, 32);
    columns(281, 5);
    columns(3, 1001);
    columns(7, 1);
    const uint32_t to[] = {9, 288}, from[] = {1, 288};
    BroadCast<T, 2, 0>(y, x, to, from);
    bench.Out(out, y, 9 * 288);
    BroadCast<T, 1, 0>(y, x, to, from, bench.scratch);
    bench.Out(out, y, 9);
}
FOR_WIDTHS(broadcasts, (GM_ADDR x, GM_ADDR out), (x, out))

extern "C" __global__ __aicore__ void crowded_broadcast(GM_ADDR x, GM_ADDR z) {
    Bench bench(32);
    const LocalTensor<float> column = bench.In<float>(x, 5);
    const LocalTensor<float> matrix = bench.Blank<float>(5 * 72);
    const uint32_t to[] = {5, 72}, from[] = {5, 1};
    Broadcast<float, 2, 1>(matrix, column, to, from);
    bench.Out(z, matrix, 5 * 72);
}

extern "C" __global__ __aicore__ void broadcast_in_place(GM_ADDR x, GM_ADDR z) {
    Bench bench(kLeastScratch);
    const LocalTensor<float> matrix = bench.In<float>(x, 3 * 8);
    const uint32_t to[] = {3, 8}, from[] = {1, 8};
    Broadcast<float, 2, 0>(matrix, matrix, to, from, bench.scratch);
    bench.Out(z, matrix, 3 * 8);
}

extern "C" __global__ __aicore__ void progressions(GM_ADDR halves, GM_ADDR floats, GM_ADDR wholes) {
    Bench bench(32);
    const LocalTensor<float> y = bench.Blank<float>(3008);
    Arange<half>(y.ReinterpretCast<half>(), -512, 0.25, 3001);
    bench.Out(halves, y.ReinterpretCast<half>(), 3001);
    ArithProgression(y, 2.5F, 1.0F, 77);
    bench.Out(floats, y, 77);
    Arange(y.ReinterpretCast<int32_t>(), -1000000000, 700001, 3001);
    bench.Out(wholes, y.ReinterpretCast<int32_t>(), 3001);
}

/// Rows of three need no alignment and no flags. The last call fills its block, and the last value is set by hand.
extern "C" __global__ __aicore__ void short_progressions(GM_ADDR z) {
    Bench bench(kLeastScratch);
    const LocalTensor<int32_t> y = bench.Blank<int32_t>(48), one = bench.Blank<int32_t>(8);
    for (int32_t row = 0; row < 8; ++row) ArithProgression(y[3 * row], 3 * row - 1, 1, 3);
    Adds(y, y, 1, 24);
    Arange(y[24], 24, 1, 9);
    one.SetValue(0, 40);
    const uint32_t to[] = {8}, from[] = {1};
    Broadcast<int32_t, 1, 0>(y[40], one, to, from, bench.scratch);
    bench.Out(z, y, 48);
}

/// The second part of the output is filled over the first.
extern "C" __global__ __aicore__ void fills(GM_ADDR z) {
    TPipe pipe;
    const GlobalTensor<float> all = Bench::Global<float>(z);
    InitOutput<float>(all, 20001);
    GlobalTensor<float> few = all[5], many = all[10000];
    PipeBarrier<PIPE_ALL>();
    InitGlobalMemory(few, 3, 2.0F);
    PipeBarrier<PIPE_ALL>();
    Fill(many, 10001, 1.0F);
}

template <typename T>
__aicore__ inline void filters(GM_ADDR input, GM_ADDR flags, GM_ADDR out) {
    Bench bench(kLeastScratch);
    const LocalTensor<T> x = bench.In<T>(input, 5 * 208);
    // A call may change a mask that has padding.
    const auto mask = [&] { return bench.In<uint8_t>(flags, 4 * 5 * 224); };
    const LocalTensor<T> y = bench.Blank<T>(5 * 208);
    const auto done = [&] { bench.Out(out, y, 5 * 208); };
    Select(y, x, T(9), mask(), bench.scratch, {5, 208, 224}), done();
    SelectWithBytesMask(y, T(9), x, mask().template ReinterpretCast<int16_t>(), bench.scratch, {5, 208, 208}), done();
    Select(y, T(9), x, mask().template ReinterpretCast<uint32_t>(), bench.scratch, {5, 208, 224}), done();
    DropOut(y, x, mask(), bench.scratch, 0.5F, {5, 208, 224}), done();
    DropOut(y, x, mask(), bench.scratch, 0.5F, {5, 208, 208}), done();
    DropOutBitModeInit(bench.scratch);
    DropOut<T, true>(y, x, mask(), bench.scratch, 0.5F, {5, 208, 26}), done();
    DropOut(y, x, mask(), bench.scratch, 0.5F, {5, 208, 32}), done();
}
FOR_REALS(filters, (GM_ADDR x, GM_ADDR mask, GM_ADDR out), (x, mask, out))

template <typename T>
__aicore__ inline void quantisation(GM_ADDR input, GM_ADDR out) {
    Bench bench(kLeastScratch);
    const LocalTensor<T> x = bench.In<T>(input, 2048);
    const LocalTensor<int8_t> y = bench.Blank<int8_t>(2048);
    const auto done = [&] { bench.Out(out, y, 2000); };
    AscendQuant(y, x, bench.scratch, 20.0F, 0.5F, 2000), done();
    AscendQuant(y, x, bench.scratch, x[96], T(3), 96, 2000), done();        // @last_row
    AscendQuant(y, x, bench.scratch, x[96], x[192], 96, 96, 2000), done();  // @last_offsets
}
FOR_REALS(quantisation, (GM_ADDR x, GM_ADDR out), (x, out))

/// Seven rows of 72, of which 70 count.
extern "C" __global__ __aicore__ void dequantisation(GM_ADDR x, GM_ADDR scales, GM_ADDR floats, GM_ADDR brains,
                                                     GM_ADDR halves) {
    Bench bench(kLeastScratch);
    const LocalTensor<int32_t> values = bench.In<int32_t>(x, 7 * 72);
    const LocalTensor<float> scale = bench.In<float>(scales, 144);
    const LocalTensor<float> y = bench.Blank<float>(7 * 80);
    AscendDequant(y, values, scale, bench.scratch, {7, 72, 70});
    bench.Out(floats, y, 70, 7);
    // The older form goes through all of the scale again and again, and counts elements of the source.
    LocalTensor<float> cycle = scale;
    cycle.SetSize(24);
    AscendDequant(y[496], values[496], scale[16], bench.scratch, 8);
    AscendDequant(y, values, cycle, bench.scratch, 500);
    bench.Out(floats, y, 7 * 72);
    AscendDequant(y.ReinterpretCast<bfloat16_t>(), values, 0.75F, bench.scratch, {7, 72, 70});
    bench.Out(brains, y.ReinterpretCast<bfloat16_t>(), 70, 7);
    AscendDequant(y.ReinterpretCast<half>(), values, scale.ReinterpretCast<uint64_t>(), bench.scratch, {7, 72, 70});
    bench.Out(halves, y.ReinterpretCast<half>(), 70, 7);
}

/// The source is 20 by 128 bytes, and `terms` has the offsets and then the scales.
template <typename T>
__aicore__ inline void antiquantisation(GM_ADDR input, GM_ADDR terms, GM_ADDR out) {
    Bench bench(kLeastScratch);
    const LocalTensor<int8_t> x = bench.In<int8_t>(input, 20 * 128);
    const LocalTensor<T> offset = bench.In<T>(terms, 512), scale = offset[256];
    const LocalTensor<T> y = bench.Blank<T>(2 * 20 * 128);
    const auto done = [&] { bench.Out(out, y, 20 * 128); };
    AscendAntiQuant<int8_t, T, false>(y, x, offset, scale, bench.scratch, 20, {2, 128, 2, 128}), done();
    AscendAntiQuant<int8_t, T, true>(y, x, offset, scale, bench.scratch, 128, {20, 2, 20, 2}), done();
    AscendAntiQuant<int8_t, T, false>(y, x, scale, bench.scratch, 20), done();
    AscendAntiQuant<int8_t, T, false>(y, x, T(2), T(0.5), bench.scratch, 20), done();
    AscendAntiQuant<int4b_t, T, false>(y, x.ReinterpretCast<int4b_t>(), T(0.5), bench.scratch, 20), done();
}
extern "C" __global__ __aicore__ void antiquantisation_half(GM_ADDR x, GM_ADDR terms, GM_ADDR out) {
    antiquantisation<half>(x, terms, out);
}
extern "C" __global__ __aicore__ void antiquantisation_bfloat16(GM_ADDR x, GM_ADDR terms, GM_ADDR out) {
    antiquantisation<bfloat16_t>(x, terms, out);
}

/// Twenty-one runs of 32: each round of merges leaves some over.
template <typename T>
__aicore__ inline void sorting(GM_ADDR input, GM_ADDR values, GM_ADDR indices) {
    constexpr uint32_t kCount = 672;
    Bench bench(16 * 16 * 32);
    const LocalTensor<T> x = bench.In<T>(input, kCount);
    LocalTensor<T> sorted = bench.Blank<T>(GetSortLen<T>(kCount)), spare = bench.Blank<T>(GetSortLen<T>(kCount));
    const LocalTensor<T> y = bench.Blank<T>(kCount);
    const LocalTensor<int32_t> given = bench.Blank<int32_t>(kCount), found = bench.Blank<int32_t>(kCount);
    const LocalTensor<uint32_t> numbers = given.ReinterpretCast<uint32_t>();
    const auto done = [&](uint32_t count, uint32_t rows) {
        bench.Out(values, y, count, rows), bench.Out(indices, found, count, rows);
    };
    Arange(given, 1000, 1, kCount);
    LocalTensor<T> scores;
    Concat(scores, x, spare, kCount / 16);
    Sort<T, true>(sorted, scores, numbers, spare, kCount / 32);
    Extract(y, found.ReinterpretCast<uint32_t>(), sorted, kCount / 32), done(kCount, 1);

    Sort<T, false>(spare, scores, numbers, sorted, 2);
    const uint16_t lengths[] = {32, 32, 0, 0};
    uint32_t taken[4] = {};
    MrgSort<T, true>(sorted, {spare, spare[GetSortOffset<T>(32)], {}, {}}, lengths, taken, 3, 1);
    Extract(y, found.ReinterpretCast<uint32_t>(), sorted, 1), done(32, 1);
    found.SetValue(0, taken[0] + taken[1]);
    bench.Out(indices, found, 1);

    const LocalTensor<bool> finished = bench.Blank<bool>(3);
    for (uint32_t row = 0; row < 3; ++row) finished.SetValue(row, row == 1);
    TopK<T, false, true>(y, found, x, {}, finished, bench.scratch, 19, {}, {3, 224, 201}), done(19, 3);
    TopK<T, true>(y, found, x, given, {}, bench.scratch, 19, {}, {3, 224, 224}, false), done(19, 3);
    TopK<T, false, false, false, TopKMode::TOPK_NSMALL>(y, found, x, {}, {}, bench.scratch, 3, {}, {21, 32, 30}, false),
        done(63, 1);
}
FOR_REALS(sorting, (GM_ADDR x, GM_ADDR values, GM_ADDR indices), (x, values, indices))

template <typename T>
__aicore__ inline void reshaping(GM_ADDR input, GM_ADDR out) {
    Bench bench(kLeastScratch);
    const LocalTensor<T> x = bench.In<T>(input, 8192);
    const LocalTensor<T> y = bench.Blank<T>(8192);
    const auto pad = [&](PadParams params, PadTiling tiling) { Pad(y, x, params, bench.scratch, tiling); };
    pad({2, 3, -5}, {48, 27, 27});
    bench.Out(out, y, 48 * 32);
    pad({0, 21, 4}, {9, 48, 27});
    bench.Out(out, y, 9 * 48);
    UnPadParams last_three{0, 3};
    UnPadTiling rows{9, 48};
    UnPad(y, x, last_three, rows);
    bench.Out(out, y, 9 * 45);
    // The words are those that the chip reads, as a kernel fills them by hand.
    constexpr uint32_t kLanes = 32 / sizeof(T);
    const auto transpose = [&](TransposeType type, ConfusionTransposeTiling tiling) { Transpose(y, x, type, tiling); };
    transpose(TransposeType::TRANSPOSE_ND2ND_ONLY, {kLanes, 32, 48, 2, 32, 48 / kLanes});
    bench.Out(out, y, 32 * 48);
    transpose(TransposeType::TRANSPOSE_ND2ND_ONLY, {kLanes, 48, 16, 3, 48, 16 / kLanes});
    bench.Out(out, y, 48 * 16);
    constexpr int kTypes[] = {1, 3, 4, 5, 6};
    for (const int type : kTypes) {
        ConfusionTransposeTiling four_axes{kLanes, 2, 3, 32, 16};
        (type == 3 ? four_axes.param7 : four_axes.param6) = 1;
        ConfusionTranspose(y, x, bench.scratch, static_cast<TransposeType>(type), four_axes);
        bench.Out(out, y, 3072);
    }
    transpose(TransposeType::TRANSPOSE_NZ2NZ_0213, {kLanes, 1, 16, 32, 16});
    bench.Out(out, y, 8192);
    // Three heads of 20 columns: each is padded to 32 when they are apart, and all to 64 when they are joined.
    for (int type = 3; type <= 6; ++type) {
        ConfusionTransposeTiling ragged{kLanes, 2, 3, 20, 0, 0, 1, 1};
        Transpose(y, x, bench.scratch, static_cast<TransposeType>(type), ragged);
        bench.Out(out, y, 2 * 16 * (type <= 4 ? 96 : 64));
    }
}
FOR_REALS(reshaping, (GM_ADDR x, GM_ADDR out), (x, out))

constexpr TransDataConfig kToGroups{DataFormat::NCDHW, DataFormat::NDC1HWC0};
constexpr TransDataConfig kFromGroups{DataFormat::NDC1HWC0, DataFormat::NCDHW};
constexpr TransDataConfig kToFractals{DataFormat::NCDHW, DataFormat::FRACTAL_Z_3D};
constexpr TransDataConfig kFromFractals{DataFormat::FRACTAL_Z_3D, DataFormat::NCDHW};

/// There and back again, for three images of 19 channels, 2 deep and 2 by 3.
extern "C" __global__ __aicore__ void formats(GM_ADDR x, GM_ADDR out) {
    Bench bench(kLeastScratch);
    const LocalTensor<int16_t> plain = bench.In<int16_t>(x, 6, 3 * 19 * 2);
    const LocalTensor<int16_t> packed = bench.Blank<int16_t>(6144), back = bench.Blank<int16_t>(3 * 19 * 2 * 16);
    using Plain = decltype(MakeLayout(MakeShape(0, 0, 0, 0, 0), MakeStride()));
    const Plain images = MakeLayout(MakeShape(3, 19, 2, 2, 3), MakeStride());
    auto groups = MakeLayout(MakeShape(3, 2, 2, 2, 3, 16), MakeStride());
    auto fractals = MakeLayout(MakeShape(2, 2, 2, 3, 1, 16, 16), MakeStride());
    TransData<kToGroups>(packed, plain, bench.scratch, TransDataParams<Plain, decltype(groups)>{images, groups});
    bench.Out(out, packed, 1152);
    TransData<kFromGroups>(back, packed, bench.scratch, TransDataParams<decltype(groups), Plain>{groups, images});
    bench.Out(out, back, 6, 114);
    TransData<kToFractals>(packed, plain, bench.scratch, TransDataParams<Plain, decltype(fractals)>{images, fractals});
    bench.Out(out, packed, 6144);
    TransData<kFromFractals>(back, packed, bench.scratch, TransDataParams<decltype(fractals), Plain>{fractals, images});
    bench.Out(out, back, 6, 114);
}
