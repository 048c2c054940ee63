// Calls that break the manual's rules, each at a marked line, beside calls that come close and must stay silent.
#include "kernel_operator.h"

using namespace AscendC;

/// Three buffers of zeros.
struct Room {
    __aicore__ explicit Room(uint32_t bytes = 8192) {
        a = Take(bytes);
        b = Take(bytes);
        c = Take(bytes);
    }

    __aicore__ LocalTensor<float> Take(uint32_t bytes) {
        TBuf<TPosition::VECCALC> buffer;
        pipe.InitBuffer(buffer, bytes);
        Duplicate(buffer.Get<float>(), 0.0f, bytes / sizeof(float));
        return buffer.Get<float>();
    }

    TPipe pipe;
    LocalTensor<float> a, b, c;
};

template <typename T>
__aicore__ LocalTensor<T> As(const LocalTensor<float>& tensor) {
    return tensor.ReinterpretCast<T>();
}

#if __NPU_ARCH__ == 2201
extern "C" __global__ __aicore__ void masks() {
    Room r;
    uint64_t counted[2] = {100, 0};
    SetVectorMask<float>(-1);  // @length
    SetMaskCount();
    Add(r.a, r.b, r.c, counted, 1, {});
    Add(r.a, r.b, r.c, 8, 1, {});   // @lanes
    ReduceMax(r.a, r.b, r.c, 100);  // @reduce
    SetMaskCount();
    Gather(r.a, r.b, As<uint32_t>(r.c), 0, 100);  // @gather
    SetMaskCount();
    CreateVecIndex(r.a, 0.0f, 100);                                                                    // @index
    Select<float, uint8_t, false>(r.a, As<uint8_t>(r.c), r.b, 0.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE,  // @select
                                  MASK_PLACEHOLDER, 1, {});
    SetCtrlSpr<48, 48>(3);  // @control
    float value = 0;
    GetReduceRepeatMaxMinSpr(value);  // @no_index
}

extern "C" __global__ __aicore__ void counts() {
    Room r(32);
    const LocalTensor<float> large = r.Take(160 * 1024);
    const LocalTensor<float> work = r.Take(8192);
    Compare(As<uint8_t>(r.a), large, large, CMPMODE::EQ, 100);  // @compare
    Gather(large[16384], r.c, As<uint32_t>(large), 0, 16383);
    Gather(large[16400], r.c, As<uint32_t>(large), 0, 16390);  // @many
    ReduceMax(As<half>(r.a), As<half>(large), As<half>(work), 65536, true);
    ReduceMax(As<half>(r.a), As<half>(large), As<half>(work), 65537, true);  // @half_index
    ReduceMax(r.a, large, r.b, 256);
    ReduceMax(r.a, large, r.b, 256, true);                             // @work
    WholeReduceSum(work, large, 64, 300, 1, 1, 8);                     // @repeats
    WholeReduceSum(work, large, 64, 1, 1, 1, 70000);                   // @stride
    ShiftLeft(As<int32_t>(r.a), As<int32_t>(r.b), 33, 8);              // @shift
    Copy(work, large, 8, 2, {1, 1, 8, 4096});                          // @copy
    Cast(As<int4b_t>(r.a), As<half>(large), RoundMode::CAST_NONE, 7);  // @nibbles
}

extern "C" __global__ __aicore__ void scales() {
    Room r;
    Cast(As<half>(r.a), As<int32_t>(r.b), RoundMode::CAST_NONE, 0);
    Cast(As<half>(r.a), As<int32_t>(r.b), RoundMode::CAST_NONE, 8);  // @unset
    SetDeqScale(1.0f, 0, false);
    AddDeqRelu(As<half>(r.a), As<int32_t>(r.b), As<int32_t>(r.c), 8);            // @other_form
    CastDequant<int8_t, int16_t, false>(As<int8_t>(r.a), As<int16_t>(r.b), 16);  // @sign
    CastDequant(As<uint8_t>(r.a), As<int16_t>(r.b), 16);                         // @table
}

extern "C" __global__ __aicore__ void moves() {
    Room r;
    uint64_t kept = 0;
    Duplicate(As<int32_t>(r.c), -1, 8);
    GatherMask(r.a, r.b, As<uint16_t>(r.c), false, 0, {1, 1, 8, 0}, kept);  // @width
    ASSERT(kept == 128);
    GatherMask(r.a, r.b, 8, false, 0, {1, 1, 8, 0}, kept);  // @pattern
    Brcb(r.a, r.a, 1, {});
    Brcb(r.a, r.a, 2, {});  // @brcb
    const LocalTensor<uint8_t> scratch = As<uint8_t>(r.c);
    Transpose(r.a, r.a, scratch, {1, 2, 1, 8, TransposeType::TRANSPOSE_NCHW2NHWC});   // @in_place
    Transpose(r.a, r.b, scratch, {1, 2, 1, 7, TransposeType::TRANSPOSE_NCHW2NHWC});   // @plane
    Transpose(r.a, r.b, scratch, {1, 2, 1, 8, TransposeType::TRANSPOSE_ND2ND_ONLY});  // @type
    Select(r.a, scratch, r.b, r.b, SELMODE::VSEL_TENSOR_SCALAR_MODE, 8);              // @tensor
    Copy(r.a[16], r.a, 16, 3, {1, 1, 2, 0});
    Copy(r.a[16], r.a, 64, 3, {1, 1, 2, 0});  // @spread
    Copy(r.a[16], r.a, 64, 3, {1, 1, 8, 0});  // @shifted
}

extern "C" __global__ __aicore__ void sorts() {
    Room r;
    Sort32(r.a, r.a[64], As<uint32_t>(r.c), 2);
    Sort32(r.a, r.a, As<uint32_t>(r.c), 2);  // @sort
    uint16_t lengths[4] = {32, 32, 32, 32};
    MrgSort<float>(r.a, {r.b, r.a[64], {}, {}}, {lengths, false, 3, 1});
    MrgSort<float>(r.a, {r.a, r.b, {}, {}}, {lengths, false, 3, 1});  // @merge
    MrgSort<float>(r.a, {r.b, r.c, {}, {}}, {lengths, false, 3, 2});  // @rounds
    MrgSort<float>(r.a, {r.b, r.c, {}, {}}, {lengths, false, 1, 1});  // @valid
}

/// Data lies at the start of the top 8 KiB.
extern "C" __global__ __aicore__ void reserved_top() {
    Room r(256);
    r.Take(TMP_UB_OFFSET - 3 * 256);
    const LocalTensor<float> top = r.Take(1024);
    const LocalTensor<uint8_t> bits = As<uint8_t>(r.c);
    Select(r.a, bits, r.b, r.b, SELMODE::VSEL_CMPMASK_SPR, 64);
    Abs(r.a, top, 64);
    Select(r.a, bits, r.b, 0.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64);
    Abs(r.a, top[32], 64);
    Select(top, bits, r.b, 0.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64);
    Abs(r.a, top, 64);
    Select(r.a, bits, r.b, r.b, SELMODE::VSEL_TENSOR_TENSOR_MODE, 64);  // @takes
    Abs(r.a, top, 64);                                                  // @reads
    SetDeqScale(half(1));
    AddDeqRelu(As<half>(r.a), As<int32_t>(r.b), As<int32_t>(r.c), 64);  // @sums
    r.a.SetValue(0, top.GetValue(63));                                  // @loads
}

extern "C" __global__ __aicore__ void reset_control() {
    ResetCtrlSpr<48, 48>();  // @reset
}

extern "C" __global__ __aicore__ void other_control() {
    SetCtrlSpr<47, 47>(1);  // @other_bit
}
#endif

#if __NPU_ARCH__ == 2002
extern "C" __global__ __aicore__ void on_310p() {
    Room r(16384);
    uint64_t kept = 0;
    float value = 0;
    GatherMask(r.a, r.b, 7, false, 0, {1, 1, 8, 0}, kept);                    // @seventh
    GetReduceRepeatMaxMinSpr(value, value);                                   // @with_index
    WholeReduceMax(r.a, r.b, 64, 1, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE);  // @order
    ProposalConcat(r.a, r.b, 1, 6);                                           // @field
    Gather(r.a, r.b, As<uint32_t>(r.c), 0, 8, 2, 256);                        // @steps
    r.Take(TMP_UB_OFFSET - 3 * 16384);
    const LocalTensor<float> top = r.Take(1024);
    Brcb(r.a, top, 1, {});  // @spreads
}
#endif

#if __NPU_ARCH__ == 3002
extern "C" __global__ __aicore__ void on_310b() {
    Room r;
    ShiftRight(As<int16_t>(r.a), As<int16_t>(r.b), int16_t{1}, 128, 1, {}, true);  // @rounding
    Duplicate(As<int32_t>(r.c), 1 << 17, 8);
    Gather(As<half>(r.a), As<half>(r.b), As<uint32_t>(r.c), 0, 8);  // @far
}
#endif

#if __NPU_ARCH__ == 1001
extern "C" __global__ __aicore__ void on_910a() {
    Room r;
    Select(r.a, As<uint8_t>(r.c), r.b, r.b, SELMODE::VSEL_TENSOR_TENSOR_MODE, 64);  // @mode
    WholeReduceSum(As<half>(r.a), As<half>(r.b), 128, 2, 0, 1, 8);                  // @standing
}
#endif
