// Applies every function of the math library, each to a row of an output. The order is that of math_reference.py.
#include "bench.h"

#define EACH(out, call) \
    call;               \
    bench.Out(out, y, n)

/// The functions of `coarse` subtract near their roots, or have an exponential that magnifies its argument's error.
template <typename T>
__aicore__ inline void unary(GM_ADDR input, GM_ADDR exact, GM_ADDR fine, GM_ADDR coarse, uint32_t n) {
    Bench bench(kLeastScratch);
    LocalTensor<uint8_t> tmp = bench.scratch;
    const LocalTensor<T> x = bench.In<T>(input, n);
    LocalTensor<T> y = bench.Blank<T>(n);
    EACH(exact, Floor(y, x, tmp, n));
    EACH(exact, Ceil(y, x, tmp, n));
    EACH(exact, Round(y, x, tmp, n));
    EACH(exact, Trunc(y, x, tmp, n));
    EACH(exact, Frac(y, x, tmp, n));
    EACH(exact, Sign(y, x, tmp, n));
    EACH(exact, ClampMax(y, x, tmp, T(0.5), n));
    EACH(exact, ClampMin(y, x, tmp, T(0.5), n));

    EACH(fine, Log(y, x, n));
    EACH(fine, Log2(y, x, tmp, n));
    EACH(fine, Log10(y, x, n));
    EACH(fine, (Exp<T, 0>(y, x, tmp, n)));
    EACH(fine, (Exp<T, 12>(y, x, tmp, n)));
    EACH(fine, Asin(y, x, tmp, n));
    EACH(fine, Acos(y, x, tmp, n));
    EACH(fine, Atan(y, x, tmp, n));
    EACH(fine, Sinh(y, x, tmp, n));
    EACH(fine, Cosh(y, x, tmp, n));
    EACH(fine, Asinh(y, x, tmp, n));
    EACH(fine, Acosh(y, x, tmp, n));
    EACH(fine, Atanh(y, x, tmp, n));
    EACH(fine, Erf(y, x, tmp, n));
    EACH(fine, Erfc(y, x, tmp, n));
    EACH(fine, Sigmoid(y, x, tmp, n));

    EACH(coarse, Tanh(y, x, tmp, n));
    EACH(coarse, Lgamma(y, x, tmp, n));
    EACH(coarse, Digamma(y, x, tmp, n));
    EACH(coarse, Silu(y, x, n));
    EACH(coarse, Swish(y, x, n, T(1.5)));
    EACH(coarse, Gelu(y, x, tmp, n));
    EACH(coarse, FasterGelu(y, x, tmp, n));
    EACH(coarse, FasterGeluV2(y, x, tmp, n));
}
FOR_REALS(unary, (GM_ADDR x, GM_ADDR exact, GM_ADDR fine, GM_ADDR coarse, uint32_t n), (x, exact, fine, coarse, n))

/// Through the forms that find their own scratch space and count, and in place.
template <typename T>
__aicore__ inline void angles(GM_ADDR input, GM_ADDR out, uint32_t n) {
    Bench bench(kLeastScratch, false);
    LocalTensor<T> x = bench.In<T>(input, n);
    LocalTensor<T> y = bench.Blank<T>(n);
    x.SetSize(n);
    EACH(out, Sin(y, x));
    EACH(out, Cos(y, x, n));
    Tan(x, x, bench.scratch);
    bench.Out(out, x, n);
}
FOR_REALS(angles, (GM_ADDR x, GM_ADDR sin_cos_tan, uint32_t n), (x, sin_cos_tan, n))

template <typename T>
__aicore__ inline void binary(GM_ADDR first, GM_ADDR second, GM_ADDR powers, GM_ADDR remainders, GM_ADDR gated,
                              uint32_t n) {
    Bench bench(kLeastScratch);
    const LocalTensor<uint8_t> tmp = bench.scratch;
    const LocalTensor<T> a = bench.In<T>(first, n);
    const LocalTensor<T> b = bench.In<T>(second, n);
    LocalTensor<T> y = bench.Blank<T>(n);
    EACH(powers, Power(y, a, b, tmp, n));
    EACH(powers, Power(y, a, T(3), tmp, n));
    EACH(powers, Power(y, T(1.5), b, tmp, n));
    EACH(remainders, Fmod(y, a, b, tmp, n));
    EACH(gated, GeGLU(y, a, b, tmp, n));
    EACH(gated, SwiGLU(y, a, b, 1.5F, tmp, n));
    EACH(gated, ReGlu(y, a, b, tmp, n));
    Adds(y, b, T(0), n);
    EACH(gated, Axpy(y, a, T(2.5), tmp, n));
}
FOR_REALS(binary, (GM_ADDR a, GM_ADDR b, GM_ADDR powers, GM_ADDR remainders, GM_ADDR gated, uint32_t n),
          (a, b, powers, remainders, gated, n))

extern "C" __global__ __aicore__ void integer_power(GM_ADDR a, GM_ADDR b, GM_ADDR whole_powers, uint32_t n) {
    Bench bench(kLeastScratch);
    const LocalTensor<int32_t> base = bench.In<int32_t>(a, n);
    const LocalTensor<int32_t> exponent = bench.In<int32_t>(b, n);
    const LocalTensor<int32_t> y = bench.Blank<int32_t>(n);
    EACH(whole_powers, Power(y, base, exponent, bench.scratch, n));
    EACH(whole_powers, Power(y, base, 5, bench.scratch, n));
    EACH(whole_powers, Power(y, 3, exponent, bench.scratch, n));
}

extern "C" __global__ __aicore__ void exclusive_or(GM_ADDR a, GM_ADDR b, GM_ADDR bits, GM_ADDR total, uint32_t n) {
    Bench bench(kLeastScratch);
    const LocalTensor<int16_t> first = bench.In<int16_t>(a, n);
    const LocalTensor<int16_t> second = bench.In<int16_t>(b, n);
    LocalTensor<int16_t> y = bench.Blank<int16_t>(n);
    EACH(bits, Xor(y, first, second, bench.scratch, n));
    ReduceXorSum(y, first, second, bench.scratch, n);
    bench.Out(total, y, 1);
}

/// Every element is added to once, which takes normal mode and a full mask.
extern "C" __global__ __aicore__ void mask_afterwards(GM_ADDR x, GM_ADDR z) {
    Bench bench(kLeastScratch);
    const LocalTensor<float> values = bench.In<float>(x, 128);
    const LocalTensor<float> sums = bench.Blank<float>(16);
    SetMaskCount();
    SetVectorMask<float, MaskMode::COUNTER>(3);
    Sum(sums, values, bench.scratch, {16, 8, 5});
    Adds<float, false>(values, values, 1, MASK_PLACEHOLDER, 2, {});
    bench.Out(z, values, 128);
}

/// All of UB is given out, and the calls have no scratch space.
extern "C" __global__ __aicore__ void crowded(GM_ADDR x, GM_ADDR sigmoids, GM_ADDR tangents) {
    Bench bench(32);
    const LocalTensor<float> values = bench.In<float>(x, 200);
    const LocalTensor<float> y = bench.Blank<float>(200);
    Sigmoid(y, values, 200);
    bench.Out(sigmoids, y, 200);
    Tanh(values, values, 200);
    bench.Out(tangents, values, 200);
}

/// The scratch space runs on over the source, as when both are cut from one buffer.
extern "C" __global__ __aicore__ void shared_buffer(GM_ADDR x, GM_ADDR z) {
    Bench bench(32);
    LocalTensor<uint8_t> tmp = bench.Blank<uint8_t>(kLeastScratch);
    const LocalTensor<float> values = bench.In<float>(x, 2000);
    tmp = {TPosition::VECCALC, 32, 65536};
    Cos(values, values, tmp, 2000);
    bench.Out(z, values, 2000);
}

/// All of UB is taken, and the scratch space holds less than a repeat for each value.
extern "C" __global__ __aicore__ void short_scratch(GM_ADDR x, GM_ADDR h, GM_ADDR sines, GM_ADDR cosines,
                                                    GM_ADDR angles) {
    Bench bench(704);
    const LocalTensor<float> values = bench.In<float>(x, 200), results = bench.Blank<float>(200);
    const LocalTensor<half> halves = bench.In<half>(h, 200);
    const LocalTensor<float> more = bench.Blank<float>(200);
    Sin(results, values, bench.scratch, 200);
    Cos(halves, halves, bench.scratch, 200);
    Atan(more, values, bench.scratch, 200);
    bench.Out(sines, results, 200);
    bench.Out(cosines, halves, 200);
    bench.Out(angles, more, 200);
}

/// InitBuffer leaves 512 bytes of the size that a tiling function is told.
extern "C" __global__ __aicore__ void short_stack(GM_ADDR x, GM_ADDR z) {
    Bench bench(32, false);
    TBuf<TPosition::VECCALC> rest;
    GetTPipePtr()->InitBuffer(rest, 196352 - 512 - 128 * 1024 - 32);
    const LocalTensor<float> values = bench.In<float>(x, 200), results = bench.Blank<float>(200);
    Sin(results, values, 200);
    bench.Out(z, results, 200);
}

extern "C" __global__ __aicore__ void power_in_short_stack(GM_ADDR x, GM_ADDR z) {
    Bench bench(32, false);
    TBuf<TPosition::VECCALC> rest;
    GetTPipePtr()->InitBuffer(rest, 196352 - 1024 - 128 * 1024 - 32);
    const LocalTensor<float> values = bench.In<float>(x, 200), results = bench.Blank<float>(200);
    Power(results, values, 3.0f, 200);
    bench.Out(z, results, 200);
}

extern "C" __global__ __aicore__ void misuse(int32_t which) {
    Bench bench(32);
    const LocalTensor<float> x = bench.Blank<float>(64);
    const LocalTensor<int32_t> whole = bench.Blank<int32_t>(64);
    if (which == 0) Sin(whole, whole, 64);  // @type
    if (which == 1) Silu(x, x, 64);         // @in_place
    if (which == 2) Erf(x, x, 64);          // @no_room
}
