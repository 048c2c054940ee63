// Calls that break the manual's rules, each beside forms that work on the chip and must stay silent.
#include "bench.h"

using Pattern::Reduce::AR, Pattern::Reduce::RA;

/// Three tensors of 4096 floats, all ones, and scratch space with another buffer behind it.
struct Operands {
    __aicore__ inline explicit Operands(uint32_t scratchBytes = 8192) : bench(scratchBytes, false), tmp(bench.scratch) {
        Duplicate(x, 1.0F, 3 * 4096);
    }
    template <typename T>
    __aicore__ inline static LocalTensor<T> As(const LocalTensor<float>& tensor) {
        return tensor.ReinterpretCast<T>();
    }
    __aicore__ inline LocalTensor<uint8_t> Scratch(uint32_t bytes) const {
        LocalTensor<uint8_t> part = tmp;
        part.SetSize(bytes);
        return part;
    }

    Bench bench;
    LocalTensor<uint8_t> tmp;
    LocalTensor<float> x = bench.Blank<float>(3 * 4096), y = x[4096], z = x[8192];
    LocalTensor<half> h = As<half>(x), g = As<half>(y);
    LocalTensor<uint8_t> bytes = As<uint8_t>(z);
};

extern "C" __global__ __aicore__ void in_place() {
    Operands t;
    const auto shorts = Operands::As<int16_t>(t.x);
    const auto words = Operands::As<int32_t>(t.x);
    Acos(t.h, t.h, 1);                        // @acos
    Xor(shorts, shorts[64], shorts, 64);      // @xor
    Fmod(t.x, t.y, t.x, 64);                  // @fmod
    ReGlu(t.x, t.x, t.y, 64);                 // @reglu
    Sin<float, true>(t.x, t.x, 64);           // @reused
    Sign(t.x, t.x, 64);                       // @sign
    Power(words, words, 3, 64);               // @integer
    Tanh(t.x, t.x[8], 64);                    // @shifted
    RmsNorm(t.x, t.y, t.x, 0.5F, {1, 2, 8});  // @gamma
    Fmod(t.h, t.g, t.h, 64);
    ReGlu(t.x, t.y, t.x, 64);
    Sin(t.x, t.x, 64);
    Sin<half, true>(t.h, t.h, 64);
    Erf(t.x, t.x, 64);
    Floor(t.x, t.x, 64);
    Power(words, words, 4, 64);
    Power(words, words[64], words, 64);
    Asin(t.x, t.x, 0);
    RmsNorm(t.x, t.y, t.x, 0.5F, {1, 1, 8});
}

/// Only the last base is negative. The padding after it is uninitialised.
extern "C" __global__ __aicore__ void signs() {
    Operands t;
    const auto bases = [&] {
        const LocalTensor<float> fresh = t.bench.Blank<float>(64);
        Duplicate(fresh, -2.0F, 60);
        Duplicate(fresh, 2.0F, 59);
        return fresh;
    };
    LocalTensor<float> v = bases();
    Power(v, v, 3.0F, 64);  // @cube
    v = bases();
    Power(v, v, t.y, 64);       // @exponents
    Power(t.y, -2.0F, t.y, 8);  // @parity
    v = bases();
    Power(v, v, 3.0F, 59);
    Power(v, v, 2.0F, 60);
    Power(v, v, 3.0F, 64);
    Power(t.z, 2.0F, t.z, 64);
    Duplicate<half>(t.h, -2, 64);
    Power<half>(t.h, t.h, half(3), 64);
}

extern "C" __global__ __aicore__ void scratch_on_operands() {
    Operands t;
    Tanh(t.z, t.x, t.bytes, 64);                     // @destination
    Sigmoid(t.x, t.z, t.bytes[32], 64);              // @source
    SoftMax(t.z, t.x, t.bytes, {}, {2, 64, 2, 64});  // @rows
    Tanh(t.z, t.x, t.bytes[256], 64);
    Frac(t.z, t.x, t.bytes, 64);
}

/// With `lack` 0, each call has exactly what it needs.
extern "C" __global__ __aicore__ void least_scratch(uint32_t lack) {
    Operands t;
    Sigmoid(t.y, t.x, t.Scratch(32 - lack), 64);               // @of32
    FasterGelu(t.y, t.x, t.Scratch(64 - lack), 64);            // @of64
    Tanh(t.y, t.x, t.Scratch(128 - lack), 64);                 // @of128
    Sign(t.g, t.h, t.Scratch(192 - lack), 64);                 // @of192
    Cosh(t.y, t.x, t.Scratch(256 - lack), 64);                 // @of256
    Erf(t.y, t.x, t.Scratch(384 - lack), 64);                  // @of384
    Tan(t.y, t.x, t.Scratch(512 - lack), 64);                  // @of512
    Atan(t.y, t.x, t.Scratch(640 - lack), 64);                 // @of640
    Power(t.y, t.x, t.z, t.Scratch(768 - lack), 64);           // @of768
    Lgamma<float, true>(t.y, t.z, t.Scratch(896 - lack), 64);  // @of896
    Floor(t.g, t.h, t.Scratch(128 - lack), 64);                // @halves
    Floor(t.y, t.x, t.Scratch(0), 64);
    LocalTensor<uint8_t> band = t.Scratch(1024 - lack);
    CumSum<float>(t.y, t.z, t.x, band, {2, 8});  // @running
    const uint32_t to[] = {3, 20}, from[] = {3, 1};
    Broadcast<float, 2, 1>(t.y, t.x, to, from, band);  // @broadcast
}

constexpr CumSumConfig kDown{false, false, false};

extern "C" __global__ __aicore__ void partial_results() {
    Operands t(4096);
    const uint32_t fitting[] = {16, 128}, larger[] = {17, 128};
    ReduceSum<float, RA>(t.y, t.x, t.tmp, larger, true);  // @columns
    ReduceSum<float, AR>(t.y, t.x, t.tmp, larger, true);  // @sums
    ReduceMax<float, AR>(t.y, t.x, t.tmp, larger, true);  // @maxima
    CumSum<half, kDown>(t.g, t.g, t.h, t.tmp, {9, 128});  // @running_down
    ReduceSum<float, RA>(t.y, t.x, t.tmp, fitting, true);
    ReduceSum<float, AR>(t.y, t.x, t.tmp, fitting, true);
    ReduceMax<float, AR>(t.y, t.x, t.tmp, fitting, true);
    ReduceSum<float, RA>(t.y, t.x, t.Scratch(32), fitting, true);
    ReduceSum<float, RA, true>(t.y, t.x, t.Scratch(0), larger, true);
    TBuf<TPosition::VECCALC> last;
    GetTPipePtr()->InitBuffer(last, 32);
    ReduceMin<float, RA>(t.y, t.z, last.Get<uint8_t>(), larger, true);  // @into_free
}

/// Each call's source goes to a row of `kept` if the chip leaves it alone, and otherwise to an output of its own.
extern "C" __global__ __aicore__ void reuse(GM_ADDR kept, GM_ADDR sine, GM_ADDR sum, GM_ADDR norm, GM_ADDR mask) {
    Operands t;
    const uint32_t wide[] = {2, 128}, narrow[] = {2, 64};
    Sin(t.y, t.x, 64);
    Tanh<float, true>(t.y, t.x, 64);
    ReduceSum<float, AR, true>(t.y, t.x, narrow, true);
    Select<float, uint32_t, false>(t.y, t.z, 0.0F, Operands::As<uint32_t>(t.x), t.tmp, {4, 16, 32});
    t.bench.Out(kept, t.x, 64);
    Sin<float, true>(t.y, t.x, 64);
    t.bench.Out(sine, t.x, 64);
    ReduceSum<float, AR, true>(t.y, t.x[256], wide, true);
    t.bench.Out(sum, t.x[256], 64);
    LayerNormTiling rows{1, 2, 64};
    LayerNorm<float, true>(t.y, t.y[256], t.y[512], t.x[512], t.z, t.z, 0.5F, rows);
    t.bench.Out(norm, t.x[512], 64);
    Select(t.y, t.z, 0.0F, Operands::As<uint32_t>(t.x[1024]), t.tmp, {4, 16, 32});
    t.bench.Out(mask, t.x[1024], 64);
}

/// Adds one to the lanes of a row of zeros that the mask selects after each call.
extern "C" __global__ __aicore__ void masks_left(GM_ADDR z) {
    Operands t;
    Duplicate(t.z, 0.0F, 5 * 64);
    const auto mark = [&](uint32_t row) {
        Adds<float, false>(t.z[64 * row], t.z[64 * row], 1, MASK_PLACEHOLDER, 1, {});
    };
    Arange(t.y, 0.0F, 1.0F, 30), mark(0);
    Arange(t.y, 0.0F, 1.0F, 64 + 20), mark(1);
    Arange(t.y, 0.0F, 1.0F, 128), mark(2);
    Sum(t.y, t.x, {1, 200, 200}), mark(3);
    Mean(t.y, t.x, {2, 200, 200}), mark(4);
    t.bench.Out(z, t.z, 5 * 64);
}

extern "C" __global__ __aicore__ void row_shapes() {
    Operands t;
    const SoftMaxTiling tiling{};
    const LocalTensor<float> sums = t.z, a = sums[64], b = sums[128];
    SoftMax(t.y, t.x, tiling, {2, 12, 2, 12});                      // @row_bytes
    SoftMax(t.y, t.x, tiling, {2, 8, 2, 9});                        // @row_length
    SoftMax(t.y, t.x, tiling);                                      // @no_shape
    SoftMax<float, false, true>(t.y, t.x, tiling, {8, 72, 8, 72});  // @basic_columns
    RmsNorm<float, true>(t.y, t.x, t.z, 0.5F, {1, 3, 64});          // @basic_rows
    SoftMax<float, false, true>(t.y, t.x, tiling, {8, 64, 8, 64});
    SoftmaxFlashV2<float>(t.y, a, sums, b, t.x, a, sums, b, tiling, {1, 8, 1, 8});  // @own_max
#define SHIFTED(...) \
    SoftmaxFlashV3<half, float, true>(t.g, a, sums, b, t.h, t.g[4096], a, sums, b, tiling, {__VA_ARGS__})
    SHIFTED(8, 448, 8, 448);                        // @v3_columns
    SHIFTED(8, 512, 8, 500);                        // @v3_padding
    SHIFTED(8, 512, 8, 512, 1, 4);                  // @v3_parts
    SHIFTED(8, 512, 8, 512, 0);                     // @v3_loops
    SHIFTED(1, 512, 1, 512);                        // @v3_rows
    WelfordUpdate(a, b, a, b, t.x, {2, 8, 8, 1});   // @welford_rows
    WelfordUpdate(a, b, a, b, t.x, {1, 8, 9, 1});   // @welford_computed
    WelfordUpdate(a, b, a, b, t.x, {1, 12, 8, 1});  // @welford_bytes
    WelfordFinalizePara short_parts{1, 16, 1, 8, 0, 0, 1, 1}, empty_tail{1, 16, 1, 8, 0, 8, 1, 1};
    WelfordFinalize(a, b, t.x, t.y, short_parts);  // @welford_parts
    WelfordFinalize(a, b, t.x, t.y, empty_tail);   // @welford_tail
    const uint32_t empty[] = {2, 0}, unpadded[] = {2, 5};
    ReduceMax<float, AR>(t.y, t.x, empty, true);      // @empty
    ReduceMax<float, AR>(t.y, t.x, unpadded, false);  // @unpadded
}

extern "C" __global__ __aicore__ void choices() {
    Operands t;
    const auto small = Operands::As<int8_t>(t.y);
    const auto indices = Operands::As<int32_t>(t.z);
    AscendQuant(small, t.x, t.z, 0.0F, 16, 64);                       // @scales
    AscendQuant(small, t.x, t.z, t.z, 32, 64, 64);                    // @offsets
    AscendAntiQuant<int8_t, half, false>(t.h, small, t.g, t.tmp, 0);  // @groups
    TopK<float>(t.y, indices, t.x, {}, {}, 1, {}, {1, 40, 40});       // @inner
    TopK<float>(t.y, indices, t.x, {}, {}, 9, {}, {1, 32, 8});        // @counts
    constexpr TopKMode kSmall = TopKMode::TOPK_NSMALL;
    TopK<float, false, false, false, kSmall>(t.y, indices, t.x, {}, {}, 1, {}, {1, 64, 64});  // @small_inner
    const auto flags = Operands::As<bool>(t.x);
    TopK<float, false, true, false, kSmall>(t.y, indices, t.x, {}, flags, 1, {}, {1, 32, 32});  // @small_finish
    LocalTensor<float> scores;
    Concat(scores, t.x, t.y, -1);  // @concat
    const uint16_t lengths[] = {4, 4, 0, 0};
    uint32_t taken[4] = {};
    MrgSort<float>(t.y, {t.x, t.x[8], {}, {}}, lengths, taken, 3, 257);  // @merge
    Select(t.y, t.x, 0.0F, t.bytes, t.tmp, {1, 64, 32});                 // @mask_short
    Select(t.y, t.x, 0.0F, t.bytes, t.tmp, {2, 32, 48});                 // @mask_bytes
    LocalTensor<float> few = t.x;
    few.SetSize(32);
    Select(t.y, few, 0.0F, t.bytes, t.tmp, {2, 32, 32});  // @source_size
    DropOut(t.y, t.x, t.bytes, 0.5F, {2, 24, 32});
    DropOut<float, false, 4>(t.y, t.x, t.bytes, 0.5F, {2, 24, 32});  // @mask_bits
    DropOut<float, false, 5>(t.y, t.x, t.bytes, 0.5F, {1, 32, 32});  // @mode
    DropOut(t.y, t.x, t.bytes[256], 1.5F, {1, 32, 32});              // @share
}

constexpr TransDataConfig kNoImage{DataFormat::ND, DataFormat::NDC1HWC0};

extern "C" __global__ __aicore__ void layouts() {
    Operands t;
    const uint32_t to[] = {2, 12}, row[] = {1, 12}, other[] = {3, 1};
    Broadcast<float, 2, 2>(t.y, t.x, to, row);    // @axes
    Broadcast<float, 2, 1>(t.y, t.x, to, other);  // @shapes
    Broadcast<float, 2, 0>(t.y, t.x, to, row);    // @broadcast_row
    PadParams left{1, 0, 0}, wide{0, 4, 0};
    PadTiling whole{8, 8, 6}, five{8, 5, 5}, ragged{3, 5, 5};
    Pad(t.y, t.x, wide, five);    // @pad_width
    Pad(t.y, t.x, left, whole);   // @pad_side
    Pad(t.y, t.x, left, ragged);  // @pad_source
    UnPadParams block{0, 8};
    UnPadTiling rows{2, 16};
    UnPad(t.y, t.x, block, rows);  // @unpad
    ConfusionTransposeTiling sides{8, 16, 8};
    Transpose(t.y, t.x, TransposeType::TRANSPOSE_NCHW2NHWC, sides);            // @scene
    ConfusionTranspose(t.y, t.x, TransposeType::TRANSPOSE_ND2ND_ONLY, sides);  // @sides
    auto layout = MakeLayout(MakeShape(1, 1, 1, 1, 1), MakeStride());
    const TransDataParams<decltype(layout), decltype(layout)> same{layout, layout};
    TransData<kNoImage>(t.g, t.h, same);  // @formats
}

/// The scratch space has 512 bytes, and another buffer lies behind it.
extern "C" __global__ __aicore__ void row_scratch() {
    Operands t(512);
    const auto indices = Operands::As<int32_t>(t.z);
    const auto words = Operands::As<int32_t>(t.x);
    SoftMax(t.g, t.h, t.tmp, {}, {2, 144, 2, 144});    // @softmax_row
    RmsNorm(t.y, t.x, t.z, t.tmp, 0.5F, {1, 1, 136});  // @rms_row
    LayerNormTiling wide{1, 1, 72}, fitting{1, 1, 64};
    LayerNorm(t.y, t.y[256], t.y[512], t.x, t.z, t.z, t.tmp, 0.5F, wide);             // @norm_row
    AscendDequant(Operands::As<bfloat16_t>(t.y), words, 0.5F, t.tmp, {1, 144, 144});  // @dequant_row
    TopK<float>(t.y, indices, t.x, {}, {}, t.tmp, 1, {}, {1, 96, 96});                // @top_row
    AscendQuant(Operands::As<int8_t>(t.y), t.x, t.Scratch(32), 1.0F, 0.0F, 64);       // @quant_piece
    SoftMax(t.g, t.h, t.tmp, {}, {2, 128, 2, 128});
    SoftMax(t.y, t.x, t.tmp, {}, {2, 1024, 2, 1024});
    RmsNorm(t.y, t.x, t.z, t.tmp, 0.5F, {1, 1, 128});
    LayerNorm(t.y, t.y[256], t.y[512], t.x, t.z, t.z, t.tmp, 0.5F, fitting);
}

/// Only element 8 of `x` is out of range, and `junk` is uninitialised.
extern "C" __global__ __aicore__ void input_ranges() {
    Operands t;
    const LocalTensor<float> junk = t.bench.Blank<float>(64);
    Duplicate(t.x[8], 70000.0F, 1);
    Sin(t.y, t.x, 8);
    Sin(t.y, junk, 64);
    Acosh(t.y, t.z, 64);
    Asin(t.y, t.x, 64);  // @unit
    Cos(t.x, t.x, 64);   // @angle
    Cos(t.x, t.x, 64);
    Duplicate<half>(t.h, 0.5, 64);
    Acosh(t.g, t.h, 64);  // @below_one
}

extern "C" __global__ __aicore__ void fills(GM_ADDR z) {
    TPipe pipe;
    GlobalTensor<float> rows[5];
    for (int row = 0; row < 5; ++row) rows[row] = Bench::Global<float>(z)[8 * row];
    Fill(rows[0], 8, 1.0F);
    Fill(rows[1], 8, 1.0F);
    SetFlag<HardEvent::MTE3_V>(0);
    WaitFlag<HardEvent::MTE3_V>(0);
    Fill(rows[2], 8, 2.0F);
    PipeBarrier<PIPE_ALL>();
    Fill(rows[3], 8, 3.0F);  // @third_fill
    Fill(rows[4], 8, 4.0F);  // @fourth_fill
}

extern "C" __global__ __aicore__ void scaled_sum(GM_ADDR sum, GM_ADDR source) {
    Operands t;
    const auto a = Operands::As<int32_t>(t.x), b = Operands::As<int32_t>(t.z);
    Duplicate(a, 3, 64);
    Duplicate(b, 5, 64);
    SetDeqScale(half(0.5));
    AddDeqRelu(t.g, a, b, 64);  // @destroys
    t.bench.Out(sum, t.g, 64);
    t.bench.Out(source, b, 64);
}
