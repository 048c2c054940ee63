// Calls that work on the rows or columns of a matrix. Each entry appends its results to one output, in the order of
// rows_reference.py. The padding of the rows is uninitialised.
#include "bench.h"

#define MATRIX_PARAMETERS (GM_ADDR x, GM_ADDR y, GM_ADDR out, uint32_t m, uint32_t n, uint32_t scratch)
#define ON_MATRICES(name) FOR_REALS(name, MATRIX_PARAMETERS, ({x, y, out, m, n, scratch}))

struct Arguments {
    GM_ADDR x;
    GM_ADDR y;
    GM_ADDR out;
    uint32_t m;
    uint32_t n;
    uint32_t scratch;
};

/// Two matrices of one shape, room for a third, and for a block of statistics for each row.
template <typename T>
struct Matrices {
    __aicore__ inline explicit Matrices(const Arguments& given)
        : bench(given.scratch),
          out(given.out),
          m(given.m),
          n(given.n),
          k(Bench::Padded<T>(n)),
          x(bench.In<T>(given.x, n, m)),
          y(bench.In<T>(given.y, n, m)),
          z(bench.Blank<T>(m * k)),
          tmp(bench.scratch) {}

    template <typename U = T>
    __aicore__ inline LocalTensor<U> Blocks() {
        return bench.Blank<U>(m * 32 / sizeof(U));
    }
    __aicore__ inline void OutMatrix(const LocalTensor<T>& matrix) { bench.Out(out, matrix, n, m); }
    __aicore__ inline void OutList(const LocalTensor<T>& list, uint32_t count) { bench.Out(out, list, count); }
    /// The last lane of each block.
    template <typename U>
    __aicore__ inline void OutBlocks(const LocalTensor<U>& blocks) {
        OutConverted(blocks, m, 32 / sizeof(U));
    }
    template <typename U>
    __aicore__ inline void OutConverted(const LocalTensor<U>& values, uint32_t count, uint32_t step = 1) {
        const LocalTensor<T> list = bench.Blank<T>(count);
        PipeBarrier<PIPE_ALL>();
        for (uint32_t i = 0; i < count; ++i) list.SetValue(i, static_cast<float>(values.GetValue((i + 1) * step - 1)));
        OutList(list, count);
    }

    Bench bench;
    GM_ADDR out;
    uint32_t m, n, k;
    LocalTensor<T> x, y, z;
    LocalTensor<uint8_t> tmp;
};

template <typename T>
__aicore__ inline void reductions(const Arguments& given) {
    using Pattern::Reduce::AR, Pattern::Reduce::RA;
    // The chip's partial results need a large buffer. Ours are cut to the size of the tensor.
    Matrices<T> t({given.x, given.y, given.out, given.m, given.n, 32768});
    t.tmp.SetSize(given.scratch);
    const uint32_t shape[] = {t.m, t.n};
    const auto both_ways = [&](auto along_rows, auto down_columns) {
        along_rows(t.z, t.x, t.tmp, shape, true);
        t.OutList(t.z, t.m);
        down_columns(t.z, t.x, t.tmp, shape, true);
        t.OutList(t.z, t.n);
    };
#define BOTH_WAYS(Name) both_ways([](auto... all) { Name<T, AR>(all...); }, [](auto... all) { Name<T, RA>(all...); })
    Sum(t.z, t.x, t.tmp, {t.m, t.k, t.n});
    t.OutList(t.z, t.m);
    Mean<T, float>(t.z, t.x, t.tmp, {t.m, t.k, t.n});
    t.OutList(t.z, t.m);
    BOTH_WAYS(ReduceMax);
    BOTH_WAYS(ReduceMin);
    if constexpr (sizeof(T) == 4) {
        BOTH_WAYS(ReduceSum);
        BOTH_WAYS(ReduceMean);
        BOTH_WAYS(ReduceProd);
    }
}
ON_MATRICES(reductions)

extern "C" __global__ __aicore__ void truth MATRIX_PARAMETERS {
    Matrices<uint8_t> t({x, y, out, m, n, scratch});
    const uint32_t shape[] = {m, n};
    ReduceAny<uint8_t, Pattern::Reduce::AR>(t.z, t.x, t.tmp, shape, true);
    t.OutList(t.z, m);
    ReduceAny<uint8_t, Pattern::Reduce::RA>(t.z, t.x, t.tmp, shape, true);
    t.OutList(t.z, n);
    ReduceAll<uint8_t, Pattern::Reduce::AR>(t.z, t.y, t.tmp, shape, true);
    t.OutList(t.z, m);
    ReduceAll<uint8_t, Pattern::Reduce::RA>(t.z, t.y, t.tmp, shape, true);
    t.OutList(t.z, n);
}

constexpr CumSumConfig kAlongRows{true, false, false};
constexpr CumSumConfig kDownColumns{false, false, true};

template <typename T>
__aicore__ inline void running_sums(const Arguments& given) {
    Matrices<T> t(given);
    CumSum<T, kAlongRows>(t.z, t.y, t.x, t.tmp, {t.m, t.k});
    t.OutMatrix(t.z);
    CumSum<T, kDownColumns>(t.z, t.y, t.x, t.tmp, {t.m, t.k});
    t.OutMatrix(t.z);
    t.OutList(t.y, t.n);
}
ON_MATRICES(running_sums)

constexpr SoftmaxConfig kLists{false, 0, 0, SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC};

template <typename T>
__aicore__ inline void softmaxes(const Arguments& given) {
    Matrices<T> t(given);
    const SoftMaxShapeInfo info{t.m, t.k, t.m, t.n};
    const LocalTensor<float> sum = t.template Blocks<float>(), max = t.template Blocks<float>();
    const LocalTensor<T> factor = t.Blocks(), own_sum = t.Blocks(), own_max = t.Blocks(), latest = t.Blocks();
    SoftMax<T>(t.z, sum, max, t.x, t.tmp, {}, info);
    t.OutMatrix(t.z), t.OutBlocks(sum), t.OutBlocks(max);
    SimpleSoftMax<T>(t.z, sum, max, t.x, t.tmp, {}, info);
    t.OutMatrix(t.z);
    SoftmaxFlash<T>(t.z, sum, max, t.y, factor, sum, max, t.tmp, {}, true, info);  // @flash
    t.OutMatrix(t.z), t.OutBlocks(factor);
    SoftmaxFlashV2<T>(t.z, sum, max, t.x, factor, sum, max, t.tmp, {}, info);
    SoftmaxFlashV2<T, true>(t.z, sum, max, t.y, factor, sum, max, t.tmp, {}, info);
    t.OutMatrix(t.z), t.OutBlocks(sum), t.OutBlocks(max), t.OutBlocks(factor);
    SoftmaxFlashV2<T, false, false, false, false, kLists>(t.z, own_sum, own_max, t.x, factor, own_sum, own_max, t.tmp,
                                                          {}, info);
    SoftmaxFlashV2<T, true, false, false, false, kLists>(t.z, latest, own_sum, own_max, t.y, factor, own_sum, own_max,
                                                         t.tmp, {}, info);
    t.OutList(own_sum, t.m), t.OutList(own_max, t.m), t.OutList(factor, t.m), t.OutList(latest, t.m);
    LogSoftMax(t.z, own_sum, own_max, t.x, t.tmp, {}, info);  // @log
    t.OutMatrix(t.z);
    SoftmaxGrad(t.z, t.y, t.x, t.tmp, {}, false, info);
    t.OutMatrix(t.z);
    SoftmaxGradFront(factor, t.y, t.x, t.tmp, {}, info);
    t.OutBlocks(factor);

    // In place, with the shape in the tensor. Then the first row's maximum singles it out.
    const uint32_t padded[] = {t.m, t.k}, original[] = {t.m, t.n};
    t.x.SetShapeInfo({2, padded, 2, original, DataFormat::ND});
    SoftMax(t.x, t.x, t.tmp, {});
    Duplicate(max, 1000.0F, 8);
    if (AdjustSoftMaxRes<T, float>(t.x, max, GetScalarBitcodeValue(1000.0F), 7, info)) t.OutMatrix(t.x);  // @adjust
}
ON_MATRICES(softmaxes)

/// x holds an m by n matrix in NZ.
extern "C" __global__ __aicore__ void softmax_in_nz MATRIX_PARAMETERS {
    Matrices<half> t({x, y, out, m, n, scratch});
    const LocalTensor<half> sum = t.Blocks(), max = t.Blocks();
    SoftMax<half, false, false, true>(t.z, sum, max, t.x, t.tmp, SoftMaxFlashV2TilingFunc({m, n, m, n}, 2, 2, scratch));
    SimpleSoftMax<half, false, false, true>(t.z, sum, max, t.x, t.tmp,
                                            SoftMaxFlashV2TilingFuncImpl(m, n, 2, 2, scratch));
    t.OutMatrix(t.z), t.OutBlocks(sum);
}

extern "C" __global__ __aicore__ void shifted_softmax MATRIX_PARAMETERS {
    Matrices<half> t({x, y, out, m, n, scratch});
    const LocalTensor<float> mean = t.Blocks<float>(), sum = t.Blocks<float>(), max = t.Blocks<float>();
    const LocalTensor<half> factor = t.Blocks();
    SoftmaxFlashV3<half, float>(t.z, mean, sum, max, t.x, factor, mean, sum, max, t.tmp, {},
                                {m, n, m, n, 1, 8, 0.9375F});
    SoftmaxFlashV3<half, float, true>(t.z, mean, sum, max, t.y, factor, mean, sum, max, t.tmp, {},
                                      {m, n, m, n, 2, 8, 0.9375F});
    t.OutMatrix(t.z), t.OutBlocks(mean), t.OutBlocks(sum), t.OutBlocks(max), t.OutBlocks(factor);
}

constexpr LayerNormConfig kVarianceAlone{true, true, false, false};

/// Gamma and beta are the first two rows of y.
template <typename T>
__aicore__ inline void norms(const Arguments& given) {
    Matrices<T> t(given);
    const T epsilon = 0.125F;
    const LocalTensor<T> gamma = t.y, beta = t.y[t.k], mean = t.Blocks(), variance = t.Blocks();
    const LocalTensor<T> unit = t.bench.template Blank<T>(t.m * t.k);
    const LocalTensor<float> centre = t.template Blocks<float>(), spread = t.template Blocks<float>(),
                             inverse = t.template Blocks<float>();
    RmsNorm(t.z, t.x, gamma, t.tmp, epsilon, {1, t.m, t.k, t.n});
    t.OutMatrix(t.z);
    DeepNormTiling deep{1, t.m, t.k, t.n};
    DeepNorm(t.z, mean, variance, t.x, t.y, beta, gamma, t.tmp, T(2), epsilon, deep);
    t.OutMatrix(t.z), t.OutList(mean, t.m), t.OutList(variance, t.m);
    LayerNormTiling layer{1, t.m, t.k, t.n};
    LayerNorm(t.z, mean, variance, t.x, gamma, beta, t.tmp, epsilon, layer);
    t.OutMatrix(t.z), t.OutList(mean, t.m), t.OutList(variance, t.m);
    LayerNormGradTiling gradient{0, 1, t.m, t.k, t.n};
    LayerNormGrad(t.z, unit, t.y, t.x, variance, mean, gamma, t.tmp, epsilon, gradient);
    t.OutMatrix(t.z), t.OutMatrix(unit);
    LayerNormGradBeta(t.z, t.z[t.k], unit, t.y, t.tmp, {0, 1, t.m, t.k, t.n});
    t.bench.Out(t.out, t.z, t.n, 2);
    LayerNorm(t.z, centre, inverse, t.x, gamma, beta, epsilon, t.tmp, {t.m, t.n, t.k}, {});
    t.OutMatrix(t.z), t.OutConverted(inverse, t.m);
    LayerNorm<T, T, false, kVarianceAlone>(t.z, centre, spread, t.x, gamma, beta, epsilon, t.tmp, {t.m, t.n, t.k}, {});
    t.OutMatrix(t.z);
    Normalize(t.z, inverse, centre, spread, t.x, gamma, beta, t.tmp, epsilon, {t.m, t.n, t.k});
    t.OutMatrix(t.z), t.OutConverted(inverse, t.m);

    // The rows are the channels of two images, in three groups each.
    GroupNormTiling groups{2, t.m / 2, t.n, 3, t.m / 6};
    GroupNorm(t.z, mean, variance, t.x, gamma, beta, t.tmp, epsilon, groups);
    t.OutMatrix(t.z), t.OutList(mean, 6), t.OutList(variance, 6);
    BatchNormTiling batch{t.m, t.k};
    BatchNorm(t.z, unit, unit[t.k], t.x, gamma, beta, t.tmp, epsilon, batch);
    t.OutMatrix(t.z), t.bench.Out(t.out, unit, t.n, 2);
}
ON_MATRICES(norms)

constexpr WelfordUpdateConfig kWhole{true};

/// The moments of all of x; and then, in two ways, with the first sixteen of y as well.
template <typename T>
__aicore__ inline void welford(const Arguments& given) {
    Matrices<T> t(given);
    const auto floats = [&] { return t.bench.template Blank<float>(t.n); };
    const LocalTensor<float> mean = floats(), squares = floats(), next_mean = floats(), next_squares = floats();
    const LocalTensor<float> joint_mean = floats(), variance = floats();
    const LocalTensor<int32_t> counts = t.bench.template Blank<int32_t>(t.n);
    const auto out = [&] { t.OutConverted(joint_mean, 1), t.OutConverted(variance, 1); };
    Duplicate(mean, 0.0F, t.n);
    Duplicate(squares, 0.0F, t.n);
    for (uint32_t row = 0; row < t.m; ++row)
        WelfordUpdate(mean, squares, mean, squares, t.x[row * t.n], t.tmp, {1, t.n, t.n, 1.0F / (row + 1)});
    WelfordFinalizePara even{t.m, t.n, t.m, t.n, 0, 0, 1.0F / t.n, 1.0F / (t.m * t.n)};
    WelfordFinalize(joint_mean, variance, mean, squares, t.tmp, even);
    out();
    WelfordUpdate<T, float, false, kWhole>(next_mean, next_squares, mean, squares, t.y, t.tmp,
                                           {1, t.n, 16, 1.0F / (t.m + 1)});
    WelfordFinalizePara para{t.m + 1, t.n, t.m + 1, 16, t.m, t.n - 16, 1.0F / t.n, 1.0F / (t.m * t.n + 16)};
    WelfordFinalize(joint_mean, variance, next_mean, next_squares, t.tmp, para);
    out();
    Duplicate<int32_t>(counts, t.m, t.n);
    PipeBarrier<PIPE_V>();
    Duplicate<int32_t>(counts, t.m + 1, 16);
    WelfordFinalize(joint_mean, variance, next_mean, next_squares, counts, t.tmp, para);
    out();
}
ON_MATRICES(welford)
