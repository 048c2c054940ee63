// The options and the formulas of the SoftMax family. A row's statistics each fill a block of their own.
#pragma once

#include "ascsim/library/formula.h"
#include "ascsim/library/tilings.h"

namespace AscendC {

struct SoftMaxShapeInfo {
    uint32_t srcM = 0;
    uint32_t srcK = 0;
    uint32_t oriSrcM = 0;
    uint32_t oriSrcK = 0;
};

struct SoftMaxParams {
    uint32_t srcM = 0;
    uint32_t srcK = 0;
    uint32_t oriSrcM = 0;
    uint32_t oriSrcK = 0;
    uint32_t loopCnt = 1;
    uint32_t splitMeanCnt = 8;
    float alpha = 0.9375F;
};

enum class SoftmaxMode { SOFTMAX_NORMAL, SOFTMAX_OUTPUT_WITHOUT_BRC };
struct SoftmaxConfig {
    bool isCheckTiling = true;
    uint32_t oriSrcM = 0;
    uint32_t oriSrcK = 0;
    SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL;
};
inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG{};

constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo& shapeInfo, uint32_t /*dataTypeSize1*/,
                                                 uint32_t dataTypeSize2, uint32_t localWorkSpaceSize,
                                                 bool /*isUpdate*/ = false, bool /*isBasicBlock*/ = false,
                                                 bool /*isDataFormatNZ*/ = false, bool /*isFlashOutputBrc*/ = false) {
    return ascsim_api::library::softmax_tiling<SoftMaxTiling>(shapeInfo.srcM, shapeInfo.srcK, dataTypeSize2,
                                                              localWorkSpaceSize);
}

/// Its scratch space is counted in floats.
constexpr SoftMaxTiling SoftMaxFlashV2TilingFuncImpl(uint32_t srcM, uint32_t srcK, uint32_t dataTypeSize1,
                                                     uint32_t dataTypeSize2, uint32_t localWorkSpaceSize,
                                                     bool /*isUpdate*/ = false, bool /*isBasicBlock*/ = false,
                                                     bool /*isDataFormatNZ*/ = false,
                                                     bool /*isFlashOutputBrc*/ = false) {
    return SoftMaxFlashV2TilingFunc({srcM, srcK, srcM, srcK}, dataTypeSize1, dataTypeSize2, localWorkSpaceSize * 4);
}

}  // namespace AscendC

namespace ascsim_api::library {

/// The rows of one call. The first of these that has a shape gives it: the call's argument, its configuration, the
/// source's ShapeInfo, and the tiling data.
class SoftmaxRows {
public:
    template <typename T, typename Tiling>
    ASCSIM_FN SoftmaxRows(Tiles& work, const AscendC::LocalTensor<T>& src, AscendC::SoftMaxShapeInfo info,
                          const Tiling& tiling, bool is_nz, const AscendC::SoftmaxConfig& config = {},
                          bool is_basic_block = false)
        : tiles(work), nz_(is_nz) {
        tiles.require(kDType<T>, kReals);
        const AscendC::ShapeInfo own = src.GetShapeInfo();
        const int64_t unit = nz_ ? View::kPanel : per_block(kDType<T>);
        if (info.srcM != 0 && info.srcK != 0) {
            shape = {info.srcM, info.srcK};
            used = info.oriSrcK == 0 ? info.srcK : info.oriSrcK;
        } else if (config.oriSrcM != 0 && config.oriSrcK != 0) {
            shape = {round_up(config.oriSrcM, nz_ ? unit : 1), round_up(used = config.oriSrcK, unit)};
        } else if (own.shapeDim != 0) {
            used =
                own.originalShapeDim != 0 ? own.originalShape[own.originalShapeDim - 1] : own.shape[own.shapeDim - 1];
            const int64_t columns = nz_ ? round_up(used, unit) : own.shape[own.shapeDim - 1];
            shape = {columns == 0 ? 0 : AscendC::GetShapeSize(own) / columns, columns};
        } else {
            shape = {tiling.srcM, used = tiling.srcK};
        }
        // A last tile may have no rows.
        if (info.srcM == 0 && info.srcK != 0) shape = {0, used = info.srcK};
        if (!tiles.expect(rules::kSoftmaxHasShape, shape.columns != 0) ||
            !tiles.expect_rows(View(src, shape.columns), {shape.rows, used}))
            shape = {0, used = unit};
        check_room_for_row(tiles, shape.rows, softmax_scratch(used, sizeof(T), !tiles.is_one_of("SimpleSoftMax")));
        // With a constant shape, the chip decides for itself.
        if (is_basic_block && !nz_ && (config.oriSrcM == 0 || config.oriSrcK == 0)) check_basic_block(tiles, shape);
    }

    ASCSIM_FN View matrix(View view) const {
        if (nz_) view.panel_pitch = shape.rows * View::kPanel;
        return view.pitched(nz_ ? View::kPanel : shape.columns);
    }

    template <typename Band>
    ASCSIM_FN void by_bands(const Band& band) const {
        tiles.by_bands(shape, band, nz_ ? View::kPanel : shape.columns);
    }

    Tiles& tiles;
    Extent shape = {};
    /// The columns that are not padding.
    int64_t used = 0;

private:
    bool nz_;
};

/// The statistics of the rows, and those of the columns before them if the call continues a row. Any may be absent.
struct Statistics {
    View sum = {};
    View max = {};
    View rescaling = {};
    View earlier_sum = {};
    View earlier_max = {};
    /// The largest of this call's columns alone.
    View own_max = {};
};

enum class Finish : uint8_t { Powers, Quotients, Logarithms };

ASCSIM_FN void softmax(const SoftmaxRows& rows, const View& result, const View& source, Finish finish,
                       const Statistics& statistics, bool continues = false, bool in_blocks = true) {
    Tiles& tiles = rows.tiles;
    const View dst = rows.matrix(result);
    const View src = rows.matrix(source);
    const auto laid_out = [&](const View& values) { return in_blocks ? values.as_blocks() : values; };
    // The powers wait in the destination, unless its padding must be written too, or a half would lose their
    // logarithms.
    const bool keeps_powers =
        rows.used == rows.shape.columns && (finish != Finish::Logarithms || dst.type == DType::Float);
    rows.by_bands([&] {
        Vec max = tiles.reduce(Fold::Max, rows.used, [&] { return tiles.load(src); });
        Vec rescaling;
        if (continues) {
            tiles.store_each(laid_out(statistics.own_max), max);
            Vec earlier = tiles.load_each(laid_out(statistics.earlier_max));
            max = at_least(max.take(), earlier);
            rescaling = exp_of(earlier.take() - max);
        }
        Vec sum = tiles.reduce(Fold::Sum, rows.used, [&] {
            Vec power = exp_of(tiles.load(src) - max);
            return keeps_powers ? tiles.store(dst, power.take()) : power.take();
        });
        if (continues) {
            Vec carried = tiles.load_each(laid_out(statistics.earlier_sum)) * rescaling;
            sum = sum.take() + carried;
            tiles.store_each(laid_out(statistics.rescaling),
                             finish == Finish::Powers ? rescaling.take() : carried.take() / sum);
        }
        tiles.store_each(laid_out(statistics.max), max);
        tiles.store_each(laid_out(statistics.sum), sum);
        if (finish == Finish::Powers && keeps_powers) return;
        tiles.across(rows.shape.columns, [&] {
            Vec value = keeps_powers ? tiles.load(dst) : exp_of(tiles.load(src) - max);
            if (finish != Finish::Powers) value = value.take() / sum;
            tiles.store(dst, finish == Finish::Logarithms ? ln_of(value.take()) * kLog10E : value.take());
        });
    });
}

ASCSIM_FN void softmax_from_statistics(const SoftmaxRows& rows, const View& dst, const View& sums, const View& maxima,
                                       const View& src) {
    Tiles& tiles = rows.tiles;
    rows.by_bands([&] {
        const Vec max = tiles.load_each(maxima.as_blocks());
        const Vec sum = tiles.load_each(sums.as_blocks());
        tiles.across(rows.shape.columns,
                     [&] { tiles.store(rows.matrix(dst), exp_of(tiles.load(rows.matrix(src)) - max) / sum); });
    });
}

/// With `front`, only the sum of each row's products is stored.
ASCSIM_FN void softmax_gradient(const SoftmaxRows& rows, const View& dst, const View& gradient, const View& src,
                                bool front) {
    Tiles& tiles = rows.tiles;
    const auto times_source = [&](Vec x) { return x.take() * tiles.load(rows.matrix(src)); };
    rows.by_bands([&] {
        const Vec sum =
            tiles.reduce(Fold::Sum, rows.used, [&] { return times_source(tiles.load(rows.matrix(gradient))); });
        if (front) return tiles.store_each(dst.as_blocks(), sum);
        tiles.across(rows.shape.columns, [&] {
            Vec sums = tiles.for_each_element(sum);
            tiles.store(rows.matrix(dst), times_source(tiles.load(rows.matrix(gradient)) - sums.take()));
        });
    });
}

/// The sums that SoftmaxFlashV3 takes for those of a row's eight parts, in the lanes of one block. As documented, each
/// has one of the first eight repeats, and one block of every later repeat.
ASCSIM_FN Vec sums_of_parts(Tiles& tiles, const View& row, int64_t columns) {
    constexpr int64_t kHead = kBlockLanes * kLanes;
    Vec sums = tiles.constant(0, Per::Row);
    tiles.across(kHead, [&] {
        const Vec strip = tiles.load(row);
        tiles.flush();
        tiles.reduce_rows(ReduceType::SUM, sums.view.pitched(0).at(0, tiles.column() / kLanes),
                          strip.view.pitched(kLanes), tiles.piece().columns / kLanes, kLanes);
    });
    if (columns == kHead) return sums.take();
    const Vec lanes = tiles.reduce_to_repeat(Fold::Sum, columns - kHead, [&] { return tiles.load(row.at(0, kHead)); });
    Vec later = tiles.constant(0, Per::Row);
    tiles.flush();
    tiles.issue(with<Opcode::ReduceDataBlock>(reducing(ReduceType::SUM, 1)), by_count(kLanes),
                {later.view.operand(), lanes.view.operand()});
    return sums.take() + later.take();
}

/// One row of SoftmaxFlashV3, which shifts each part by how far its mean lies from the row's.
ASCSIM_FN void shifted_softmax_row(Tiles& tiles, const View& dst, const View& src, const View& means,
                                   const View& earlier_means, const Statistics& statistics,
                                   const AscendC::SoftMaxParams& params, bool continues) {
    const int64_t columns = params.srcK;
    const double weight = params.alpha / (1 - params.alpha);
    tiles.by_bands({1, columns}, [&] {
        Vec mean = tiles.reduce(Fold::Sum, columns, [&] { return tiles.load(src); }) * (1.0 / columns);
        const Vec shifts = (mean - sums_of_parts(tiles, src, columns) * (8.0 / columns)) * weight;
        const auto shifted = [&] {
            Vec shift = tiles.gather(shifts.view, 8, quotient_of(tiles.count_from(tiles.column()), columns / 8));
            return tiles.load(src) - shift.take();
        };
        Vec max = tiles.reduce(Fold::Max, columns, shifted);
        Vec subtrahend = max;
        Vec rescaling;
        if (continues) {
            const Vec earlier_mean = tiles.load_each(earlier_means);
            Vec joint = (earlier_mean * (params.loopCnt - 1.0) + mean) * (1.0 / params.loopCnt);
            Vec earlier_max = (earlier_mean - joint) * weight + tiles.load_each(statistics.earlier_max);
            subtrahend = (mean.take() - joint) * weight;
            mean = joint.take();
            max = at_least(max.take() + subtrahend, earlier_max);
            rescaling = exp_of(earlier_max.take() - max);
            subtrahend = max - subtrahend.take();
            tiles.store_each(statistics.rescaling, rescaling);
        }
        tiles.store_each(statistics.max, max.take());
        tiles.store_each(means, mean.take());
        Vec sum = tiles.reduce(Fold::Sum, columns, [&] { return tiles.store(dst, exp_of(shifted() - subtrahend)); });
        if (continues) sum = rescaling.take() * tiles.load_each(statistics.earlier_sum) + sum.take();
        tiles.store_each(statistics.sum, sum.take());
    });
}

ASCSIM_FN void shifted_softmax(Tiles& tiles, const View& dst, const View& src, const View& means,
                               const View& earlier_means, const Statistics& all, const AscendC::SoftMaxParams& params,
                               bool continues) {
    tiles.require(dst.type, kTypes<half>);
    tiles.require(means.type, kTypes<float>);
    const bool matters = params.srcM != 0;
    if (!tiles.expect_value(rules::kSoftmaxV3Columns, params.srcK, matters) ||
        !tiles.expect(rules::kSoftmaxV3Padding, params.oriSrcK == params.srcK, matters) ||
        !tiles.expect_value(rules::kSoftmaxV3Parts, params.splitMeanCnt, matters) ||
        (continues && !tiles.expect_value(rules::kSoftmaxV3Loops, params.loopCnt, matters)))
        return;
    tiles.expect_value(rules::kSoftmaxV3Rows, params.srcM);
    for (int64_t row = 0; row < params.srcM; ++row) {
        const auto own = [&](const View& values) { return values.as_blocks().at(row, 0); };
        shifted_softmax_row(
            tiles, dst.at(0, row * params.srcK), src.at(0, row * params.srcK), own(means), own(earlier_means),
            {own(all.sum), own(all.max), own(all.rescaling), own(all.earlier_sum), own(all.earlier_max)}, params,
            continues);
    }
}

/// The scalar unit looks at each maximum, since the call returns whether it found one.
ASCSIM_FN bool replace_rows(const SoftmaxRows& rows, const View& result, const View& maxima, uint32_t wanted,
                            uint64_t value) {
    if (g_coreType == AscendC::AIC) return false;
    const int64_t bytes = width_of(maxima.type) / 8;
    const View matrix = rows.matrix(result);
    const int64_t run = matrix.panel_pitch == 0 ? rows.shape.columns : View::kPanel;
    bool found = false;
    ascsim_order(Pipe::Vector, Pipe::Scalar);
    for (int64_t row = 0; row < rows.shape.rows; ++row) {
        uint32_t bits = 0;
        ascsim_load(&maxima.raw, row * maxima.pitch * bytes, &bits, bytes);
        if (bits != (bytes == 2 ? wanted & 0xFFFF : wanted)) continue;
        found = true;
        for (int64_t column = 0; column < rows.shape.columns; column += run)
            rows.tiles.apply({Opcode::Duplicate, {1, run}, {matrix.at(row, column)}, value});
    }
    ascsim_order(Pipe::Scalar, Pipe::Vector);
    return found;
}

}  // namespace ascsim_api::library
