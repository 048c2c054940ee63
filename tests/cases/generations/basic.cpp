// The basic calls whose rules or types differ between generations. The rows are in the order of expected.py.
#include "rows.h"

extern "C" __global__ __aicore__ void everywhere(GM_ADDR out) {
    Rows<half> t(out);
    const LocalTensor<half> x = t.x, y = t.y, z = t.z, w = t.w;
    ROW(Add(z, x, y, kRow));
    ROW(Sub(z, x, y, kRow));
    ROW(Mul(z, x, y, kRow));
    ROW(Div(z, x, y, kRow));
    ROW(Max(z, x, y, kRow));
    ROW(Min(z, x, y, kRow));
    ROW(Adds(z, x, half(2), kRow));
    ROW(Muls(z, x, half(2), kRow));
    ROW(Axpy(z, x, half(3), kRow));
    ROW(Abs(z, x, kRow));
    ROW(Relu(z, x, kRow));
    ROW(Ln(z, y, kRow));
    ROW(Sqrt(z, y, kRow));
    ROW(Rsqrt(z, y, kRow));
    ROW(Reciprocal(z, y, kRow));
    ROW(Or(z.ReinterpretCast<uint16_t>(), x.ReinterpretCast<uint16_t>(), y.ReinterpretCast<uint16_t>(), kRow));
    const LocalTensor<uint8_t> bits = t.Spare<uint8_t>(4);
    Compare(bits, x, y, CMPMODE::GT, kRow);
    ROW(Select(z, bits, y, x, SELMODE::VSEL_CMPMASK_SPR, kRow));
    Transpose(t.Spare<half>(5), x);
    ROW(Adds(z, t.Spare<half>(5), half(0), kRow));

    ROW(WholeReduceMax(z, x, kRow, 1, 1, 1, 8), z.SetValue(1, 0));
    ROW(WholeReduceMin(z, x, kRow, 1, 1, 1, 8), z.SetValue(1, 0));
    ROW(ReduceRepeat<ReduceType::SUM>(z, y, kRow, 1, 1, 1, 8));
    ROW(RepeatReduceSum(z, y, 1, kRow, 0, 1, 1, 8));
    ROW(ReduceMax(z, x, w, kRow), z.SetValue(1, 0));
    ROW(ReduceMin(z, x, w, kRow), z.SetValue(1, 0));
    ROW(ReduceSum(z, y, w, kRow));
    ROW(BlockReduceMax(z, x, 1, kRow, 1, 1, 8));
    ROW(BlockReduceMin(z, x, 1, kRow, 1, 1, 8));
    ROW(BlockReduceSum(z, y, 1, kRow, 1, 1, 8));
    ROW(ReduceDataBlock<ReduceType::MAX>(z, y, kRow, 1, 1, 1, 8));
    ROW(PairReduceSum(z, x, 1, kRow, 1, 1, 8));
    ROW(ReducePairElem<ReduceType::SUM>(z, y, kRow, 1, 1, 1, 8));
}

extern "C" __global__ __aicore__ void after_910a(GM_ADDR out) {
    Rows<half> t(out);
    const LocalTensor<half> x = t.x, y = t.y, z = t.z;
    const LocalTensor<int8_t> bytes = t.Spare<int8_t>(4);
    const LocalTensor<uint8_t> bits = t.Spare<uint8_t>(5);
    const auto widen = [&] { Cast(z, bytes, RoundMode::CAST_NONE, kRow); };
    ROW(Maxs(z, x, half(1), kRow));
    ROW(Mins(z, x, half(1), kRow));
    ROW(LeakyRelu(z, x, half(0.5), kRow));
    ROW(AddRelu(z, x, y, kRow));
    ROW(SubRelu(z, x, y, kRow));
    ROW(Adds(z, x, half(0), kRow), FusedMulAdd(z, y, x, kRow));
    ROW(Adds(z, x, half(0), kRow), MulAddRelu(z, y, x, kRow));
    ROW(Adds(z, y, half(0), kRow), FusedMulAddRelu(z, x, y, kRow));
    ROW(AddReluCast(bytes, x, y, kRow), widen());
    ROW(SubReluCast(bytes, x, y, kRow), widen());
    ROW(MulCast(bytes, x, y, kRow), widen());
    ROW(Compares(bits, x, half(0), CMPMODE::LT, kRow), Select(z, bits, x, y, SELMODE::VSEL_CMPMASK_SPR, kRow));
    ROW(CompareScalar(bits, x, half(1), CMPMODE::GT, kRow), Select(z, bits, x, y, SELMODE::VSEL_CMPMASK_SPR, kRow));
    ROW(CreateVecIndex(z, half(3), kRow));
    const LocalTensor<uint32_t> offsets = t.Spare<uint32_t>(6);
    for (uint32_t i = 0; i < kRow; ++i) offsets.SetValue(i, (kRow - 1 - i) * sizeof(half));
    ROW(Scatter(z, x, offsets, 0, kRow));
}

extern "C" __global__ __aicore__ void on_310b(GM_ADDR out) {
    Rows<half> t(out);
    const LocalTensor<uint16_t> z = t.z.ReinterpretCast<uint16_t>(), x = t.x.ReinterpretCast<uint16_t>();
    const LocalTensor<uint32_t> offsets = t.Spare<uint32_t>(4);
    for (uint32_t i = 0; i < 8; ++i) offsets.SetValue(i, (7 - i) * 32);
    ROW(Copy(t.z, t.x, kRow, 1, {1, 1, 8, 8}));
    ROW(Gatherb(z, x, offsets, 1, {1, 8}));
    ROW(ShiftRight(z, x, uint16_t{10}, kRow), ShiftLeft(z, z, uint16_t{10}, kRow));
}

extern "C" __global__ __aicore__ void on_310p(GM_ADDR out) {
    Rows<half> t(out);
    const LocalTensor<int16_t> shorts = t.Spare<int16_t>(4);
    const LocalTensor<int8_t> bytes = t.Spare<int8_t>(5);
    Cast(shorts, t.x, RoundMode::CAST_RINT, kRow);
    SetDeqScale(2.0F, 1, true);
    CastDequant<int8_t, int16_t, false, false>(bytes, shorts, kRow);
    CastDeq<int8_t, int16_t, false, true>(bytes, shorts, kRow);
    ROW(Cast(t.z, bytes, RoundMode::CAST_NONE, kRow));
}

/// Sorts the first 32 elements of x.
extern "C" __global__ __aicore__ void proposals(GM_ADDR out) {
    Rows<half> t(out);
    const LocalTensor<half> records = t.Spare<half>(4), runs = t.Spare<half>(6), merged = t.Spare<half>(8);
    const uint16_t lengths[4] = {16, 16, 0, 0};
    Duplicate(records, half(0), 32 * 8);
    ProposalConcat(records, t.x, 2, 4);
    RpSort16(runs, records, 2);
    MrgSort4<half>(merged, {runs, runs[16 * 8], {}, {}}, {lengths, false, 3, 1});
    ROW(ProposalExtract(t.z, merged, 2, 4));
    ROW(Concat(records, t.y, 2, 4), Extract(t.z, records, 2, 4));
}
