// Normalisations and their gradients. Statistics are taken in float, and a variance in a second pass about the mean.
#pragma once

#include "ascsim/library/formula.h"
#include "ascsim/library/options.h"
#include "ascsim/library/tilings.h"

namespace AscendC {

struct LayerNormConfig {
    bool isNoBeta = false;
    bool isNoGamma = false;
    bool isOnlyOutput = false;
    bool isOutputRstd = true;
};
inline constexpr LayerNormConfig LNCFG_NORM{};

struct NormalizeConfig {
    ReducePattern reducePattern = ReducePattern::AR;
    int32_t aLength = -1;
    bool isNoBeta = false;
    bool isNoGamma = false;
    bool isOnlyOutput = false;
};
inline constexpr NormalizeConfig NLCFG_NORM{};

struct LayerNormPara {
    uint32_t aLength;
    uint32_t rLength;
    uint32_t rLengthWithPadding;
};
struct NormalizePara {
    uint32_t aLength;
    uint32_t rLength;
    uint32_t rLengthWithPadding;
};
struct LayerNormGradShapeInfo {
    DataFormat dataFormat = DataFormat::ND;
};

}  // namespace AscendC

namespace ascsim_api::library {

ASCSIM_FN Vec inverse_deviation(Vec variance, float epsilon) { return 1 / root_of(variance.take() + epsilon); }

template <typename Formula>
ASCSIM_FN Vec mean_of(Tiles& tiles, int64_t columns, const Formula& term) {
    return tiles.reduce(Fold::Sum, columns, term) * (1.0 / columns);
}

struct Rows {
    template <typename Tiling>
    ASCSIM_FN static Rows of(const Tiling& tiling) {
        const uint32_t original = tiling.originalHLength;
        return {int64_t{tiling.bLength} * tiling.sLength, tiling.hLength, original == 0 ? tiling.hLength : original};
    }
    template <typename Para>
    ASCSIM_FN static Rows listed_in(const Para& para) {
        return {para.aLength, para.rLengthWithPadding, para.rLength};
    }

    int64_t count;
    int64_t pitch;
    /// The columns that are not padding.
    int64_t used;
};

/// The normalisation of each row of a matrix. What a call does not have stays absent.
struct RowNorm {
    /// The manual's LayerNorm scales each element before it sums. Its form for [B, S, H] also broadcasts the variance,
    /// gamma and beta, and takes the root of every element.
    enum class Steps : uint8_t { Fewest, ScaledSums, ByElements };

    ASCSIM_FN void run(Tiles& tiles, Rows rows, const View& dst, const View& src, float epsilon,
                       Steps steps = Steps::Fewest) const {
        tiles.require(dst.type, kReals);
        if (!tiles.expect_rows(src.pitched(rows.pitch), {rows.count, rows.used})) return;
        check_room_for_row(tiles, rows.count, norm_scratch(rows.used, width_of(src.type) / 8, centred));
        tiles.by_bands({rows.count, rows.pitch}, [&] {
            Vec centre;
            const auto input = [&] {
                Vec x = tiles.load(src.pitched(rows.pitch));
                if (!addend.absent()) x = Term(addend.pitched(rows.pitch)).added_to(x.take() * weight);
                return centre.tiles == nullptr ? x.take() : x.take() - centre;
            };
            const auto average = [&](const auto& term) {
                if (steps == Steps::Fewest) return mean_of(tiles, rows.used, term);
                return tiles.reduce(Fold::Sum, rows.used, [&] { return term() * (1.0 / rows.used); });
            };
            if (centred) centre = given ? tiles.load_each(mean) : average(input);
            Vec spread = given ? tiles.load_each(variance) : average([&] { return square_of(input()); });
            if (!given) tiles.store_each(mean, centre);
            if (!given) tiles.store_each(variance, spread);
            if (steps != Steps::ByElements) spread = inverse_deviation(spread.take(), epsilon);
            tiles.store_each(inverse, spread);
            const auto operand = [&](Vec value) {
                return steps == Steps::ByElements ? tiles.for_each_element(value.take()) : value.take();
            };
            tiles.across(rows.pitch, [&] {
                Vec y = operand(spread);
                if (steps == Steps::ByElements) y = inverse_deviation(y.take(), epsilon);
                y = input() * y.take();
                if (!gamma.absent()) y = y.take() * operand(tiles.load(gamma));
                if (!beta.absent()) y = y.take() + operand(tiles.load(beta));
                tiles.store(dst.pitched(rows.pitch), y.take());
            });
        });
    }

    View gamma = {};
    View beta = {};
    View mean = {};
    View variance = {};
    /// One over the standard deviation.
    View inverse = {};
    bool centred = true;
    /// Whether the mean and the variance are inputs.
    bool given = false;
    /// If there is one, the input is the source times the weight, plus this.
    View addend = {};
    float weight = 1;
};

/// What the options isReuseSource and isBasicBlock mean for a call on these rows. Only floats are reused.
ASCSIM_FN void take_options(Work& work, const View& dst, const View& src, Rows rows, bool reuses,
                            bool is_basic_block = false) {
    if (is_basic_block) check_basic_block(work, {rows.count, rows.pitch});
    if (reuses && src.type == DType::Float) work.use_up(src, dst, rows.count * rows.used);
}

ASCSIM_FN View unless(bool left_out, const View& view) { return left_out ? View() : view; }

/// Normalises one group, whose channels each start on a block.
ASCSIM_FN void normalise_group(Tiles& tiles, const View& dst, const View& src, const RowNorm& norm, int64_t group,
                               const GroupNormTiling& tiling, float epsilon) {
    const int64_t pitch = round_up(tiling.hw, per_block(src.type));
    const int64_t start = group * tiling.d * pitch;
    // Without padding, the channels are summed as one.
    const int64_t runs = pitch == tiling.hw ? 1 : tiling.d;
    const int64_t length = int64_t{tiling.d} * tiling.hw / runs;
    const auto average = [&](const auto& term) {
        Vec sum = tiles.constant(0, Per::Row);
        for (int64_t run = 0; run < runs; ++run)
            sum = sum.take() +
                  tiles.reduce(Fold::Sum, length, [&] { return term(tiles.load(src.at(0, start + run * pitch))); });
        return sum.take() * (1.0 / (runs * length));
    };
    tiles.by_bands({1, tiling.d * pitch}, [&] {
        const Vec mean = average([](Vec x) { return x.take(); });
        Vec spread = average([&](Vec x) { return square_of(x.take() - mean); });
        tiles.store_each(norm.mean.at(0, group), mean);
        tiles.store_each(norm.variance.at(0, group), spread);
        spread = inverse_deviation(spread.take(), epsilon);
        for (int64_t member = 0; member < tiling.d; ++member) {
            const int64_t channel = group % tiling.g * tiling.d + member;
            const Vec scale = tiles.load_each(norm.gamma, channel) * spread;
            const Vec shift = tiles.load_each(norm.beta, channel);
            const int64_t first = start + member * pitch;
            tiles.across(pitch,
                         [&] { tiles.store(dst.at(0, first), (tiles.load(src.at(0, first)) - mean) * scale + shift); });
        }
    });
}

/// For each column of the strip, the sum of what `term` gives for each row.
template <typename Formula>
ASCSIM_FN Vec sum_over(Tiles& tiles, int64_t rows, const Formula& term) {
    Vec sum = tiles.constant(0);
    for (int64_t row = 0; row < rows; ++row) sum = sum.take() + term(row);
    return sum.take();
}

/// Each column is normalised, and gamma and beta have a value for each row.
ASCSIM_FN void normalise_columns(Tiles& tiles, const View& dst, const View& src, const RowNorm& norm, int64_t rows,
                                 float epsilon) {
    tiles.require(dst.type, kReals);
    if (!tiles.expect_rows(src, {rows, src.pitch})) return;
    tiles.by_elements(src.pitch, [&] {
        const auto input = [&](int64_t row) { return tiles.load(src.at(row, 0)); };
        const Vec mean = sum_over(tiles, rows, input) * (1.0 / rows);
        Vec spread = sum_over(tiles, rows, [&](int64_t row) { return square_of(input(row) - mean); }) * (1.0 / rows);
        tiles.store(norm.mean, mean);
        tiles.store(norm.variance, spread);
        spread = inverse_deviation(spread.take(), epsilon);
        for (int64_t row = 0; row < rows; ++row) {
            Vec y = (input(row) - mean) * spread;
            y = y.take() * tiles.load_each(norm.gamma, row);
            tiles.store(dst.at(row, 0), y.take() + tiles.load_each(norm.beta, row));
        }
    });
}

ASCSIM_FN void input_gradient(Tiles& tiles, Rows rows, const View& dst, const View& normalised, const View& dy,
                              const View& src, const RowNorm& norm, float epsilon) {
    tiles.require(dst.type, kReals);
    if (!tiles.expect_rows(src.pitched(rows.pitch), {rows.count, rows.used})) return;
    tiles.by_bands({rows.count, rows.pitch}, [&] {
        const Vec mean = tiles.load_each(norm.mean);
        const Vec inverse = inverse_deviation(tiles.load_each(norm.variance), epsilon);
        const auto unit = [&] { return (tiles.load(src.pitched(rows.pitch)) - mean) * inverse; };
        const auto scaled = [&] { return Term(norm.gamma).times(tiles.load(dy.pitched(rows.pitch))); };
        const Vec slope = mean_of(tiles, rows.used, [&] {
            Vec x = unit();
            return x.take() * scaled();
        });
        Vec offset = mean_of(tiles, rows.used, scaled);
        offset = offset.take() - mean_of(tiles, rows.used, unit) * slope;
        tiles.across(rows.pitch, [&] {
            Vec x = unit();
            Vec gradient = scaled() - offset;
            tiles.store(dst.pitched(rows.pitch), (gradient.take() - x * slope) * inverse);
            tiles.store(normalised.pitched(rows.pitch), x.take());
        });
    });
}

ASCSIM_FN void parameter_gradients(Tiles& tiles, Rows rows, const View& of_gamma, const View& of_beta,
                                   const View& normalised, const View& dy) {
    tiles.require(dy.type, kReals);
    if (!tiles.expect_rows(dy.pitched(rows.pitch), {rows.count, rows.used})) return;
    tiles.by_elements(rows.pitch, [&] {
        const auto gradient = [&](int64_t row) { return tiles.load(dy.at(0, row * rows.pitch)); };
        Vec weighted = sum_over(tiles, rows.count, [&](int64_t row) {
            return Term(normalised.at(0, row * rows.pitch)).times(gradient(row));
        });
        tiles.store(of_beta, sum_over(tiles, rows.count, gradient));
        tiles.store(of_gamma, weighted.take());
    });
}

}  // namespace ascsim_api::library

#define ASCSIM_REFUSE_NORM_OPTIONS                                                           \
    ASCSIM_REFUSE_TYPES_IF(kLibraryRefuses<T, half, float> || kLibraryRefuses<U, T, float>); \
    ASCSIM_REFUSE_IF("{api} has no isOnlyOutput on this chip", "set it to false",            \
                     kBuildsVectorCalls&& config.isOnlyOutput)
#define ASCSIM_WITH_STATISTICS                                                                                         \
    (const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance, const LocalTensor<T>& src, \
     const LocalTensor<T>& gamma, const LocalTensor<T>& beta)

namespace AscendC {

ASCSIM_LIBRARY_CALL(RmsNorm, (typename T, bool isBasicBlock = false),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& gamma),
                    (T epsilon, const RmsNormTiling& tiling),
                    take_options(tiles, dst, src, Rows::of(tiling), false, isBasicBlock);
                    tiles.expect(rules::kRmsNormOnGamma,
                                 sizeof(T) != 4 || Rows::of(tiling).count <= 1 || !View(dst).starts_with(gamma));
                    RowNorm{gamma, {}, {}, {}, {}, false}.run(tiles, Rows::of(tiling), dst, src, epsilon))

ASCSIM_LIBRARY_CALL(LayerNorm, (typename T, bool isReuseSource = false), ASCSIM_WITH_STATISTICS,
                    (T epsilon, LayerNormTiling& tiling),
                    take_options(tiles, dst, src, Rows::of(tiling), isReuseSource);
                    RowNorm{gamma, beta, mean, variance}.run(tiles, Rows::of(tiling), dst, src, epsilon,
                                                             RowNorm::Steps::ByElements))

ASCSIM_LIBRARY_CALL(LayerNorm,
                    (typename U, typename T, bool isReuseSource = false, const LayerNormConfig& config = LNCFG_NORM),
                    (const LocalTensor<T>& dst, const LocalTensor<float>& mean, const LocalTensor<float>& rstd,
                     const LocalTensor<T>& src, const LocalTensor<U>& gamma, const LocalTensor<U>& beta, float epsilon),
                    (const LayerNormPara& para, const LayerNormSeparateTiling&), ASCSIM_REFUSE_NORM_OPTIONS;
                    RowNorm{unless(config.isNoGamma, gamma), unless(config.isNoBeta, beta), mean,
                            unless(config.isOutputRstd, rstd), unless(!config.isOutputRstd, rstd)}
                        .run(tiles, Rows::listed_in(para), dst, src, epsilon, RowNorm::Steps::ScaledSums))

ASCSIM_LIBRARY_CALL(Normalize,
                    (typename U, typename T, bool isReuseSource = false, const NormalizeConfig& config = NLCFG_NORM),
                    (const LocalTensor<T>& dst, const LocalTensor<float>& rstd, const LocalTensor<float>& mean,
                     const LocalTensor<float>& variance, const LocalTensor<T>& src, const LocalTensor<U>& gamma,
                     const LocalTensor<U>& beta),
                    (float epsilon, const NormalizePara& para), ASCSIM_REFUSE_NORM_OPTIONS;
                    RowNorm{unless(config.isNoGamma, gamma), unless(config.isNoBeta, beta), mean, variance, rstd, true,
                            true}
                        .run(tiles, Rows::listed_in(para), dst, src, epsilon))

// The manual calls its third output rstd, but the manual's own figures are the variance.
ASCSIM_LIBRARY_CALL(DeepNorm, (typename T, bool isReuseSrc = false, bool isBasicBlock = false),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
                     const LocalTensor<T>& src, const LocalTensor<T>& gx, const LocalTensor<T>& beta,
                     const LocalTensor<T>& gamma),
                    (T alpha, T epsilon, DeepNormTiling& tiling),
                    take_options(tiles, dst, src, Rows::of(tiling), isReuseSrc, isBasicBlock);
                    RowNorm{gamma, beta, mean, variance, {}, true, false, gx, alpha}.run(tiles, Rows::of(tiling), dst,
                                                                                         src, epsilon))

ASCSIM_LIBRARY_CALL(GroupNorm, (typename T, bool isReuseSource = false), ASCSIM_WITH_STATISTICS,
                    (T epsilon, GroupNormTiling& tiling), tiles.require(ascsim_api::kDType<T>, kReals);
                    take_options(tiles, dst, src, {tiling.n, tiling.hw, tiling.hw}, isReuseSource);
                    for (int64_t group = 0; group < int64_t{tiling.n} * tiling.g; ++group)
                        normalise_group(tiles, dst, src, {gamma, beta, mean, variance}, group, tiling, epsilon))

ASCSIM_LIBRARY_CALL(BatchNorm, (typename T, bool isReuseSource = false, bool isBasicBlock = false),
                    ASCSIM_WITH_STATISTICS, (T epsilon, BatchNormTiling& tiling),
                    if (isBasicBlock) check_basic_block(tiles, {tiling.originalBLength, tiling.meanVarSize});
                    normalise_columns(tiles, {dst, tiling.meanVarSize}, {src, tiling.meanVarSize},
                                      {gamma, beta, mean, variance}, tiling.originalBLength, epsilon))

ASCSIM_LIBRARY_CALL_WITH(
    LocalTensor<uint8_t>, LayerNormGrad, (typename T, bool isReuseSource = false),
    (const LocalTensor<T>& pdX, const LocalTensor<T>& resForGamma, const LocalTensor<T>& dy, const LocalTensor<T>& src,
     const LocalTensor<T>& variance, const LocalTensor<T>& mean, const LocalTensor<T>& gamma),
    (T epsilon, LayerNormGradTiling& tiling, const LayerNormGradShapeInfo& = {}),
    take_options(tiles, View(src).starts_with(pdX) ? pdX : resForGamma, src, Rows::of(tiling), isReuseSource);
    input_gradient(tiles, Rows::of(tiling), pdX, resForGamma, dy, src, {gamma, {}, mean, variance}, epsilon))

ASCSIM_LIBRARY_CALL(LayerNormGradBeta, (typename T, bool isReuseSource = false),
                    (const LocalTensor<T>& pdGamma, const LocalTensor<T>& pdBeta, const LocalTensor<T>& resForGamma,
                     const LocalTensor<T>& dy),
                    (const LayerNormGradBetaTiling& tiling),
                    take_options(tiles, View(resForGamma).starts_with(pdBeta) ? pdBeta : pdGamma, resForGamma,
                                 Rows::of(tiling), isReuseSource);
                    parameter_gradients(tiles, Rows::of(tiling), pdGamma, pdBeta, resForGamma, dy))

}  // namespace AscendC

#undef ASCSIM_REFUSE_NORM_OPTIONS
#undef ASCSIM_WITH_STATISTICS
