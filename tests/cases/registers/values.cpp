// What the calls on registers compute. Each row of y is one result, as values.py lists them.
// It is not linted, since it uses names that only ascsim's compiler finds without a namespace.
#include "c_api/asc_simd.h"
#include "harness.h"

VECTOR_FUNCTION(floats, float, 128, float, 22 * 64) {
    uint32_t count = 40;
    MaskReg all = CreateMask<float>(), some = UpdateMask<float>(count), less;
    RegTensor<float> a, b, r, other;
    LoadAlign(a, x);
    LoadAlign(b, x + 64);
    ROW(Sub(r, a, b, some));
    ROW(Div(r, a, b, all));
    ROW(Min(r, a, b, all));
    ROW(AbsSub(r, a, b, all));
    ROW(ExpSub(r, a, b, all));
    ROW(Abs(other, a, all), Log2(r, other, all));
    ROW(Sqrt(r, other, all));
    ROW(LeakyRelu(r, a, 0.25f, all));
    ROW(r = a, MulDstAdd(r, b, a, all));
    ROW(r = a, Axpy(r, b, 3, all));
    ROW(Truncate<float, RoundMode::CAST_FLOOR>(r, a, all));
    ROW(Compare<float, CMPMODE::LT>(less, a, b, some), Select(r, a, b, less));
    ROW(r = b, Move(r, a, less));
    ROW(Squeeze(r, a, less));
    ROW(Reduce<ReduceType::SUM>(r, a, some));
    ROW(ReduceDataBlock<ReduceType::MAX>(r, a, all));
    ROW(PairReduceElem(r, a, all));
    ROW(Interleave(other, r, a, b));
    ROW(DeInterleave(other, r, a, b));
    ROW(LoadAlign<float, LoadDist::DIST_E2B_B32>(r, x));
    ROW(LoadAlign<float, DataCopyMode::DATA_BLOCK_COPY>(r, x, 2, some));
    ROW(Arange<float, IndexOrder::DECREASE_ORDER>(r, 5));
}

constexpr CastTrait kOddSlot{RegLayout::ONE, SatMode::SAT, MaskMergeMode::ZEROING, RoundMode::CAST_RINT};

VECTOR_FUNCTION(integers, int32_t, 128, int32_t, 16 * 64) {
    MaskReg all = CreateMask<uint8_t>(), thirds = CreateMask<int32_t, MaskPattern::M3>(), carry, wide;
    RegTensor<int32_t> a, b, r, other;
    RegTensor<int16_t> narrow;
    LoadAlign(a, x);
    LoadAlign(b, x + 64);
    ROW(Mul(r, a, b, all));
    ROW(Mull(other, r, a, b, all));
    ROW(Div(r, a, b, thirds));
    ROW(ShiftRights(r, a, 3, all));
    ROW(Xor(r, a, b, all));
    ROW(Add(carry, other, a, b, all), AddC(carry, r, a, a, carry, all));
    ROW(Reduce<ReduceType::MIN>(r, a, all));
    ROW(Unsqueeze(r, thirds));
    ROW(Gather(r, a, (RegTensor<uint32_t>&)b));
    ROW(Cast<int16_t, int32_t, kOddSlot>(narrow, a, all), Cast<int32_t, int16_t, kOddSlot>(r, narrow, all));
    ROW(UnPack<int32_t, int16_t, HighLowPart::HIGHEST>(r, (RegTensor<int16_t>&)a));
    ROW(LoadAlign<int32_t, LoadDist::DIST_UNPACK4_B8>(r, x));
    ROW(Not(wide, thirds, all), Duplicate(r, 7, wide));

    RegTensor<int64_t, RegTraitNumTwo> pair, square;
    Cast<int64_t, int32_t>(pair, a, all);
    Mul(square, pair, pair, all);
    ROW(r = (RegTensor<int32_t>&)square.reg[1]);
    ROW(Compares<int64_t, CMPMODE::GT>(wide, square, int64_t{1} << 36, all), Select(r, a, b, wide));
    ROW(Reduce(pair, square, all), r = (RegTensor<int32_t>&)pair.reg[0]);
}

VECTOR_FUNCTION(complexes, float, 128, float, 2 * 64) {
    MaskReg all = CreateMask<complex64>();
    RegTensor<complex64> a, b, r;
    LoadAlign(a, (__ubuf__ complex64*)x);
    LoadAlign(b, (__ubuf__ complex64*)x + 32);
    ROW(Mul(r, a, b, all));
    ROW(Div(r, a, b, all));
}

// The C API, with an address register in two loops, and a conversion through packed halves.
VECTOR_FUNCTION(in_c, float, 256, half, 256) {
    vector_bool all = asc_create_mask_b32(PAT_ALL);
    vector_float a;
    vector_half narrow;
    for (uint16_t row = 0; row < 2; ++row) {
        for (uint16_t turn = 0; turn < 2; ++turn) {
            asc_loadalign(a, x, asc_update_addr_reg_b32(128, 64));
            asc_mul_scalar(a, a, 2.0f, all);
            asc_float2half_rn(narrow, a, all);
            asc_storealign_pack_postupdate((__ubuf__ uint32_t*&)y, (vector_uint32_t)narrow, 32, all);
        }
    }
}
