// Reductions of a matrix's rows or columns.
#pragma once

#include "ascsim/library/formula.h"
#include "ascsim/library/options.h"

namespace AscendC {

struct SumParams {
    uint32_t outter = 1;
    uint32_t inner;
    uint32_t n;
};
struct MeanParams {
    uint32_t outter = 1;
    uint32_t inner;
    uint32_t n;
};

namespace Pattern::Reduce {
#define ASCSIM_PATTERN(name)                                       \
    struct name {                                                  \
        static constexpr ReducePattern kind = ReducePattern::name; \
    };
ASCSIM_REDUCE_PATTERNS(ASCSIM_PATTERN)
#undef ASCSIM_PATTERN
}  // namespace Pattern::Reduce

}  // namespace AscendC

namespace ascsim_api::library {

/// Bytes go by way of halves.
ASCSIM_FN void fold_rows(Tiles& tiles, Fold fold, const View& dst, View src, Extent shape, double scale) {
    if (shape.rows == 1 && !tiles.expect(rules::kLibraryRowBytes, src.pitch % per_block(src.type) == 0, false))
        src = src.pitched(round_up(src.pitch, per_block(src.type)));
    if (!tiles.expect_rows(src, shape)) return;
    const bool bytes = width_of(src.type) == 8;
    const bool in_one_repeat = shape.columns <= lanes_per_repeat(src.type) && fold != Fold::Product && !bytes;
    if (in_one_repeat && (scale == 1 || src.type == DType::Float)) {
        tiles.reduce_rows(static_cast<ReduceType>(fold), dst, src, shape.rows, shape.columns);
        if (scale != 1) tiles.apply(Opcode::Muls, shape.rows, dst, dst, scale);
        return;
    }
    if (bytes) {
        // No instruction writes a single byte, so the results of a block's worth of rows are narrowed together.
        const int64_t group = per_block(dst.type);
        View halves = tiles.set_aside(AscendC::ONE_REPEAT_BYTE_SIZE, DType::Half);
        for (int64_t row = 0; row < shape.rows; row += group) {
            const Extent part{least(group, shape.rows - row), shape.columns};
            tiles.by_bands(
                part,
                [&] {
                    tiles.store_each(halves,
                                     tiles.reduce(fold, shape.columns, [&] { return tiles.load(src.at(row, 0)); }));
                },
                kLanes);
            tiles.apply(Opcode::Cast, part.rows, dst.at(0, row), halves);
        }
        return;
    }
    tiles.by_bands(shape, [&] {
        Vec total = tiles.reduce(fold, shape.columns, [&] { return tiles.load(src); });
        tiles.store_each(dst, scale == 1 ? total.take() : total.take() * scale);
    });
}

ASCSIM_FN void fold_columns(Tiles& tiles, Fold fold, const View& dst, const View& src, Extent shape, double scale) {
    const Opcode operation = kFoldOperations[static_cast<int>(fold)];
    if (width_of(src.type) == 8) {
        // Bytes of zeros and ones are combined two at a time.
        const View pairs = src.as(DType::Uint16).pitched(src.pitch / 2);
        const View totals = dst.as(DType::Uint16);
        tiles.apply(Opcode::Copy, divide_up(shape.columns, 2), totals, pairs);
        for (int64_t row = 1; row < shape.rows; ++row)
            tiles.apply(fold == Fold::Max ? Opcode::Or : Opcode::And, divide_up(shape.columns, 2), totals, totals,
                        pairs.at(row, 0));
        return;
    }
    // Whole blocks, since kernels copy the padding out with the result.
    tiles.apply(Opcode::Copy, src.pitch, dst, src);
    tiles.apply({operation, {shape.rows - 1, src.pitch}, {dst, src.at(1, 0), dst}});
    if (scale != 1) tiles.apply(Opcode::Muls, src.pitch, dst, dst, scale);
}

ASCSIM_FN void fold_by_pattern(Tiles& tiles, Fold fold, bool averages, AscendC::ReducePattern pattern, const View& dst,
                               const View& src, const uint32_t shape[], bool padded, bool reuses) {
    const Extent extent{shape[0], shape[1]};
    const View matrix = src.pitched(round_up(extent.columns, per_block(src.type)));
    const int64_t results = pattern == AscendC::ReducePattern::AR ? extent.rows : extent.columns;
    if (!tiles.expect(rules::kPatternShape, extent.rows > 0 && extent.columns > 0, results != 0)) return;
    tiles.expect(rules::kPatternPadding, padded || matrix.pitch == extent.columns || extent.rows == 1);
    const Reduction kind = fold == Fold::Sum       ? Reduction::Sum
                           : fold == Fold::Product ? Reduction::Product
                                                   : Reduction::Extreme;
    const int64_t partial = reduction_scratch(kind, pattern, extent.rows, extent.columns, width_of(src.type) / 8);
    if (partial != 0) reuses ? tiles.use_up(src, dst, matrix.pitch) : check_room_for_results(tiles, partial);
    if (pattern == AscendC::ReducePattern::AR)
        return fold_rows(tiles, fold, dst, matrix, extent, averages ? 1.0 / extent.columns : 1);
    fold_columns(tiles, fold, dst, matrix, extent, averages ? 1.0 / extent.rows : 1);
}

/// Rows need not be padded there, and every type of number will do.
ASCSIM_FN void fold_in_registers(Work& work, Fold fold, bool averages, AscendC::ReducePattern pattern, const View& dst,
                                 const View& src, const uint32_t shape[], bool padded) {
    using How = ascsim::FoldParameters::Fold;
    work.require(src.type, kNumbers | kBytes);
    const How how = averages ? How::Mean : fold == Fold::Product ? How::Product : static_cast<How>(fold);
    const int64_t pitch = padded ? round_up(shape[1], per_block(src.type)) : shape[1];
    work.issue(with<Opcode::FoldMatrix>({how, shape[0], shape[1], pitch, pattern == AscendC::ReducePattern::RA}),
               by_repeats(1), {dst.operand(), src.operand()});
}

/// The chip sums a row longer than a repeat in rounds. Then it leaves a count in the mask, which is read as bits: the
/// number of `results` of a Mean, or else that of the terms of the last round.
ASCSIM_FN void leave_count_in_mask(Work& work, DType type, int64_t columns, int64_t results = 0) {
    const int64_t lanes = lanes_per_repeat(type);
    if (columns <= lanes) return;
    while (columns > lanes) columns = divide_up(columns, lanes);
    work.leave_mask(0, results != 0 ? results : columns);
}

/// The sum is taken in float, and saturates.
ASCSIM_FN void sum_differing_bits(Tiles& tiles, const View& dst, const View& a, const View& b, int64_t count) {
    tiles.require(dst.type, kTypes<int16_t>);
    tiles.by_bands({1, count}, [&] {
        Vec total = tiles.reduce(Fold::Sum, count, [&] {
            return tiles.convert(exclusive_or(tiles.piece_of(a), tiles.piece_of(b)), DType::Float);
        });
        total = tiles.convert(clamped(total.take(), INT16_MIN, INT16_MAX), DType::Int16);
        tiles.flush();
        tiles.apply(Opcode::Copy, 1, tiles.place(dst, 0, 0), total.view);
    });
}

}  // namespace ascsim_api::library

// A mean of halves compiles, although the manual rules it out.
#define ASCSIM_BY_PATTERN(Name, fold, averages, ...)                                                           \
    ASCSIM_LIBRARY_CALL(                                                                                       \
        Name, (class T, class pattern, bool isReuseSource = false),                                            \
        (const LocalTensor<T>& dst, const LocalTensor<T>& src), (const uint32_t srcShape[], bool srcInnerPad), \
        ASCSIM_REFUSE_TYPES_IF(kLibraryRefuses<T, __VA_ARGS__> && !(averages && kDType<T> == DType::Half));    \
        if constexpr (kInRegisters && pattern::kind <= ReducePattern::RA) return fold_in_registers(            \
            tiles, Fold::fold, averages, pattern::kind, dst, src, srcShape, srcInnerPad);                      \
        if (pattern::kind > ReducePattern::RA) unsupported(#Name " with a pattern other than AR and RA");      \
        tiles.require(ascsim_api::kDType<T>, kTypes<__VA_ARGS__>);                                             \
        fold_by_pattern(tiles, Fold::fold, averages, pattern::kind, dst, src, srcShape, srcInnerPad, isReuseSource))

namespace AscendC {

ASCSIM_BY_PATTERN(ReduceSum, Sum, false, float)
ASCSIM_BY_PATTERN(ReduceMean, Sum, true, float)
ASCSIM_BY_PATTERN(ReduceProd, Product, false, float)
ASCSIM_BY_PATTERN(ReduceMax, Max, false, half, float)
ASCSIM_BY_PATTERN(ReduceMin, Min, false, half, float)
ASCSIM_BY_PATTERN(ReduceAny, Max, false, uint8_t, float)
ASCSIM_BY_PATTERN(ReduceAll, Min, false, uint8_t, float)

ASCSIM_LIBRARY_CALL(Sum, (typename T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& src), (const SumParams& params),
                    tiles.require(ascsim_api::kDType<T>, kReals);
                    leave_count_in_mask(tiles, kDType<T>, params.n);
                    fold_rows(tiles, Fold::Sum, dst, {src, params.inner}, {params.outter, params.n}, 1))

ASCSIM_LIBRARY_CALL(Mean,
                    (typename T, typename accType = T, bool isReuseSource = false, bool isBasicBlock = false,
                     int32_t reduceDim = -1),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& src), (const MeanParams& params),
                    tiles.require(ascsim_api::kDType<T>, kReals);
                    if (sizeof(T) >= sizeof(accType)) leave_count_in_mask(tiles, kDType<T>, params.n, params.outter);
                    fold_rows(tiles, Fold::Sum, dst, {src, params.inner}, {params.outter, params.n}, 1.0 / params.n))

ASCSIM_LIBRARY_CALL_WITH(LocalTensor<uint8_t>, ReduceXorSum, (typename T, bool isReuseSource = false),
                         (LocalTensor<T> & dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1),
                         (uint32_t calCount), ASCSIM_REFUSE_TYPES_IF(kLibraryRefuses<T, int16_t>);
                         if (isReuseSource) tiles.use_up(src1, dst, calCount);
                         sum_differing_bits(tiles, dst, src0, src1, calCount))

}  // namespace AscendC

#undef ASCSIM_BY_PATTERN
