// What calls leave in the registers, and the calls that calls.cpp lacks. calls.py gives the rows of z.
#include <initializer_list>

#include "bench.h"

/// Writes ones in the lanes that the mask register has on, and then sets it to 5 lanes.
__aicore__ inline void ShowMask(Bench<float>& b) {
    Duplicate<float, false>(b.Row(), 1.0f, MASK_PLACEHOLDER, 1, 1, 8);
    SetVectorMask<float>(5);
}

template <typename T>
__aicore__ LocalTensor<T> Holding(const LocalTensor<T>& tensor, std::initializer_list<T> values) {
    int next = 0;
    for (const T value : values) tensor.SetValue(next++, value);
    return tensor;
}

#if __NPU_ARCH__ == 2201
extern "C" __global__ __aicore__ void estimates(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<half> b(x, y, z, 2);
    const half inf = NumericLimits<half>::Infinity();
    Reciprocal(b.Row(),
               Holding<half>(b.x, {-7.152f, -7.24f, 1.771f, -1.339f, 4.473f, -65504.0f, 65504.0f, 0.0f, -0.0f, inf}),
               10);
    Rsqrt(b.Row(), Holding<half>(b.y, {0.8335f, 2.2f, 2.672f, 2.312f, 5.36f, 65504.0f, 0.0f, -0.0f, inf}), 9);
}

extern "C" __global__ __aicore__ void left_masks(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 13);
    const LocalTensor<float> spare = b.Take<float>();
    const LocalTensor<uint32_t> offsets = b.Take<uint32_t>();
    const LocalTensor<uint8_t> bits = b.Take<uint8_t>();
    uint64_t kept = 0;
    Duplicate(offsets, 0U, kLength);
    SetVectorMask<float>(5);
    Brcb(spare, b.x, 1, {});
    ShowMask(b);
    Gatherb(spare.ReinterpretCast<uint32_t>(), offsets, offsets, 1, {});
    ShowMask(b);
    Compare(bits, b.x, b.y, CMPMODE::LT, 64, 1, {});
    ShowMask(b);
    Compares(bits, b.x, 0.0f, CMPMODE::LT, 64, 1, {});
    ShowMask(b);
    Select<float, uint8_t, false>(spare, bits, b.x, 0.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 20, 1, {});
    ShowMask(b);
    GatherMask(spare, b.x, 1, false, 0, {1, 1, 8, 0}, kept);
    ShowMask(b);
    GatherMask(spare, b.x, 1, true, 0b111, {1, 1, 8, 0}, kept);
    ShowMask(b);
    for (const uint32_t count : {100, 128}) {
        Gather(spare, b.x, offsets, 0, count);
        ShowMask(b);
    }
    for (const uint32_t count : {64, 74}) {
        CreateVecIndex(spare, 0.0f, count);
        ShowMask(b);
    }
    for (const int32_t count : {30, 128}) {
        ReduceMax(spare, b.x, spare, count);
        ShowMask(b);
    }
}

extern "C" __global__ __aicore__ void compare_register(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 3);
    const LocalTensor<float> spare = b.Take<float>();
    const LocalTensor<uint8_t> bits = b.Take<uint8_t>();
    Compares(bits, b.x, 0.0f, CMPMODE::GT, 64);
    Compare(b.x, b.y, CMPMODE::LT, 64, {});
    Select(spare, bits, b.x, b.y, SELMODE::VSEL_CMPMASK_SPR, 64);
    Select<float, SELMODE::VSEL_CMPMASK_SPR>(b.Row(), b.x, b.y, 1, {});
    Select(spare, bits, b.x, 7.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64);
    Select(b.Row(), bits, b.x, 1, {});
    ReduceMax(spare, b.x, spare, 256);
    float largest;
    float place;
    GetReduceRepeatMaxMinSpr(largest, place);
    Holding(b.Row(), {largest, static_cast<float>(GetScalarBitcodeValue<float, int32_t>(place))});
}

extern "C" __global__ __aicore__ void saturating(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<int16_t> b(x, y, z, 1);
    const LocalTensor<int16_t> row = b.Row();
    const LocalTensor<int32_t> wide = b.Take<int32_t>();
    Duplicate(wide, 40000, 1);
    Duplicate<int16_t>(b.x, 32767, 1);
    int next = 0;
    for (const bool saturates : {true, false}) {
        SetSaturationFlag<SaturationMode::INT>(saturates);
        Add(b.y, b.x, b.x, 1);
        row.SetValue(next++, b.y.GetValue(0));
    }
    for (const bool saturates : {true, false}) {
        SetSaturationFlag<SaturationMode::CAST>(saturates);
        Cast(b.y, wide, RoundMode::CAST_NONE, 1);
        row.SetValue(next++, b.y.GetValue(0));
    }
    row.SetValue(next++, GetSaturationFlag<SaturationMode::CAST>());
    SetSaturationFlag<SaturationMode::CAST>(true);
    row.SetValue(next++, GetSaturationFlag<SaturationMode::CAST>());
    row.SetValue(next++, GetSaturationFlag<SaturationMode::INT>());
    SetCtrlSpr<48, 48>(0);
    row.SetValue(next++, GetSaturationFlag<SaturationMode::FLOAT>());
    row.SetValue(next++, GetCtrlSpr<48, 48>());
    AscendCUtils::SetOverflow(1);
    row.SetValue(next++, GetCtrlSpr<48, 48>());
}

extern "C" __global__ __aicore__ void other_names(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 6);
    const LocalTensor<float> spare = b.Take<float>();
    BlockReduceMin(b.Row(), b.x, 8, 64, 1, 1, 8);
    ReducePairElem<ReduceType::SUM>(b.Row(), b.x, 64, 8, 1, 1, 8);
    WholeReduceMin(b.Row(), b.x, 64, 8, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE);
    float least;
    float place;
    GetReduceRepeatMaxMinSpr(least, place);
    ReduceSum(spare, b.x, spare, 64);
    uint64_t kept = 0;
    GatherMask(spare, b.x, 1, false, 0, {1, 1, 8, 0}, kept);
    using Limits = NumericLimits<half>;
    const LocalTensor<float> row = Holding(b.Row(), {least, 0.0f, GetReduceRepeatSumSpr<float>()});
    row.SetValue(1, GetScalarBitcodeValue<float, int32_t>(place));
    int next = 3;
    for (const int64_t value : std::initializer_list<int64_t>{AscendCUtils::GetRsvdCnt(), CeilAlign(33, 16),
                                                              ConstCeil(33, 8), ScalarCountLeadingZero(1ULL << 56),
                                                              ScalarGetSFFValue<0>(0xf), AscendCUtils::GetBitSize(2),
                                                              AscendCUtils::GetC0Size(), AscendCUtils::GetC0Count(4)})
        row.SetValue(next++, value);
    for (const half value :
         {Limits::Infinity(), Limits::NegativeInfinity(), Limits::QuietNaN(), Limits::SignalingNaN()})
        row.SetValue(next++, static_cast<int32_t>(GetScalarBitcodeValue(value)));
    AscendCUtils::SetMask<float>(9);
    ShowMask(b);
    Adds(b.Row(), spare, 0.0f, 32);
}
#endif

#if __NPU_ARCH__ == 2002
extern "C" __global__ __aicore__ void left_masks_on_310p(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 4);
    const LocalTensor<float> spare = b.Take<float>();
    const LocalTensor<uint32_t> offsets = b.Take<uint32_t>();
    uint64_t kept = 0;
    Duplicate(offsets, 0U, kLength);
    SetMaskCount();
    SetVectorMask<float>(0, 5);
    Brcb(spare, b.x, 1, {});
    ShowMask(b);
    Compare(b.Take<uint8_t>(), b.x, b.y, CMPMODE::LT, 64, 1, {});
    ShowMask(b);
    GatherMask(spare, b.x, 1, false, 0, {1, 1, 8, 0}, kept);
    ShowMask(b);
    Gather(spare, b.x, offsets, 0, 100);
    ShowMask(b);
}

extern "C" __global__ __aicore__ void proposals(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<half> b(x, y, z, 2);
    const LocalTensor<half> runs = b.Take<half>();
    const LocalTensor<half> merged = b.Take<half>();
    Duplicate(runs, half(0), kLength);
    ProposalConcat(runs, b.x, 4, 4);
    RpSort16(runs, runs, 4);
    const uint16_t lengths[4] = {16, 16, 16, 16};
    MrgSort4<half>(merged, {runs, runs[128], runs[256], runs[384]}, {lengths, false, 15, 1});
    ProposalExtract(b.Row(), merged, 4, 4);
    WholeReduceMax(runs, b.x, 128, 1, 1, 1, 8);
    half largest;
    GetReduceMaxMinCount(largest);
    b.Row().SetValue(0, largest);
}
#endif

#if __NPU_ARCH__ == 3002
extern "C" __global__ __aicore__ void counts_on_310b(GM_ADDR x, GM_ADDR y, GM_ADDR z) {
    Bench<float> b(x, y, z, 2);
    const LocalTensor<uint8_t> bits = b.Take<uint8_t>();
    SetVectorMask<float>(5);
    Adds<float, false>(b.Row(), b.x, 1.0f, 100);
    Compare(bits, b.x, b.y, CMPMODE::GT, 100);
    Select(b.Row(), bits, b.x, b.y, SELMODE::VSEL_TENSOR_TENSOR_MODE, 100);
}
#endif
