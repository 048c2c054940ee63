// Changes of layout: padding rows, taking the padding off, transposes, and the formats of three-dimensional images.
#pragma once

#include "ascsim/buffers/layout.h"
#include "ascsim/library/options.h"
#include "ascsim/library/rearrange.h"
#include "ascsim/library/tilings.h"

namespace AscendC {

struct PadParams {
    uint16_t leftPad = 0;
    uint16_t rightPad = 0;
    int32_t padValue = 0;
};
struct UnPadParams {
    uint16_t leftPad = 0;
    uint16_t rightPad = 0;
};

template <typename T, typename U>
struct TransDataParams {
    T srcLayout;
    U dstLayout;
};

}  // namespace AscendC

namespace ascsim_api::library {

constexpr uint32_t kWords = kMovable & ~kTypes<bfloat16_t>;
constexpr int64_t kSide = View::kPanel;

/// Fills columns that need not start on a block.
ASCSIM_FN void fill_columns(Work& work, const View& matrix, int64_t rows, int64_t begin, int64_t end, double value) {
    const int64_t lanes = per_block(matrix.type);
    for (int64_t block = begin / lanes * lanes; block < end; block += lanes) {
        const uint64_t skipped = begin > block ? (1ULL << (begin - block)) - 1 : 0;
        const uint64_t mask[] = {((1ULL << least(end - block, lanes)) - 1) & ~skipped, 0};
        for (int64_t row = 0; row < rows; row += AscendC::MAX_REPEAT_TIMES) {
            work.issue({Opcode::Duplicate}, by_mask(mask, least(rows - row, AscendC::MAX_REPEAT_TIMES)),
                       {matrix.at(row, block).operand(1, matrix.pitch / lanes)}, scalar_of(matrix.type, value));
        }
    }
}

ASCSIM_FN void pad_rows(Tiles& tiles, const View& result, const View& src, const AscendC::PadParams& params,
                        const PadTiling& tiling) {
    tiles.require(src.type, kWords);
    const int64_t rows = tiling.srcHeight;
    const int64_t width = tiling.srcWidth;
    const View dst = result.pitched(round_up(width, per_block(src.type)));
    const int64_t end = params.leftPad + (dst.pitch == width ? tiling.srcOriWidth : width);
    if (!tiles.expect(rules::kPadWidth, end + params.rightPad <= dst.pitch, rows != 0)) return;
    tiles.expect_value(rules::kPadSourceBytes, rows * width * width_of(src.type) / 8);
    if (dst.pitch == width) {
        if (!tiles.expect(rules::kPadSide, params.leftPad == 0, rows != 0)) return;
        copy_rows(tiles, dst, src, {1, rows * width});
    } else {
        tiles.by_elements(rows * dst.pitch, [&] {
            Vec index = Coordinates<2>(tiles, {rows, dst.pitch}).place({width, 1});
            store_gathered(tiles, result, src, rows * width,
                           clamped(index.take() - params.leftPad, 0, rows * width - 1));
        });
    }
    fill_columns(tiles, dst, rows, 0, params.leftPad, params.padValue);
    fill_columns(tiles, dst, rows, end, end + params.rightPad, params.padValue);
}

ASCSIM_FN void unpad_rows(Work& work, const View& dst, const View& src, int64_t rows, int64_t padding) {
    work.require(src.type, kWords);
    if (!work.expect_rows(src, {rows, src.pitch - padding})) return;
    work.expect_value(rules::kUnPadBytes, padding * width_of(src.type) / 8);
    work.compact(dst, src, {rows, src.pitch - padding});
}

/// Each instruction turns sixteen rows, a block of each to a repeat.
ASCSIM_FN void transpose_matrix(Work& work, const View& dst, const View& src, Extent shape) {
    if (!work.expect(rules::kTransposeSides, shape.rows % kSide == 0 && shape.columns % kSide == 0,
                     shape.rows * shape.columns != 0))
        return;
    const int64_t lanes = per_block(src.type);
    const int64_t blocks = kSide / lanes;
    for (int64_t row = 0; row < shape.rows; row += kSide) {
        for (int64_t column = 0; column < shape.columns; column += lanes * AscendC::MAX_REPEAT_TIMES) {
            const int64_t repeats = least((shape.columns - column) / lanes, AscendC::MAX_REPEAT_TIMES);
            View lists[2 * kSide];
            Operand listed[2 * kSide];
            for (int64_t i = 0; i < kSide; ++i) {
                lists[i] = dst.pitched(shape.rows).at(column + i / blocks, row + i % blocks * lanes);
                lists[kSide + i] = src.pitched(shape.columns).at(row + i, column);
                // The hardware steps before a lone repeat.
                listed[i] = lists[i].operand(1, repeats == 1 ? 0 : shape.rows);
                listed[kSide + i] = lists[kSide + i].operand(1, repeats == 1 ? 0 : 1);
            }
            issue_vector(work.api, {Opcode::TransDataTo5HD}, by_repeats(repeats), {listed[0], listed[kSide]}, 0, listed,
                         2 * kSide);
        }
    }
    ascsim_order(Pipe::Vector, Pipe::Vector);
}

/// Splits or joins heads whose width is not whole panels, so that columns change their place in a panel. One side has
/// each head padded, and the other only the last. The padding becomes zeros.
ASCSIM_FN void regroup_columns(Tiles& tiles, const View& dst, const View& src, TransposeShape shape, bool splits,
                               bool to_nz) {
    const int64_t rows = shape.rows;
    const int64_t all_columns = int64_t{shape.heads} * shape.width;
    const int64_t head_pitch = round_up(shape.width, kSide);
    const int64_t matrices = splits ? shape.heads : 1;
    const int64_t panels = divide_up(splits ? shape.width : all_columns, kSide);
    const int64_t source_size = rows * (splits ? round_up(all_columns, kSide) : shape.heads * head_pitch);
    const int64_t size = matrices * panels * rows * kSide;
    for (int64_t batch = 0; batch < shape.batches; ++batch) {
        const View from = src.as(width_of(src.type) == 32 ? DType::Float : DType::Half).at(0, batch * source_size);
        tiles.by_elements(size, [&] {
            Vec row_start;
            Vec column;
            Vec excess;
            {
                const Coordinates<4> at(tiles, {matrices, to_nz ? panels : rows, to_nz ? rows : panels, kSide});
                row_start = at.along[to_nz ? 2 : 1] * kSide;
                column = at.along[to_nz ? 1 : 2] * kSide + at.along[3];
                excess = column - (splits ? shape.width : all_columns);
                if (splits) column = at.along[0] * shape.width + column.take();
            }
            if (!splits) column = quotient_of(column, shape.width) * (head_pitch - shape.width) + column;
            Vec index = quotient_of(column, kSide) * (rows * kSide - kSide) + column;
            index = at_most(index.take() + row_start.take(), source_size - 1);
            Vec values = tiles.gather(tiles.place(from, 0, 0), source_size, index.take());
            Vec present = excess.take() < 0;
            tiles.store(dst.as(from.type).at(0, batch * size), where(present.take(), values.take(), 0));
        });
    }
}

/// The source has a matrix in NZ for each batch and head. All six layouts keep the sixteen columns of a panel together.
ASCSIM_FN void transpose_heads(Tiles& work, const View& dst, const View& src, AscendC::TransposeType type,
                               TransposeShape shape) {
    using AscendC::TransposeType;
    const int64_t heads = shape.heads;
    const int64_t rows = shape.rows;
    const int64_t width = shape.width;
    const bool same_order =
        type == TransposeType::TRANSPOSE_NZ2NZ_012_WITH_N || type == TransposeType::TRANSPOSE_NZ2NZ_012_WITHOUT_N;
    if (width % kSide != 0)
        return regroup_columns(work, dst, src, shape, type <= TransposeType::TRANSPOSE_NZ2ND_012_WITH_N, same_order);
    const int64_t panel = rows * kSide;
    const int64_t panels = width / kSide;
    if (same_order) return copy_rows(work, dst, src, {1, shape.batches * heads * panels * panel});

    struct Strides {
        int64_t batch, head, panel, row;
    } to{rows * heads * width, width, kSide, heads * width};
    if (type == TransposeType::TRANSPOSE_NZ2ND_012_WITH_N) to = {to.batch, rows * width, kSide, width};
    if (type == TransposeType::TRANSPOSE_NZ2NZ_0213) {
        const int64_t padded = round_up(heads, kSide);
        to = {rows * padded * width, kSide, padded * kSide, padded * width};
    }
    for (int64_t i = 0; i < shape.batches * heads * panels; ++i) {
        const int64_t first = i / panels / heads * to.batch + i / panels % heads * to.head + i % panels * to.panel;
        copy_rows(work, dst.at(0, first).pitched(to.row), src.at(0, i * panel).pitched(kSide), {rows, kSide});
    }
}

/// A block takes sixteen columns of two rows, in turns. The blocks of those columns follow each other.
ASCSIM_FN void interleave_rows(Work& work, const View& dst, const View& src, Extent shape) {
    work.require(src.type, kTypes<int8_t, uint8_t>);
    const int64_t pairs = shape.rows / 2;
    const auto move = [&](int64_t first, int64_t panels, int64_t columns) {
        if (panels * columns * pairs == 0) return;
        Rearrangement axes;
        axes.along(2, shape.columns, 1).along(columns, 1, 2).along(pairs, 2 * shape.columns, 2 * kSide);
        axes.along(panels, kSide, 2 * kSide * pairs)
            .issue(work.api, dst.operand(), src.operand(), 2 * first * pairs, first);
    };
    move(0, shape.columns / kSide, kSide);
    move(shape.columns / kSide * kSide, 1, shape.columns % kSide);
}

/// The 950's scenes, whose tiling starts with the three extents.
ASCSIM_FN void swap_axes(Work& work, const View& dst, const View& src, AscendC::TransposeType type,
                         const ConfusionTransposeTiling& tiling) {
    using AscendC::TransposeType;
    const int64_t a = tiling.param0, b = tiling.param1, c = tiling.param2;
    if (type == TransposeType::TRANSPOSE_ND2NZ_WITH_INTLV) return interleave_rows(work, dst, src, {b, c});
    Rearrangement axes;
    if (type == TransposeType::TRANSPOSE_ND2ND_021) axes.along(b, c, 1).along(c, 1, b).along(a, b * c, b * c);
    if (type == TransposeType::TRANSPOSE_ND2ND_102) axes.along(c, 1, 1).along(a, b * c, c).along(b, c, a * c);
    if (type == TransposeType::TRANSPOSE_ND2ND_210) axes.along(a, b * c, 1).along(b, c, a).along(c, 1, a * b);
    axes.issue(work.api, dst.operand(), src.operand());
}

ASCSIM_FN void transpose(Tiles& work, const View& dst, const View& src, AscendC::TransposeType type,
                         const ConfusionTransposeTiling& tiling) {
    using AscendC::TransposeType;
    if (kInRegisters && type >= TransposeType::TRANSPOSE_ND2ND_021) return swap_axes(work, dst, src, type, tiling);
    work.require(src.type, kWords);
    if (!work.expect(rules::kTransposeScene,
                     type >= TransposeType::TRANSPOSE_NZ2ND_0213 && type <= TransposeType::TRANSPOSE_ND2ND_ONLY))
        return;
    const TransposeShape shape = TransposeShape::read(static_cast<uint32_t>(type), tiling);
    if (type != TransposeType::TRANSPOSE_ND2ND_ONLY) return transpose_heads(work, dst, src, type, shape);
    transpose_matrix(work, dst, src, {shape.rows, shape.width});
}

/// An image in NCDHW, whose planes of H times W elements are padded to whole blocks.
struct Volume {
    template <typename Shape>
    ASCSIM_FN explicit Volume(const Shape& shape)
        : n(AscendC::Std::get<0>(shape)),
          c(AscendC::Std::get<1>(shape)),
          d(AscendC::Std::get<2>(shape)),
          area(int64_t{AscendC::Std::get<3>(shape)} * AscendC::Std::get<4>(shape)),
          plane(round_up(area, kSide)),
          groups(divide_up(c, kSide)) {}

    /// Into NDC1HWC0, or with `fractal` into FRACTAL_Z_3D. Channels and images that are added hold zeros.
    ASCSIM_FN void pack(Tiles& tiles, const View& dst, const View& src, bool fractal) const {
        const int64_t outer = fractal ? 1 : n;
        const int64_t inner = fractal ? round_up(n, kSide) : 1;
        const int64_t length = n * c * d * plane;
        tiles.by_elements(outer * d * groups * area * inner * kSide, [&] {
            Vec index;
            Vec excess;
            {
                const Coordinates<6> at(tiles, {outer, d, groups, area, inner, kSide});
                index = at.place({c * d * plane, plane, kSide * d * plane, 1, c * d * plane, d * plane});
                excess = at.along[2] * kSide + at.along[5] - c;
                excess = at_least(excess.take(), at.along[4] - n);
            }
            Vec values = tiles.gather(tiles.place(src, 0, 0), length, at_most(index.take(), length - 1));
            Vec present = excess.take() < 0;
            tiles.store(dst, where(present.take(), values.take(), 0));
        });
    }

    ASCSIM_FN void unpack(Tiles& tiles, const View& dst, const View& src, bool fractal) const {
        const int64_t pixel = (fractal ? round_up(n, kSide) : 1) * kSide;
        const int64_t depth = groups * area * pixel;
        tiles.by_elements(n * c * d * plane, [&] {
            Coordinates<4> at(tiles, {n, c, d, plane});
            at.along[3] = at_most(at.along[3].take(), area - 1);
            Vec index = at.place({fractal ? kSide : d * depth, 1, depth, pixel});
            index = index.take() + quotient_of(at.along[1].take(), kSide) * (area * pixel - kSide);
            store_gathered(tiles, dst, src, (fractal ? 1 : n) * d * depth, index.take());
        });
    }

    int64_t n, c, d, area, plane, groups;
};

template <const AscendC::TransDataConfig& config, typename Params>
ASCSIM_FN void change_format(Tiles& tiles, const View& dst, const View& src, const Params& params) {
    using AscendC::DataFormat;
    constexpr bool kPacks = config.srcFormat == DataFormat::NCDHW;
    constexpr DataFormat kOther = kPacks ? config.dstFormat : config.srcFormat;
    constexpr bool kFractal = kOther == DataFormat::FRACTAL_Z_3D;
    tiles.require(src.type, kTypes<int16_t, uint16_t, half, bfloat16_t>);
    if (!tiles.expect(rules::kTransDataFormats, (kPacks || config.dstFormat == DataFormat::NCDHW) &&
                                                    (kFractal || kOther == DataFormat::NDC1HWC0)))
        return;
    if constexpr (kPacks) {
        Volume(params.srcLayout.GetShape()).pack(tiles, dst.as(DType::Half), src.as(DType::Half), kFractal);
    } else if constexpr (config.dstFormat == DataFormat::NCDHW) {
        Volume(params.dstLayout.GetShape()).unpack(tiles, dst, src, kFractal);
    }
}

}  // namespace ascsim_api::library

#define ASCSIM_TRANSPOSE(Name)                                                                      \
    ASCSIM_LIBRARY_CALL(Name, (typename T), (const LocalTensor<T>& dst, const LocalTensor<T>& src), \
                        (TransposeType transposeType, ConfusionTransposeTiling & tiling),           \
                        transpose(tiles, dst, src, transposeType, tiling))

namespace AscendC {

ASCSIM_LIBRARY_CALL(Pad, (typename T), (const LocalTensor<T>& dst, const LocalTensor<T>& src, PadParams& params),
                    (PadTiling & tiling), pad_rows(tiles, dst, src, params, tiling))

// The chip ignores leftPad.
ASCSIM_LIBRARY_CALL_WITH(LocalTensor<uint8_t>, UnPad, (typename T),
                         (const LocalTensor<T>& dst, const LocalTensor<T>& src, UnPadParams& params),
                         (UnPadTiling & tiling),
                         unpad_rows(tiles, dst, {src, tiling.srcWidth}, tiling.srcHeight, params.rightPad))

ASCSIM_TRANSPOSE(Transpose)
ASCSIM_TRANSPOSE(ConfusionTranspose)

ASCSIM_LIBRARY_CALL(TransData, (const TransDataConfig& config, typename T, typename U, typename S),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& src), (const TransDataParams<U, S>& params),
                    ASCSIM_REFUSE_TYPES_IF(kLibraryRefuses<T, half, bfloat16_t, int16_t, uint16_t>);
                    change_format<config>(tiles, dst, src, params))

}  // namespace AscendC

#undef ASCSIM_TRANSPOSE
