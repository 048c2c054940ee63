// The high-level calls that the manual gives to more than Atlas A2. The rows are in the order of expected.py.
#include "rows.h"

extern "C" __global__ __aicore__ void functions(GM_ADDR out) {
    Rows<float> t(out);
    const LocalTensor<float> x = t.x, y = t.y, z = t.z, w = t.w;
    Muls(w, x, 0.2F, kRow);
    ROW(Floor(z, w, kRow));
    ROW(Ceil(z, w, kRow));
    ROW(Round(z, w, kRow));
    ROW(Trunc(z, w, kRow));
    ROW(Frac(z, w, kRow));
    ROW(Fmod(z, x, y, kRow));
    ROW(Sin(z, x, kRow));
    ROW(Cos(z, x, kRow));
    ROW(Tan(z, w, kRow));
    ROW(Asin(z, w, kRow));
    ROW(Atan(z, x, kRow));
    ROW(Sinh(z, x, kRow));
    ROW(Tanh(z, x, kRow));
    ROW(Erf(z, x, kRow));
    ROW(Erfc(z, x, kRow));
    ROW(Lgamma(z, y, kRow));
    ROW(Power(z, y, x, kRow));
    ROW(Gelu(z, x, kRow));
    ROW(Sign(z, x, kRow));
}

/// x is two rows of 64, and gamma and beta are the halves of y.
extern "C" __global__ __aicore__ void norms(GM_ADDR out) {
    Rows<float> t(out);
    const LocalTensor<float> x = t.x, z = t.z, gamma = t.y, beta = t.y[64];
    const LocalTensor<float> mean = t.Spare<float>(4), variance = t.Spare<float>(5);
    LayerNormTiling layer{1, 2, 64};
    DeepNormTiling deep{1, 2, 64, 64};
    ROW(RmsNorm(z, x, gamma, 0.5F, {1, 2, 64, 64}));
    ROW(LayerNorm(z, mean, variance, x, gamma, beta, 0.5F, layer));
    ROW(Normalize<float, float>(z, t.w, mean, variance, x, gamma, beta, 0.5F, {2, 64, 64}));
    ROW(DeepNorm(z, mean, variance, x, x, beta, gamma, 1.0F, 0.5F, deep));
    ROW(LogSoftMax(z, mean, variance, x, t.Spare<uint8_t>(8), {}, {2, 64, 2, 64}));
    ROW(SoftmaxFlash(z, mean, variance, x, t.w, mean, variance, {}, false, {2, 64, 2, 64}));
    LocalTensor<float> running = z, last = t.w;
    ROW(CumSum<float>(running, last, x, {2, 64}));
    const uint32_t to[] = {8, 16}, from[] = {8, 1};
    ROW(BroadCast<float, 2, 1>(z, x, to, from));

    const LocalTensor<uint8_t> odd = t.Spare<uint8_t>(6), tmp = t.Spare<uint8_t>(8);
    for (int i = 0; i < kRow; ++i) odd.SetValue(i, i % 2);
    LocalTensor<float> all = x;
    all.SetSize(kRow);
    ROW(Select(z, all, 9.0F, odd, tmp, {2, 64, 64}));
    ROW(SelectWithBytesMask(z, 9.0F, all, odd, tmp, {2, 64, 64}));
    ROW(DropOut(z, x, odd, 0.5F, {2, 64, 64}));
    const LocalTensor<int32_t> words = t.Spare<int32_t>(7);
    Cast(words, x, RoundMode::CAST_RINT, kRow);
    ROW(AscendDequant(z, words, 0.25F, {2, 64, 64}));
    ROW(TopK<float>(z, words, x, {}, {}, 32, {}, {1, kRow, kRow}));
}

extern "C" __global__ __aicore__ void softmaxes(GM_ADDR out) {
    Rows<float> t(out);
    const LocalTensor<float> x = t.x, z = t.z, sum = t.Spare<float>(4), top = t.Spare<float>(5);
    const SoftMaxShapeInfo shape{2, 64, 2, 64};
    ROW(SoftMax(z, sum, top, x, {}, shape));
    ROW(SimpleSoftMax(z, sum, top, x, {}, shape));
    ROW(SoftmaxFlashV2<float>(z, sum, top, x, t.w, sum, top, {}, shape));
    ROW(SoftmaxGradFront(z, x, t.y, {}, shape));
    ROW(Muls(t.w, x, 0.3F, kRow), Floor(z, t.w, kRow));
    const LocalTensor<uint16_t> bits = x.ReinterpretCast<uint16_t>(), both = t.w.ReinterpretCast<uint16_t>();
    Xor(both, bits, bits[2 * kRow], 2 * kRow);
    ROW(Xor(z.ReinterpretCast<uint16_t>(), both, bits, 2 * kRow));
}

extern "C" __global__ __aicore__ void quantised(GM_ADDR out) {
    Rows<half> t(out);
    AscendQuant(t.Spare<int8_t>(4), t.x, 3.0F, 1.0F, kRow);
    ROW(Cast(t.z, t.Spare<int8_t>(4), RoundMode::CAST_NONE, kRow));
}

extern "C" __global__ __aicore__ void beyond_int32() {
    const LocalTensor<float> x(TPosition::VECCALC, 0, 8), z(TPosition::VECCALC, 32, 8);
    Duplicate(x, 3e9F, 8);
    Floor(z, x, 8);  // @beyond
}
