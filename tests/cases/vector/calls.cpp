// Each entry fills the rows of z with calls whose values the function of its name in calls.py gives.
#include <initializer_list>

#include "bench.h"

template <typename T>
__aicore__ void Arithmetic(Bench<T>& b) {
    Add(b.Row(), b.x, b.y, kLength);
    Sub(b.Row(), b.x, b.y, kLength);
    Mul(b.Row(), b.x, b.y, kLength);
    Max(b.Row(), b.x, b.y, kLength);
    Min(b.Row(), b.x, b.y, kLength);
    Adds(b.Row(), b.x, T(3), kLength);
    Muls<T>(b.Row(), b.x, T(-3), kLength);
    Maxs<T, T>(b.Row(), b.x, T(1), kLength);
    Mins(b.Row(), b.x, T(1), 301);
    CreateVecIndex(b.Row(), T(-5), kLength);
    Duplicate(b.Row(), T(9), 77);
    b.Row() = b.x - b.y;
}

template <typename T>
__aicore__ void Functions(Bench<T>& b) {
    const LocalTensor<T> size = b.Row();
    Abs(size, b.x, kLength);
    Div(b.Row(), b.x, b.y, kLength);
    Exp(b.Row(), b.x, kLength);
    Ln(b.Row(), size, kLength);
    Sqrt(b.Row(), size, kLength);
    Rsqrt(b.Row(), size, kLength);
    Reciprocal(b.Row(), b.x, kLength);
    Relu(b.Row(), b.x, kLength);
    LeakyRelu(b.Row(), b.x, T(0.25), kLength);
    AddRelu(b.Row(), b.x, b.y, kLength);
    SubRelu(b.Row(), b.x, b.y, kLength);
    const auto holding_y = [&] {
        const LocalTensor<T> row = b.Row();
        Adds(row, b.y, T(0), kLength);
        return row;
    };
    Axpy(holding_y(), b.x, T(1.7), kLength);
    MulAddDst(holding_y(), b.x, size, kLength);
    FusedMulAdd(holding_y(), b.x, size, kLength);
    // Two names for one call.
    if constexpr (std::is_same_v<T, half>) {
        FusedMulAddRelu(holding_y(), b.x, size, kLength);
    } else {
        MulAddRelu(holding_y(), b.x, size, kLength);
    }
}

extern "C" __global__ __aicore__ void arithmetic_half(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<half> b(x, y, z, 12);
    Arithmetic(b);
}

extern "C" __global__ __aicore__ void arithmetic_float(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 12);
    Arithmetic(b);
}

extern "C" __global__ __aicore__ void arithmetic_int16(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<int16_t> b(x, y, z, 12);
    Arithmetic(b);
}

extern "C" __global__ __aicore__ void arithmetic_int32(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<int32_t> b(x, y, z, 12);
    Arithmetic(b);
}

extern "C" __global__ __aicore__ void functions_half(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<half> b(x, y, z, 15);
    Functions(b);
}

extern "C" __global__ __aicore__ void functions_float(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 15);
    Functions(b);
}

extern "C" __global__ __aicore__ void logic(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<int16_t> b(x, y, z, 7);
    And(b.Row(), b.x, b.y, kLength);
    Or(b.Row(), b.x, b.y, 128, 4, {});
    Not(b.Row(), b.x, kLength);
    ShiftLeft(b.Row(), b.x, int16_t{8}, kLength);
    ShiftRight(b.Row(), b.x, int16_t{3}, kLength);
    ShiftRight(b.Row(), b.x, int16_t{3}, 128, 4, {}, true);
    And(b.Row().ReinterpretCast<int32_t>(), b.x.ReinterpretCast<int32_t>(), b.y.ReinterpretCast<int32_t>(), 100);
}

extern "C" __global__ __aicore__ void masks(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 8);
    Add(b.Row(), b.x, b.y, 20, 8, {});
    uint64_t odd_lanes[2] = {0xaaaaaaaaaaaaaaaa, 0};
    Abs(b.Row(), b.x, odd_lanes, 8, {});
    Muls<float, false>(b.Row(), b.x, 2.0f, MASK_PLACEHOLDER, 4, {2, 1, 16, 8});
    Mul(b.Row(), b.x, b.y, 64, 8, {1, 1, 0, 8, 8, 1});
    const LocalTensor<float> sum = b.Row();
    Add(sum, b.x, sum, 64, 8, {1, 1, 1, 0, 8, 0});
    SetMaskCount();
    SetVectorMask<float, MaskMode::COUNTER>(130);
    Adds<float, false>(b.Row(), b.x, 1.0f, MASK_PLACEHOLDER, 1, {1, 2, 8, 16});
    const uint64_t each_repeat[2] = {70, 0};
    Copy(b.Row(), b.x, each_repeat, 3, {1, 1, 10, 16});
    // A count form leaves normal mode and a full mask behind.
    Adds(b.y, b.y, 0.0f, 1);
    Sub<float, false>(b.Row(), b.x, b.y, MASK_PLACEHOLDER, 2, {});
}

extern "C" __global__ __aicore__ void casts(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 12);
    const LocalTensor<int32_t> whole = b.Take<int32_t>();
    for (const RoundMode mode : {RoundMode::CAST_RINT, RoundMode::CAST_FLOOR, RoundMode::CAST_CEIL,
                                 RoundMode::CAST_ROUND, RoundMode::CAST_TRUNC}) {
        Cast(whole, b.x, mode, kLength);
        Cast(b.Row(), whole, RoundMode::CAST_NONE, kLength);
    }
    const LocalTensor<half> halves = b.Take<half>();
    Cast(halves, b.x, RoundMode::CAST_NONE, 64, 8, {1, 1, 4, 8});
    Cast(b.Row(), halves, RoundMode::CAST_NONE, kLength);
    const auto through = [&](const auto& narrow) {
        const LocalTensor<half> back = b.Take<half>();
        Cast(narrow, halves, RoundMode::CAST_RINT, kLength);
        Cast(back, narrow, RoundMode::CAST_NONE, kLength);
        Cast(b.Row(), back, RoundMode::CAST_NONE, kLength);
    };
    through(b.Take<int8_t>());
    through(b.Take<uint8_t>());
    through(b.Take<int8_t>().ReinterpretCast<int4b_t>());
    const LocalTensor<bfloat16_t> brains = b.Take<bfloat16_t>();
    Cast(brains, b.x, RoundMode::CAST_TRUNC, kLength);
    Cast(b.Row(), brains, RoundMode::CAST_NONE, kLength);
    const LocalTensor<int64_t> wide = b.Take<int64_t>();
    Cast(wide, b.x, RoundMode::CAST_FLOOR, kLength);
    Cast(b.Row(), wide, RoundMode::CAST_RINT, kLength);
    SetDeqScale(half(0.375));
    Cast(halves, whole, RoundMode::CAST_NONE, kLength);
    Cast(b.Row(), halves, RoundMode::CAST_NONE, kLength);
}

extern "C" __global__ __aicore__ void quantising(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<int16_t, int8_t> b(x, y, z, 5);
    AddReluCast(b.Row(), b.x, b.y, kLength);
    SubReluCast(b.Row(), b.x, b.y, 128, 4, {1, 1, 1, 4, 8, 8});
    const LocalTensor<half> halves = b.Take<half>();
    Cast(halves, b.x, RoundMode::CAST_NONE, kLength);
    const LocalTensor<half> eighths = b.Take<half>();
    Duplicate(eighths, half(0.125), kLength);
    MulCast(b.Row(), halves, eighths, kLength);
    SetDeqScale(0.5f, -3, true);
    CastDeq<int8_t, int16_t, false, false>(b.Row(), b.x, 256);
    VdeqInfo table;
    for (int i = 0; i < 16; ++i) {
        table.vdeqScale[i] = 0.25f;
        table.vdeqOffset[i] = static_cast<int16_t>(i);
        table.vdeqSignMode[i] = true;
    }
    SetDeqScale(b.Take<uint64_t>(16), table);
    CastDequant<int8_t, int16_t>(b.Row(), b.x, 256);
}

extern "C" __global__ __aicore__ void selecting(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 12);
    const LocalTensor<uint8_t> bits = b.Take<uint8_t>();
    for (const CMPMODE mode : {CMPMODE::LT, CMPMODE::GT, CMPMODE::EQ, CMPMODE::LE, CMPMODE::GE, CMPMODE::NE}) {
        Compare(bits, b.x, b.y, mode, kLength);
        Select(b.Row(), bits, b.x, 99.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, kLength);
    }
    CompareScalar(bits, b.x, 0.0f, CMPMODE::GT, kLength);
    Select(b.Row(), bits, b.x, b.y, SELMODE::VSEL_TENSOR_TENSOR_MODE, 64, 8, {});
    Select(b.Row(), bits, b.x, b.y, SELMODE::VSEL_CMPMASK_SPR, kLength);
    Compare(b.x, b.y, CMPMODE::LT, 64, {});
    Select<float, SELMODE::VSEL_CMPMASK_SPR>(b.Row(), b.x, b.y, 8, {});
    SetCmpMask(b.y);
    Select(b.Row(), bits, b.x, 8, {});
    const LocalTensor<uint32_t> address = b.Take<uint32_t>(8);
    Duplicate(address, static_cast<uint32_t>(bits.GetPhyAddr()), 8);
    SetCmpMask(address);
    Select<float, SELMODE::VSEL_TENSOR_TENSOR_MODE>(b.Row(), b.y, b.x, 8, {});
    bits = b.x > b.y;
    Select(b.Row(), bits, b.x, b.y, SELMODE::VSEL_TENSOR_TENSOR_MODE, kLength);
}

extern "C" __global__ __aicore__ void reducing(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 13);
    const LocalTensor<float> work = b.Take<float>();
    WholeReduceSum(b.Row(), b.x, 50, 8, 2, 1, 8);
    WholeReduceMax(b.Row(), b.x, 64, 8, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE);
    const LocalTensor<int32_t> indices = b.Take<int32_t>(8);
    ReduceRepeat<ReduceType::MIN>(indices.ReinterpretCast<float>(), b.x, 64, 8, 1, 1, 8, ReduceOrder::ORDER_ONLY_INDEX);
    Cast(b.Row(), indices, RoundMode::CAST_NONE, 8);
    float least;
    float place;
    GetReduceMaxMinCount(least, place);
    const LocalTensor<float> registers = b.Row();
    registers.SetValue(0, least);
    registers.SetValue(1, *reinterpret_cast<uint32_t*>(&place));
    BlockReduceSum(b.Row(), b.x, 8, 64, 1, 1, 8);
    ReduceDataBlock<ReduceType::MAX>(b.Row(), b.x, 20, 8, 1, 1, 8);
    PairReduceSum(b.Row(), b.x, 8, 64, 1, 1, 8);
    RepeatReduceSum(b.Row(), b.x, 4, 64, 0, 2, 1, 16);
    ReduceSum(b.Row()[3], b.x, work, 500);
    registers.SetValue(2, GetAccVal<float>());
    ReduceSum(b.Row(), b.x, work, 10, 8, 8);
    const LocalTensor<float> largest = b.Row();
    ReduceMax(largest, b.x, work, 500, true);
    largest.SetValue(1, largest.ReinterpretCast<uint32_t>().GetValue(1));
    ReduceMin(b.Row(), b.x, work, 30, 8, 8);
    SetMaskCount();
    SetVectorMask<float>(0, 200);
    WholeReduceSum<float, false>(b.Row(), b.x, MASK_PLACEHOLDER, 1, 1, 1, 8);
    SetMaskNorm();
}

extern "C" __global__ __aicore__ void moving(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<half> b(x, y, z, 6);
    Brcb(b.Row(), b.x, 2, {2, 16});
    Transpose(b.Row(), b.x);
    const LocalTensor<uint8_t> scratch = b.Take<uint8_t>(8192);
    Transpose(b.Row(), b.x, scratch, {2, 3, 2, 16, TransposeType::TRANSPOSE_NCHW2NHWC});
    Transpose(b.Row(), b.x, scratch, {2, 3, 2, 16, TransposeType::TRANSPOSE_NHWC2NCHW});
    const LocalTensor<half> wide = b.Row();
    const LocalTensor<half> words = b.Row();
    LocalTensor<half> to[16];
    LocalTensor<half> from[16];
    uint64_t to_words[16];
    uint64_t from_words[16];
    for (int i = 0; i < 16; ++i) {
        to[i] = wide[16 * i];
        from[i] = b.x[32 * i];
        to_words[i] = words[16 * i].GetPhyAddr();
        from_words[i] = b.x[16 * i].GetPhyAddr();
    }
    TransDataTo5HD(to, from, {false, false, 2, 16, 1});
    TransDataTo5HD<float>(to_words, from_words, {});
}

extern "C" __global__ __aicore__ void gathering(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<half> b(x, y, z, 5);
    const LocalTensor<int32_t> offsets = b.Take<int32_t>();
    CreateVecIndex(offsets, 0, kLength);
    Muls(offsets, offsets, -2, kLength);
    Adds(offsets, offsets, 1000, kLength);
    Gather(b.Row(), b.x, offsets.ReinterpretCast<uint32_t>(), 4, 300);
    for (int i = 0; i < 32; ++i) offsets.SetValue(i, (31 - i) * 32);
    Gatherb(b.Row().ReinterpretCast<uint16_t>(), b.x.ReinterpretCast<uint16_t>(), offsets.ReinterpretCast<uint32_t>(),
            4, {});
    uint64_t kept = 0;
    const LocalTensor<half> fourths = b.Row();
    GatherMask(fourths, b.x, 5, true, 71, {1, 2, 8, 0}, kept);
    fourths.SetValue(511, kept);
    const LocalTensor<uint16_t> bits = b.Take<uint16_t>();
    Compares(bits.ReinterpretCast<uint8_t>(), b.x, half(0), CMPMODE::GT, kLength);
    const LocalTensor<half> positive = b.Row();
    GatherMask(positive, b.x, bits, true, 500, {1, 1, 8, 0}, kept);
    positive.SetValue(511, kept);
    BilinearInterpolation(b.Row(), b.x, offsets.ReinterpretCast<uint32_t>(), b.y, 128, 2, true, 1, 256, 2,
                          b.Take<uint8_t>(4096));
}

extern "C" __global__ __aicore__ void sorting(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 3);
    const LocalTensor<float> indices = b.Take<float>();
    CreateVecIndex(indices, 0.0f, kLength);
    const LocalTensor<float> runs = b.Row();
    Sort32(runs, b.x, indices.ReinterpretCast<uint32_t>(), 8);
    const MrgSortSrcList<float> lists(runs, runs[64], runs[128], runs[192]);
    const uint16_t lengths[4] = {32, 32, 32, 32};
    MrgSort(b.Row(), lists, {lengths, false, 15, 2});
    const LocalTensor<float> partial = b.Row();
    MrgSort(partial, lists, {lengths, true, 3, 1});
    uint16_t taken[4];
    GetMrgSortResult(taken[0], taken[1], taken[2], taken[3]);
    for (int i = 0; i < 4; ++i) partial.SetValue(500 + i, taken[i]);
}

extern "C" __global__ __aicore__ void padding(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 3);
    // Only the first 100 elements are ever written.
    const LocalTensor<float> padded = b.Take<float>(128);
    Adds(padded, b.x, 0.0f, 100);
    const LocalTensor<uint16_t> bits = b.Take<uint16_t>(16);
    CompareScalar(bits.ReinterpretCast<uint8_t>(), padded, 0.0f, CMPMODE::GT, 128);
    Not(bits, bits, 8);
    Select(b.Row(), bits, padded, 1.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 100);
    Exp(padded, padded, 128);
    ReduceMax(b.Row(), padded, b.Take<float>(8), 100);
    Duplicate<uint16_t>(bits, 0, 8);
    Select(b.Row(), bits, padded, b.y, SELMODE::VSEL_TENSOR_TENSOR_MODE, 128);
}

extern "C" __global__ __aicore__ void scalars(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 1);
    const LocalTensor<float> row = b.Row();
    const float values[] = {
        static_cast<float>(GetBitCount<1>(0xf0f)),
        static_cast<float>(ScalarGetCountOfValue<0>(0xf0f)),
        static_cast<float>(CountLeadingZero(0x0100000000000020)),
        static_cast<float>(CountBitsCntSameAsSignBit(0x0100000000000020)),
        static_cast<float>(CountBitsCntSameAsSignBit(-1)),
        static_cast<float>(GetSFFValue<1>(0x1000000000000100)),
        static_cast<float>(GetSFFValue<0>(~0ULL)),
        static_cast<float>(CeilDivision(13, 4)),
        static_cast<float>(Cast<float, int32_t, RoundMode::CAST_RINT>(2.5f)),
        static_cast<float>(ScalarCast<float, int32_t, RoundMode::CAST_ROUND>(2.5f)),
        Cast<float, half, RoundMode::CAST_ODD>(3.14159f),
        ToFloat(ToBfloat16(1.01f)),
        NumericLimits<half>::Lowest(),
        NumericLimits<half>::DeNormMin(),
        static_cast<float>(NumericLimits<int16_t>::Max()),
        static_cast<float>(NumericLimits<int8_t>::Min()),
        static_cast<float>(AlignUp(33, 32)),
        static_cast<float>(Ceil(7U, 2)),
        max(min(5, 2.5f), abs(-1)),
        sqrt(6.25f),
    };
    for (int i = 0; i < 20; ++i) row.SetValue(i, values[i]);
}

extern "C" __global__ __aicore__ void rarer_forms(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<half> b(x, y, z, 6);
    using Trait = TensorTrait<half>;
    const LocalTensor<Trait> scaled = b.Row().ReinterpretCast<Trait>();
    Muls<Trait, half, true>(scaled, b.x.ReinterpretCast<Trait>(), half(2), 128, 4, {});
    Add(scaled, scaled, b.y.ReinterpretCast<Trait>(), kLength);
    const LocalTensor<int32_t> whole = b.Take<int32_t>();
    Cast(whole, b.x.ReinterpretCast<Trait>(), RoundMode::CAST_FLOOR, kLength);
    SetDeqScale(half(0.25));
    AddDeqRelu(b.Row(), whole, whole, kLength);
    Cast(whole, b.x, RoundMode::CAST_FLOOR, kLength);
    CastDequant(b.Row(), whole, kLength);
    NumericLimits<half>::Lowest(b.Row(), 3);
    const LocalTensor<uint8_t> bits = b.Take<uint8_t>(32);
    Compare(b.x, b.y, CMPMODE::GE, 128, {});
    GetCmpMask(bits);
    Select(b.Row(), bits, b.x, b.y, SELMODE::VSEL_TENSOR_TENSOR_MODE, 128);
    const LocalTensor<half> turned = b.Row();
    const LocalTensor<uint64_t> lists = b.Take<uint64_t>(32);
    for (int i = 0; i < 16; ++i) {
        lists.SetValue(i, turned.GetPhyAddr(16 * i));
        lists.SetValue(16 + i, b.x.GetPhyAddr(16 * i));
    }
    TransDataTo5HD<half>(lists, lists[16], {false, false, 1, 0, 16});
}

extern "C" __global__ __aicore__ void on_310b(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<half> b(x, y, z, 3);
    BlockReduceMax(b.Row(), b.x, 1, 32, 1, 1, 8);
    ReduceSum(b.Row(), b.x, b.Take<half>(), 500);
    const LocalTensor<int32_t> offsets = b.Take<int32_t>();
    CreateVecIndex(offsets, 0, 200);
    Muls(offsets, offsets, 4, 200);
    Scatter(b.Row(), b.x, offsets.ReinterpretCast<uint32_t>(), 2, 200);
}

extern "C" __global__ __aicore__ void misaligned(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 1);
    Add(b.Row(), b.x[4], b.y, 8);  // @misaligned
}

extern "C" __global__ __aicore__ void wrong_type(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 1);
    Transpose(b.Row().ReinterpretCast<int32_t>(), b.x.ReinterpretCast<int32_t>());  // @wrong_type
}

extern "C" __global__ __aicore__ void wrong_mode(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 1);
    Cast(b.Row().ReinterpretCast<int32_t>(), b.x, RoundMode::CAST_NONE, 8);  // @wrong_mode
}

extern "C" __global__ __aicore__ void wild_offset(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 1);
    const LocalTensor<uint32_t> offsets = b.Take<uint32_t>();
    Duplicate(offsets, 1u << 20, 8);
    Gather(b.Row(), b.x, offsets, 0, 8);  // @wild_offset
}

extern "C" __global__ __aicore__ void other_chip(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 1);
    Subs(b.Row(), b.x, 1.0f, 8);  // @other_chip
}

extern "C" __global__ __aicore__ void broadcast(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 1);
    Brcb(b.Row(), b.x, 1, {});  // @broadcast
}
