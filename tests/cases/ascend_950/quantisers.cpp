// The forms that the Ascend 950 adds to the quantisers and to Transpose. quantisers.py has a row for each line.
// It is not linted, since it uses names that only ascsim's compiler finds without a namespace.
#include "bench.h"

constexpr uint32_t N = kCount;
constexpr AscendQuantConfig kFloored{true, 1, RoundMode::CAST_FLOOR};
constexpr AscendQuantConfig kShifted{true};
constexpr AscendQuantPolicy kTokens = AscendQuantPolicy::PER_TOKEN;
constexpr AscendQuantPolicy kGroups = AscendQuantPolicy::PER_GROUP;
constexpr AscendDeQuantConfig kAlongColumns{false, 0};
constexpr AscendDeQuantPolicy kDeTokens = AscendDeQuantPolicy::PER_TOKEN;
constexpr AscendDeQuantPolicy kDeGroups = AscendDeQuantPolicy::PER_GROUP;
constexpr AscendAntiQuantConfig kTransposed{true, true, 0};
constexpr AscendAntiQuantPolicy kAntiTokens = AscendAntiQuantPolicy::PER_TOKEN;
constexpr AscendAntiQuantPolicy kAntiGroups = AscendAntiQuantPolicy::PER_GROUP;
constexpr DequantizeConfig kByChannel{DequantizePolicy::PER_CHANNEL};
constexpr AntiQuantizeConfig kByGroup{AntiQuantizePolicy::PER_GROUP, true};

/// Slot 3, with element i set to value(i).
template <typename T, typename Value>
__aicore__ LocalTensor<T> listed(Bench& t, const Value& value) {
    const LocalTensor<T> values = t.At<T>(3);
    for (int i = 0; i < 64; ++i) values.SetValue(i, static_cast<T>(value(i)));
    PipeBarrier<PIPE_ALL>();
    return values;
}

extern "C" __global__ __vector__ void quantisers(GM_ADDR out) {
    Bench t(out);
    const auto halves = [&] { return listed<half>(t, [](int i) { return 0.5F * (i % 5 + 1); }); };
    const auto powers = [&] {
        return listed<uint8_t>(t, [](int i) { return 125 + i % 5; }).ReinterpretCast<fp8_e8m0_t>();
    };
    using Fp4 = fp4x2_e2m1_t;
    ROW_TO(float, fp8_e4m3fn_t, AscendQuant(z, x, 4.0F, 1.0F, N));
    ROW_TO(half, hifloat8_t, AscendQuant(z, x, halves(), half(0.5F), 64, N));
    ROW_TO(bfloat16_t, int8_t, AscendQuant(z, x, 2.5F, 0.0F, N));
    ROW_TO(float, fp8_e5m2_t, AscendQuant(z, x, t.At<uint8_t>(4), y, y, 32, 32, N));
    ROW_TO(half, int8_t, AscendQuant<int8_t, half, half, false, kFloored, kTokens>(z, x, halves(), y, {9, 64, N}));
    // In half, the sum has no room for the fraction of the product.
    ROW_TO(half, int8_t, Muls(x, x, half(1 + 1.0F / 256), N);
           AscendQuant<int8_t, half, half, false, kFloored, kGroups>(z, x, y, half(64), {5, 64, N, 32}));
    ROW_TO(half, uint8_t, Duplicate(y, half(1), N);
           AscendQuant<Fp4, half, half, false, kShifted, kGroups>(z.ReinterpretCast<Fp4>(), x, y, y, {5, 64, N, 32}));
    ROW_TO(int32_t, half, AscendDequant<half, int32_t, half, kAlongColumns, kDeTokens>(z, x, halves(), {}, {5, 64, N}));
    ROW(float, AscendDequant<float, float, float, kAlongColumns, kDeGroups>(z, x, y, y, {40, 8, N, 32}));
    const auto packed = [](int i) { return uint64_t{7} << 40 | __builtin_bit_cast(uint32_t, i - 3.0F); };
    ROW_TO(int32_t, half, Dequantize<kByChannel>(z, x, listed<uint64_t>(t, packed), 0, {5, 64}));
    ROW_TO(int8_t, half, const auto s = halves();
           AscendAntiQuant<half, int8_t, half, kTransposed, kAntiTokens>(z, x, s, s, {5, 64, N}));
    ROW_TO(fp8_e5m2_t, half, const auto s = halves();
           AscendAntiQuant<half, fp8_e5m2_t, half, kTransposed, kAntiGroups>(z, x, s, s, {5, 64, N, 32}));
    ROW_TO(fp8_e4m3fn_t, half, x.SetSize(N); AscendAntiQuant<fp8_e4m3fn_t, half, false>(z, x, half(1), half(3), 5));
    ROW_TO(hifloat8_t, bfloat16_t, x.SetSize(N);
           AscendAntiQuant<hifloat8_t, bfloat16_t, false>(z, x, bfloat16_t(1), bfloat16_t(3), 5));
    ROW_TO(uint8_t, half, AscendAntiQuant<Fp4, half, false>(z, x.ReinterpretCast<Fp4>(), powers(), 5, {0, 0, 1, 64}));
    ROW_TO(uint8_t, half, AscendAntiQuant<Fp4, half, true>(z, x.ReinterpretCast<Fp4>(), powers(), 64, {0, 0, 5, 2}));
    ROW_TO(uint8_t, bfloat16_t, const auto s = powers();
           AntiQuantize<kByGroup>(z, x.ReinterpretCast<Fp4>(), s, s, {5, 64, 32}));
    ROW(int8_t, ConfusionTransposeTiling shape{1, 4, 64};
        Transpose(z, x, TransposeType::TRANSPOSE_ND2NZ_WITH_INTLV, shape));
}

extern "C" __global__ __vector__ void ignored(GM_ADDR out) {
    Bench t(out);
    const uint32_t from[] = {1, 5}, to[] = {64, 5};
    BroadcastTiling tiling;
    GetBroadcastTilingInfo<float>(2, to, from, true, tiling);  // @padded
    ROW(float, Broadcast(z, x, to, from, &tiling));
    ROW(float, AscendDequant<float, float, float, kAlongColumns, kDeTokens>(z, x, y, y, {5, 64, 100}));  // @rows
}
