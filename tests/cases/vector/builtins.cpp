// The device compiler's vector built-ins and the vendor's Impl calls. builtins.py gives the rows of z for each entry.
#include "bench.h"

template <typename T>
__aicore__ __ubuf__ T* At(const LocalTensor<T>& tensor) {
    return reinterpret_cast<__ubuf__ T*>(tensor.GetPhyAddr());
}
template <typename U, typename T>
__aicore__ __ubuf__ U* As(const LocalTensor<T>& tensor) {
    return reinterpret_cast<__ubuf__ U*>(tensor.GetPhyAddr());
}

/// A row that starts as y, for the calls that read their destination.
template <typename T>
__aicore__ __ubuf__ T* HoldingY(Bench<T>& b) {
    const LocalTensor<T> row = b.Row();
    Adds(row, b.y, T(0), kLength);
    return At(row);
}

#define UNARY 8, 1, 1, 8, 8
#define BINARY 8, 1, 1, 1, 8, 8, 8

extern "C" __global__ __aicore__ void arithmetic(GM_ADDR x_data, GM_ADDR y_data, GM_ADDR z) {
    Bench<float> b(x_data, y_data, z, 24);
    __ubuf__ float* x = At(b.x);
    __ubuf__ float* y = At(b.y);
    __ubuf__ float* size = At(b.Row());
    vabs(size, x, UNARY);
    vsqrt(At(b.Row()), size, UNARY);
    vrelu(At(b.Row()), x, UNARY);
    vcopy(At(b.Row()), x, 4, 1, 2, 8, 16);
    vadds(At(b.Row()), x, 3, UNARY);
    vmuls(At(b.Row()), x, -2.0f, UNARY);
    vmaxs(At(b.Row()), x, 1.0f, UNARY, false, false);
    vmins(At(b.Row()), x, 1.0f, UNARY);
    vlrelu(At(b.Row()), x, 0.25f, UNARY);
    vaxpy(HoldingY(b), x, 2.0f, UNARY);
    vadd(At(b.Row()), x, y, 8, 1, 1, 1, 8, 8, 0);
    vsub(At(b.Row()), x, y, BINARY);
    vmul(At(b.Row()), x, y, BINARY);
    vdiv(At(b.Row()), x, y, BINARY);
    vmax(At(b.Row()), x, y, BINARY);
    vmin(At(b.Row()), x, y, BINARY);
    vaddrelu(At(b.Row()), x, y, BINARY);
    vsubrelu(At(b.Row()), x, y, BINARY);
    vmla(HoldingY(b), x, size, BINARY);
    vmadd(HoldingY(b), x, size, BINARY);
    vmaddrelu(HoldingY(b), x, size, BINARY);
    vbrcb(At(b.Row()), x, 1, 8, 8);
    set_vector_mask(0, 0xf0);
    vector_dup(At(b.Row()), 9.0f, 2, 1, 1, 8, 0);
    set_mask_count();
    set_vector_mask(0, 77);
    vsub(At(b.Row()), y, x, 1, 1, 1, 1, 8, 8, 8);
    set_mask_norm();
    ResetMask();
}

extern "C" __global__ __aicore__ void reductions(GM_ADDR x_data, GM_ADDR y_data, GM_ADDR z) {
    Bench<float> b(x_data, y_data, z, 8);
    __ubuf__ float* x = At(b.x);
    vcadd(At(b.Row()), x, 8, 1, 1, 8, false);
    vcmax(At(b.Row()), x, 8, 1, 1, 8, Order_t::ONLY_VALUE);
    const LocalTensor<int32_t> places = b.Take<int32_t>();
    vcmin(As<float>(places), x, 8, 1, 1, 8, ONLY_INDEX);
    vcgadd(At(b.Row()), x, 8, 1, 1, 8);
    vcgmax(At(b.Row()), x, 8, 1, 1, 8);
    vcgmin(At(b.Row()), x, 8, 1, 1, 8);
    vcpadd(At(b.Row()), x, 8, 1, 1, 8);
    const LocalTensor<float> total = b.Row();
    vcadd(At(total), x, 8, 1, 1, 8, true);
    total.SetValue(1, GetAccVal<float>());
    Cast(b.Row(), places, RoundMode::CAST_NONE, 8);
}

extern "C" __global__ __aicore__ void conversions(GM_ADDR x_data, GM_ADDR y_data, GM_ADDR z) {
    Bench<float> b(x_data, y_data, z, 10);
    __ubuf__ float* x = At(b.x);
    __ubuf__ int32_t* words = At(b.Take<int32_t>());
    __ubuf__ half* halves = At(b.Take<half>());
    __ubuf__ int8_t* bytes = At(b.Take<int8_t>());
    vconv_f322f32r(At(b.Row()), x, UNARY);
    vconv_f322f32f(At(b.Row()), x, UNARY);
    vconv_f322f32c(At(b.Row()), x, UNARY);
    vconv_f322f32a(At(b.Row()), x, UNARY);
    vconv_f322s32z(words, x, UNARY);
    vconv_s322f32(At(b.Row()), words, UNARY);
    vconv_f322f16(halves, x, 8, 1, 1, 4, 8);
    vconv_f162f32(At(b.Row()), halves, 8, 1, 1, 8, 4);
    vconv_f162s8f(bytes, halves, 4, 1, 1, 4, 8);
    vconv_s82f16(halves, bytes, 4, 1, 1, 8, 4);
    vconv_f162f32(At(b.Row()), halves, 8, 1, 1, 8, 4);
    vconv_f162s4(bytes, halves, 4, 1, 1, 2, 8);
    vconv_s42f16(halves, bytes, 4, 1, 1, 8, 2);
    vconv_f162f32(At(b.Row()), halves, 8, 1, 1, 8, 4);
    vshl(words, words, 3, UNARY);
    vshr(words, words, 1, UNARY, false);
    set_deqscale(half(0.5));
    vconv_deq(halves, words, 8, 1, 1, 4, 8);
    vconv_f162f32(At(b.Row()), halves, 8, 1, 1, 8, 4);
    vaddreluconv_f322f16(halves, x, At(b.y), 8, 1, 1, 1, 4, 8, 8, false);
    vconv_f162f32(At(b.Row()), halves, 8, 1, 1, 8, 4);
}

extern "C" __global__ __aicore__ void choices(GM_ADDR x_data, GM_ADDR y_data, GM_ADDR z) {
    Bench<float> b(x_data, y_data, z, 7);
    __ubuf__ float* x = At(b.x);
    __ubuf__ float* y = At(b.y);
    __ubuf__ uint8_t* bits = At(b.Take<uint8_t>());
    __ubuf__ float* spare = At(b.Take<float>());
    vcmp_lt(x, y, 1, 1, 1, 1, 8, 8, 8);
    vsel(At(b.Row()), x, y, 1, 1, 1, 1, 8, 8, 8);

    vcmpvs_ge(bits, x, 2.0f, UNARY);
    vector_dup(spare, -7.0f, 1, 1, 1, 8, 0);
    set_cmpmask(spare);
    vsel(At(b.Row()), y, bits, BINARY, 1);

    // A kernel may write a pointer into UB as a number.
    constexpr uint32_t kPlace = 170 * 1024;
    vcmpv_gt(reinterpret_cast<__ubuf__ uint8_t*>(kPlace), x, y, BINARY);
    vector_dup(reinterpret_cast<__ubuf__ uint32_t*>(spare), kPlace, 1, 1, 1, 8, 0);
    set_cmpmask(spare);
    vsel(At(b.Row()), x, y, BINARY, 2);

    vreducev2(At(b.Row()), x, x, 8, 1, 2, 8, 0);
    set_mask_count();
    set_vector_mask(0, 100);
    const LocalTensor<float> kept = b.Row();
    vreducev2(At(kept), x, bits, 1, 1, 0, 8, 8);
    set_mask_norm();
    ResetMask();
    kept.SetValue(kLength - 1, static_cast<int32_t>(get_rsvd_cnt()));

    const LocalTensor<int32_t> offsets = b.Take<int32_t>();
    CreateVecIndex(offsets, 0, 64);
    Muls(offsets, offsets, 32, 64);
    vgather(At(b.Row()), As<uint32_t>(offsets), static_cast<uint32_t>(b.x.GetPhyAddr()) + 4, 8, 1);
    vgatherb(As<uint32_t>(b.Row()), As<uint32_t>(offsets), static_cast<uint32_t>(b.y[64].GetPhyAddr()), 8, 1, 2);
}

extern "C" __global__ __aicore__ void orders(GM_ADDR x_data, GM_ADDR y_data, GM_ADDR z) {
    Bench<float> b(x_data, y_data, z, 2);
    const LocalTensor<int32_t> indices = b.Take<int32_t>();
    const LocalTensor<float> sorted = b.Take<float>(), merged = b.Take<float>();
    CreateVecIndex(indices, 0, 128);
    vbitsort(At(sorted), At(b.x), As<uint32_t>(indices), 4);
    __ubuf__ float* lists[] = {At(sorted), At(sorted[64]), At(sorted[128]), At(sorted[192])};
    vmrgsort4(At(merged), lists, 0x0020002000200020, 0xf01);
    vreducev2(At(b.Row()), At(merged), At(merged), 4, 1, 1, 8, 0);
    vmrgsort4(At(merged), lists, 1, 32, 32, 0, 0, false, 3);
    vreducev2(At(b.Row()), At(merged), At(merged), 2, 1, 1, 8, 0);
}

extern "C" __global__ __aicore__ void transposes(GM_ADDR x_data, GM_ADDR y_data, GM_ADDR z) {
    Bench<half> b(x_data, y_data, z, 2);
    vtranspose(As<uint16_t>(b.Row()), As<uint16_t>(b.x));
    const LocalTensor<half> row = b.Row();
    uint64_t to[16], from[16];
    for (int i = 0; i < 16; ++i) {
        to[i] = row[16 * i].GetPhyAddr();
        from[i] = b.y[32 * i].GetPhyAddr();
    }
    set_va_reg_sb(VA0, to);
    set_va_reg_sb(VA1, to + 8);
    set_va_reg_sb(VA2, from);
    set_va_reg_sb(VA3, from + 8);
    scatter_vnchwconv_b16(VA0, VA2, 1, 0, 0);
}

extern "C" __global__ __aicore__ void impl_calls(GM_ADDR x_data, GM_ADDR y_data, GM_ADDR z) {
    Bench<float> b(x_data, y_data, z, 8);
    __ubuf__ float* x = At(b.x);
    const uint64_t odd_lanes[] = {0xaaaaaaaaaaaaaaaa, 0};
    AddImpl(At(b.Row()), x, At(b.y), 100);
    AbsImpl(At(b.Row()), x, odd_lanes, 1, {});
    MulsImpl(At(b.Row()), x, 2.0f, 10, 1, {});
    CastImpl(At(b.Row()), x, RoundMode::CAST_FLOOR, 20);
    ResetMaskImpl();
    SubIntrinsicsImpl(At(b.Row()), x, At(b.y), 2, {});
    DuplicateIntrinsicsImpl(At(b.Row()), 4.0f, 1, 1, 8);
    BlockReduceMaxIntrinsicsImpl(At(b.Row()), x, 8, 1, 1, 8);
    BlockReduceSumImpl(At(b.Row()), x, 1, 16, 1, 1, 8);
}

/// A row from the count form and a row from the form that follows the mask register. Each starts as y.
#define BOTH(Counted, Masked, ...)              \
    Counted(HoldingY(b), __VA_ARGS__, kLength); \
    Masked(HoldingY(b), __VA_ARGS__, kLength * sizeof(*x) / 256, {})

extern "C" __global__ __aicore__ void impl_reals(GM_ADDR x_data, GM_ADDR y_data, GM_ADDR z) {
    Bench<float> b(x_data, y_data, z, 45);
    __ubuf__ float* x = At(b.x);
    __ubuf__ float* y = At(b.y);
    BOTH(AbsImpl, AbsIntrinsicsImpl, x);
    BOTH(ExpImpl, ExpIntrinsicsImpl, x);
    BOTH(LnImpl, LnIntrinsicsImpl, x);
    BOTH(ReciprocalImpl, ReciprocalIntrinsicsImpl, x);
    BOTH(ReluImpl, ReluIntrinsicsImpl, x);
    BOTH(RsqrtImpl, RsqrtIntrinsicsImpl, x);
    BOTH(SqrtImpl, SqrtIntrinsicsImpl, x);
    BOTH(AddsImpl, AddsIntrinsicsImpl, x, 2.0f);
    BOTH(LeakyReluImpl, LeakyReluIntrinsicsImpl, x, 2.0f);
    BOTH(MaxsImpl, MaxsIntrinsicsImpl, x, 2.0f);
    BOTH(MinsImpl, MinsIntrinsicsImpl, x, 2.0f);
    BOTH(MulsImpl, MulsIntrinsicsImpl, x, 2.0f);
    BOTH(AddImpl, AddIntrinsicsImpl, x, y);
    BOTH(AddReluImpl, AddReluIntrinsicsImpl, x, y);
    BOTH(DivImpl, DivIntrinsicsImpl, x, y);
    BOTH(MaxImpl, MaxIntrinsicsImpl, x, y);
    BOTH(MinImpl, MinIntrinsicsImpl, x, y);
    BOTH(MulImpl, MulIntrinsicsImpl, x, y);
    BOTH(SubImpl, SubIntrinsicsImpl, x, y);
    BOTH(SubReluImpl, SubReluIntrinsicsImpl, x, y);
    BOTH(FusedMulAddImpl, FusedMulAddIntrinsicsImpl, x, x);
    BOTH(FusedMulAddReluImpl, FusedMulAddReluIntrinsicsImpl, x, x);
    CastIntrinsicsImpl(At(b.Row()), x, RoundMode::CAST_CEIL, 8, {});
}

extern "C" __global__ __aicore__ void impl_integers(GM_ADDR x_data, GM_ADDR y_data, GM_ADDR z) {
    Bench<int16_t> b(x_data, y_data, z, 11);
    __ubuf__ int16_t* x = At(b.x);
    const int16_t two = 2;
    BOTH(NotImpl, NotIntrinsicsImpl, x);
    BOTH(AndImpl, AndIntrinsicsImpl, x, At(b.y));
    BOTH(OrImpl, OrIntrinsicsImpl, x, At(b.y));
    BOTH(ShiftLeftImpl, ShiftLeftIntrinsicsImpl, x, two);
    BOTH(ShiftRightImpl, ShiftRightIntrinsicsImpl, x, two);
    TransposeImpl(At(b.Row()), x);
}

extern "C" __global__ __aicore__ void impl_reductions(GM_ADDR x_data, GM_ADDR y_data, GM_ADDR z) {
    Bench<float> b(x_data, y_data, z, 7);
    __ubuf__ float* x = At(b.x);
    BrcbImpl(At(b.Row()), x, 1, {});
    BlockReduceMaxImpl(At(b.Row()), x, 8, 64, 1, 1, 8);
    BlockReduceMinImpl(At(b.Row()), x, 8, 64, 1, 1, 8);
    PairReduceSumImpl(At(b.Row()), x, 8, 64, 1, 1, 8);
    BlockReduceMinIntrinsicsImpl(At(b.Row()), x, 1, 1, 1, 8);
    PairReduceSumIntrinsicsImpl(At(b.Row()), x, 1, 1, 1, 8);
    SetMaskCountImpl();
    SetVectorMaskImpl<float, MaskMode::COUNTER>(0, 128);
    BlockReduceSumIntrinsicsImpl(At(b.Row()), x, 1, 1, 1, 8);
    SetMaskNormImpl();
}

extern "C" __global__ __aicore__ void switched(GM_ADDR x_data, GM_ADDR y_data, GM_ADDR z) {
    Bench<float> b(x_data, y_data, z, 1);
    vadd(At(b.Row()), At(b.x), At(b.y), BINARY, true, false);  // @switched
}
