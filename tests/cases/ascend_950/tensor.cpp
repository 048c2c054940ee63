// The tensor calls of the Ascend 950. expected.py has a row for each line.
// It is not linted, since it uses names that only ascsim's compiler finds without a namespace.
#include "bench.h"

constexpr int N = kCount;
constexpr LnConfig kKeep{LnAlgo::PRECISION_1ULP_FTZ_FALSE};
constexpr BinaryConfig kScalarFirst{0};
constexpr TanhConfig kCompensated{TanhAlgo::SUBSECTION_COMPENSATION};
constexpr SortConfig kDescending{SortType::RADIX_SORT, true};
constexpr TopKConfig kRadix{TopKAlgo::RADIX_SELECT};
constexpr QuantizeConfig kByToken{QuantizePolicy::PER_TOKEN, true};
constexpr AntiQuantizeConfig kByChannel{AntiQuantizePolicy::PER_CHANNEL, true};
constexpr DequantizeConfig kByGroup{DequantizePolicy::PER_GROUP};

extern "C" __global__ __vector__ void wide_types(GM_ADDR out) {
    Bench t(out);
    const auto bits = t.At<uint8_t>(4);
    ROW(int8_t, Add(z, x, y, N));
    ROW(int64_t, Muls(z, x, int64_t{1} << 40, N); Div(z, z, y, N); ShiftRight(z, z, int64_t{38}, N));
    ROW(uint64_t, Not(x, x, N); Min(z, x, y, N));
    ROW(uint64_t, Not(x, x, N); ShiftRight(z, x, uint64_t{60}, N));
    ROW(bfloat16_t, Mul(z, x, y, N); Maxs(z, z, bfloat16_t(-2), N));
    ROW(int32_t, Div(z, x, y, N));
    ROW(int8_t, Abs(z, x, N));
    ROW(uint8_t, And(z, x, y, N));
    ROW(uint32_t, Or(z, x, y, N));
    ROW(int64_t, CreateVecIndex(z, int64_t{5}, N));
    ROW(int8_t, Compare(bits, x, y, CMPMODE::LT, N); Select(z, bits, x, y, SELMODE::VSEL_TENSOR_TENSOR_MODE, N));
    ROW(int64_t, Compares(bits, x, int64_t{0}, CMPMODE::GE, N);
        Select(z, bits, x, int64_t{-9}, SELMODE::VSEL_TENSOR_SCALAR_MODE, N));
    ROW(float, Sqrt(x, x, N); Compare(bits, x, x, CMPMODE::NE, N);
        Select(z, bits, y, 0.0F, SELMODE::VSEL_TENSOR_SCALAR_MODE, N));
    ROW(float, const auto p = x.ReinterpretCast<complex64>(), q = y.ReinterpretCast<complex64>();
        Mul(z.ReinterpretCast<complex64>(), p, q, N / 2));
    ROW(float, Abs(z, x.ReinterpretCast<complex64>(), N / 2));
    ROW_TO(int8_t, int32_t, Cast(z, x, RoundMode::CAST_NONE, N));
    ROW_TO(int16_t, uint8_t, Cast(z, x, RoundMode::CAST_NONE, N));
    ROW_TO(int64_t, float, Cast(t.At<double>(3), x, RoundMode::CAST_RINT, N);
           Cast(z, t.At<double>(3), RoundMode::CAST_RINT, N));
    ROW(int64_t, ReduceSum(z, y, y, N));
    ROW(int32_t, ReduceMax(z, x, x, N, true));
    ROW_TO(int16_t, int32_t, ReduceRepeat<ReduceType::SUM>(z, y, 128, 2, 1, 1, 8));
    ROW(int64_t, Brcb(z, x, 2, {1, 8}));
    ROW(int8_t, Brcb(z, x, 1, {1, 8}));
    ROW(int8_t, uint64_t kept; GatherMask(z, x, 2, true, N, {1, 1, 8, 0}, kept));
    ROW(int8_t, Copy(z, x, N));
    ROW(float, Reciprocal(z, y, N));
    ROW(float, Rsqrt(z, y, N));
    ROW(float, Duplicate(x, 1 + 0x1p-12F, N); Duplicate(z, -1 - 0x1p-11F, N); MulAddDst(z, x, x, N);
        Muls(z, z, 0x1p24F, N));
    ROW(float, Duplicate(x, -100.0F, N); Exp(z, x, N); Muls(z, z, 0x1p120F, N));
    ROW(float, Duplicate(x, 0x1p-140F, N); Ln<float, kKeep>(z, x, N));
}

extern "C" __global__ __vector__ void own_calls(GM_ADDR out) {
    Bench t(out);
    const auto bits = t.At<uint8_t>(4);
    ROW(float, Subs(z, 10.0F, x, N));
    ROW(half, Divs(z, x, y[3], N));
    ROW(int32_t, Adds<int32_t, true, kScalarFirst>(z, y[9], x, N));
    ROW(float, Subs(z, x, 1.0F, 32, 2, {1, 1, 4, 8}));
    ROW(uint16_t, Ands(z, x, 6, N); Ors(z, z, 16, N));
    ROW(int8_t, Neg(z, x, N));
    ROW(float, Prelu(z, x, y, N));
    ROW(half, AbsSub(z, x, y, N));
    ROW_TO(half, float, ExpSub(z, x, y, N));
    ROW_TO(float, half, MulsCast(z, x, 0.5F, N));
    ROW(int32_t, Muls(x, x, 1 << 28, N); Muls(y, y, 16, N); Mull(t.At<int32_t>(3), z, x, y, N));
    ROW(int32_t, ShiftLeft(z, x, y, N));
    ROW(int32_t, ShiftRight(z, x, y, N));
    ROW(half, Div(z, x, y, N); Truncate<half, RoundMode::CAST_FLOOR>(z, z, N));
    ROW(float, Duplicate(z, y[3], N));
    ROW(float, Compares(bits, 1.0F, x, CMPMODE::LT, N); Select(z, bits, 7.0F, y, SELMODE::VSEL_TENSOR_SCALAR_MODE, N));
    ROW(half, Interleave(z, z[N / 2], x, y, N / 2));
    ROW(float, DeInterleave(z, z[N / 2], x, y, N / 2));
    ROW(float, DeInterleave(z, z[N / 2], x, N));
}

extern "C" __global__ __vector__ void library_calls(GM_ADDR out) {
    Bench t(out);
    const auto truths = t.At<bool>(4);
    ROW(int64_t, LogicalNot(truths, x, N); Where(z, y, -1, truths, N));
    ROW(float, Clamp(z, x, -1.0F, y, N));
    ROW(float, Fma(z, x, y, x, N));
    ROW_TO(float, bool, Sqrt(x, x, N); IsNan(z, x, N));
    ROW(float, Div(x, y, x, N); IsInf(z, x, N));
    ROW_TO(float, bool, Div(x, y, x, N); IsFinite(z, x, N));
    ROW_TO(int16_t, bool, Adds(y, y, int16_t{-1}, N); LogicalAnd(z, x, y, N));
    ROW_TO(int16_t, bool, Adds(y, y, int16_t{-1}, N); LogicalOr(z, x, y, N));
    ROW_TO(int16_t, bool, Adds(y, y, int16_t{-1}, N); LogicalXor(z, x, y, N));
    ROW_TO(float, bool, LogicalAnds(z, x, 2.0F, N));
    ROW_TO(float, bool, LogicalOrs(z, x, 0.0F, N));
    ROW(int32_t, BitwiseXor(z, x, y, N); BitwiseNot(z, z, N); BitwiseAnd(z, z, y, N); BitwiseOr(z, z, x, N));
    ROW(float, Hypot(z, x, y, N));
    ROW(float, Div(x, x, y, N); Rint(z, x, N));
    ROW(float, Muls(x, x, 1e6F, N); SinCos(z, y, x, N); Sub(z, z, y, N));
    ROW(float, Tanh<float, false, kCompensated>(z, x, N));
    ROW(int16_t, Power(z, x, y, N));
    ROW(float, Fmod(z, x, y, N));
    ROW(int64_t, Arange(z, int64_t{3}, int64_t{2}, N));
    ROW(int32_t, const uint32_t shape[] = {5, 30}; ReduceSum<int32_t, Pattern::Reduce::AR>(z, x, shape, true));
    ROW(int8_t, const uint32_t shape[] = {5, 64}; ReduceMax<int8_t, Pattern::Reduce::RA>(z, x, shape, true));
    ROW(half, const uint32_t to[] = {4, 10, 8}, from[] = {4, 1, 8}; BroadcastTiling tiling;
        GetBroadcastTilingInfo<half>(3, to, from, false, tiling); Broadcast(z, x, to, from, &tiling));
    ROW(int64_t, Sort<int64_t, false, kDescending>(z, x, N));
    ROW_TO(float, uint32_t, Sort(y, z, x, N));
    ROW(int32_t,
        TopK<int32_t, false, false, false, TopKMode::TOPK_NORMAL, kRadix>(y, z, x, x, truths, 8, {}, {2, 160, 150}));
    ROW(float, ConfusionTransposeTiling shape{4, 10, 8}; Transpose(z, x, TransposeType::TRANSPOSE_ND2ND_210, shape));
    ROW_TO(uint32_t, uint16_t, PhiloxRandom<10>(z.ReinterpretCast<uint32_t>(), {0, 0}, {0, 0, 0, 0}, 4));
    ROW_TO(float, int8_t, Quantize<kByToken>(z, x, y, y, {5, 64}));
    ROW_TO(int8_t, half, Duplicate(t.At<half>(3), half(0.5F), 64);
           AntiQuantize<kByChannel>(z, x, t.At<half>(3), t.At<half>(3), {5, 64}));
    ROW_TO(int32_t, float, CreateVecIndex(t.At<float>(3), 1.0F, 16);
           Dequantize<kByGroup>(z, x, t.At<float>(3), 0.0F, {5, 64, 32}));
}

extern "C" __global__ __vector__ void shared_calls(GM_ADDR out) {
    Bench t(out);
    ROW(float, Muls(x, x, 0.25F, N); Acos(z, x, N));
    ROW(float, Acosh(z, y, N));
    ROW(float, Asinh(z, x, N));
    ROW(float, Muls(x, x, 0.125F, N); Atanh(z, x, N));
    ROW(float, Cosh(z, x, N));
    ROW(float, Digamma(z, y, N));
    ROW(float, Log2(z, y, N));
    ROW(float, FasterGelu(z, x, N));
    ROW(float, FasterGeluV2(z, x, N));
    ROW(float, GeGLU(z, y, x, N));
    ROW(float, ReGlu(z, y, x, N));
    ROW(float, SwiGLU(z, y, x, 1.0F, N));
    ROW(float, const uint32_t shape[] = {40, 8}; ReduceMean<float, Pattern::Reduce::RA>(z, y, shape, true));
    ROW(float, const uint32_t shape[] = {40, 8}; ReduceProd<float, Pattern::Reduce::AR>(z, y, shape, true));
    ROW(uint8_t, const uint32_t shape[] = {2, 32}; Mins(x, x, uint8_t{1}, N);
        ReduceAll<uint8_t, Pattern::Reduce::RA>(z, x, shape, true));
    ROW(float, const uint32_t shape[] = {8, 2}; Compares(t.At<uint8_t>(3), x, 2.0F, CMPMODE::GT, N);
        Duplicate(y, 1.0F, N); Select(y, t.At<uint8_t>(3), y, 0.0F, SELMODE::VSEL_TENSOR_SCALAR_MODE, N);
        ReduceAny<float, Pattern::Reduce::AR>(z, y, shape, false));
    ROW_TO(int32_t, half, SetDeqScale(half(0.5F)); AddDeqRelu(z, x, y, N));
    ROW(float, FusedAbsSub(z, x, y, N));
    ROW(float, FusedExpSub(z, x, y, N));
    ROW_TO(float, half, FusedMulsCast(z, 2.0F, x, N));
    ROW(int64_t, Arange(t.At<int32_t>(3), 8 * (N - 1), -8, N); Gather(z, x, t.At<uint32_t>(3), 0, N));
    ROW(half, Arange(t.At<int32_t>(3), 0, 32, 8);
        BilinearInterpolation(z, x, t.At<uint32_t>(3), y, 128, 1, false, 1, 128, 1, t.At<uint8_t>(4)));
    ROW(float, BatchNormTiling tiling{5, 64}; BatchNorm(z, t.At<float>(3), t.At<float>(4), x, y, y, 1.0F, tiling));
}
