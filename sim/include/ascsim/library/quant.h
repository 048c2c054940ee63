// Quantisation and its reverse. Where the manual says that the chip works in half, so do these.
#pragma once

#include "ascsim/library/formula.h"

namespace AscendC {

struct AscendQuantConfig {
    uint32_t calcCount = 0;
    uint32_t offsetCount = 0;
    uint32_t scaleCount = 0;
    uint32_t workLocalSize = 0;
#ifdef ASCSIM_VECTOR_FUNCTIONS
    // These are for the forms with a policy.
    bool hasOffset = false;
    int32_t kDim = 1;
    RoundMode roundMode = RoundMode::CAST_RINT;

    constexpr AscendQuantConfig(uint32_t count, uint32_t offsets, uint32_t scales, uint32_t scratch,
                                bool shifts = false, int32_t axis = 1, RoundMode mode = RoundMode::CAST_RINT)
        : calcCount(count),
          offsetCount(offsets),
          scaleCount(scales),
          workLocalSize(scratch),
          hasOffset(shifts),
          kDim(axis),
          roundMode(mode) {}
    constexpr AscendQuantConfig(bool shifts = false, int32_t axis = 1, RoundMode mode = RoundMode::CAST_RINT)
        : AscendQuantConfig(0, 0, 0, 0, shifts, axis, mode) {}
#endif
};
inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG{};

enum class DeQuantMode { DEQUANT_WITH_SINGLE_ROW, DEQUANT_WITH_MULTI_ROW };
struct DequantParams {
    uint32_t m;
    uint32_t n;
    uint32_t calCount;
};

struct AntiQuantShapeInfo {
    uint32_t offsetHeight = 0;
    uint32_t offsetWidth = 0;
    uint32_t scaleHeight = 0;
    uint32_t scaleWidth = 0;
};

}  // namespace AscendC

namespace ascsim_api::library {

ASCSIM_FN bool is_fp8(DType type) { return type == DType::Fp8E4M3 || type == DType::Fp8E5M2; }

/// A scale that is a tensor has a value for each of `channels` columns.
ASCSIM_FN void quantise(Tiles& tiles, const View& dst, const View& src, const Term& scale, const Term& offset,
                        uint32_t channels, uint32_t count, const AscendC::AscendQuantConfig& config) {
    tiles.require(src.type, kReals);
    const bool fixed = config.calcCount != 0 && config.workLocalSize != 0;
    const int64_t total = fixed ? config.calcCount : count_of(count, src);
    if (total == 0) return;
    if (!fixed && !tiles.given_scratch.absent())
        tiles.expect_value(rules::kScratchOfQuant, tiles.given_scratch.raw.size);
    int64_t columns = total;
    if (!scale.tensor.absent()) {
        columns = fixed && config.scaleCount != 0 ? config.scaleCount : count_of(channels, scale.tensor);
        if (!tiles.expect_value(rules::kQuantScales, columns)) return;
        tiles.expect(rules::kQuantWholeRows, total % columns == 0);
    }
    const auto part = [&](int64_t row, Extent extent) {
        tiles.by_bands(extent, [&] {
            tiles.across(extent.columns, [&] {
                Vec x = tiles.convert(tiles.piece_of(src.pitched(columns).at(row, 0)), DType::Half);
                tiles.store(dst.pitched(columns).at(row, 0), offset.added_to(scale.times(x.take())));
            });
        });
    };
    part(0, {total / columns, columns});
    part(total / columns, {1, total % columns});
}

/// A 64-bit scale holds a float in its low half.
ASCSIM_FN void dequantise(Tiles& tiles, const View& dst, const View& src, const Term& scale,
                          AscendC::DequantParams params, AscendC::DeQuantMode mode) {
    const bool packed = scale.tensor.type == DType::Uint64;
    tiles.require(dst.type, packed ? kTypes<half> : kTypes<float, bfloat16_t>);
    if (!scale.tensor.absent()) tiles.require(scale.tensor.type, kTypes<uint64_t, float, bfloat16_t>);
    if (!tiles.expect_rows(src.pitched(params.n), {params.m, params.calCount})) return;
    const int64_t columns = params.calCount;
    if (mode == AscendC::DeQuantMode::DEQUANT_WITH_SINGLE_ROW && params.m == 1 && columns % per_block(dst.type) == 0 &&
        params.n % columns == 0) {
        params = {params.n / params.calCount, params.calCount, params.calCount};
    }
    // A result of 16 bits is worked out in float first.
    if (dst.type == DType::Bfloat16) check_room_for_row(tiles, params.m, 4 * columns);
    tiles.by_bands({params.m, columns}, [&] {
        tiles.across(columns, [&] {
            Vec x = tiles.load(src.pitched(params.n));
            if (packed) {
                const View words = tiles.place(scale.tensor, 0, 0).as(DType::Float);
                x = x.take() * tiles.gather(words, 2 * columns, tiles.count_from(tiles.column(), Per::Column) * 2);
            }
            tiles.store(dst.pitched(round_up(params.n, per_block(dst.type))),
                        packed ? x.take() : scale.times(x.take()));
        });
    });
}

/// The older form. The whole of `scale` is used again and again, on the first `count` elements of the source.
ASCSIM_FN void dequantise_first(Tiles& tiles, const View& dst, const View& src, const View& scale, int64_t count) {
    constexpr auto kAsGiven = AscendC::DeQuantMode::DEQUANT_WITH_MULTI_ROW;
    const auto columns = static_cast<uint32_t>(scale.size());
    const auto rows = static_cast<uint32_t>(columns == 0 ? 0 : count / columns);
    const auto rest = static_cast<uint32_t>(count - rows * columns);
    if (rows != 0) dequantise(tiles, dst, src, scale, {rows, columns, columns}, kAsGiven);
    if (rest == 0) return;
    dequantise(tiles, dst.at(0, rows * round_up(columns, per_block(dst.type))), src.at(0, rows * columns), scale,
               {1, static_cast<uint32_t>(round_up(rest, kBlockLanes)), rest}, kAsGiven);
}

/// The shape of the scale: from the call's argument, from its ShapeInfo, or else one value for each channel.
ASCSIM_FN Extent groups_of(const AscendC::AntiQuantShapeInfo& info, const AscendC::ShapeInfo& of_scale,
                           const AscendC::ShapeInfo& of_offset) {
    if (info.scaleHeight != 0 && info.scaleWidth != 0) return {info.scaleHeight, info.scaleWidth};
    if (info.offsetHeight != 0 && info.offsetWidth != 0) return {info.offsetHeight, info.offsetWidth};
    const AscendC::ShapeInfo& known = of_scale.shapeDim == 2 ? of_scale : of_offset;
    return known.shapeDim == 2 ? Extent{known.shape[0], known.shape[1]} : Extent{1, 1};
}

/// scale * (src + offset), where the `k` rows, or if transposed the `k` columns, fall into groups that share both.
ASCSIM_FN void antiquantise(Tiles& tiles, const View& dst, const View& src, const Term& offset, const Term& scale,
                            int64_t k, bool transposed, Extent groups) {
    const bool of_950 = kInRegisters && (is_fp8(src.type) || src.type == DType::Hifloat8);
    if (!of_950) tiles.require(src.type, kTypes<int8_t, AscendC::int4b_t>);
    tiles.require(dst.type, kTypes<half, bfloat16_t>);
    const DType widened = is_fp8(src.type) ? DType::Float : DType::Half;
    const DType working = dst.type == DType::Half ? widened : DType::Float;
    const auto load = [&](const View& part) {
        return tiles.convert(tiles.convert(tiles.piece_of(part), widened), working);
    };
    if (scale.tensor.absent())
        return tiles.by_elements(src.size(), [&] { tiles.store(dst, scale.times(offset.added_to(load(src)))); });

    const int64_t count = transposed ? groups.columns : groups.rows;
    if (!tiles.expect(rules::kAntiQuantGroups, k > 0 && count > 0 && k % count == 0 && src.size() % k == 0)) return;
    const int64_t n = src.size() / k;
    const int64_t members = k / count;
    if (!transposed) {
        if (!tiles.expect_rows(src.pitched(n), {n == 0 ? 0 : k, n})) return;
        for (int64_t group = 0; group < count; ++group) {
            const auto own = [&](const Term& term) {
                return term.tensor.absent() ? term : Term(term.tensor.at(0, group * n));
            };
            const auto rows = [&](const View& matrix) { return matrix.pitched(n).at(group * members, 0); };
            tiles.by_bands({members, n}, [&] {
                tiles.across(n,
                             [&] { tiles.store(rows(dst), own(scale).times(own(offset).added_to(load(rows(src))))); });
            });
        }
        return;
    }
    // Each group of a row is a row of its own, with one scale.
    if (!tiles.expect_rows(src.pitched(members), {n * count, members})) return;
    tiles.by_bands({n * count, members}, [&] {
        const auto each = [&](const View& values) {
            return tiles.convert(tiles.spread(tiles.place(values, 0, 0), tiles.row()), working);
        };
        const Vec factor = each(scale.tensor);
        const Vec shift = offset.tensor.absent() ? Vec() : each(offset.tensor);
        tiles.across(members, [&] {
            Vec x = load(src.pitched(members));
            tiles.store(dst.pitched(members), (offset.tensor.absent() ? x.take() : x.take() + shift) * factor);
        });
    });
}

}  // namespace ascsim_api::library

/// `terms` are the parameters for the scale and the offset. The counts that follow them are all given, or none is.
#define ASCSIM_QUANT_FORMS(channels, offsets, count, ...)                                                            \
    ASCSIM_LIBRARY_CALL(                                                                                             \
        AscendQuant,                                                                                                 \
        (typename T, bool isReuseSource = false, const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG),        \
        (const LocalTensor<int8_t>& dst, const LocalTensor<T>& src), (__VA_ARGS__),                                  \
        tiles.expect(rules::kQuantOffsets, offsets == channels);                                                     \
        if constexpr (kInRegisters && kDType<T> == DType::Bfloat16) return quantise_to_any(tiles, dst, src, scale,   \
                                                                                           offset, channels, count); \
        quantise(tiles, dst, src, scale, offset, channels, count, config))
#define ASCSIM_QUANT(channels, offsets, terms, ...)                 \
    ASCSIM_QUANT_FORMS(kWhole, kWhole, kWhole, ASCSIM_UNPACK terms) \
    ASCSIM_QUANT_FORMS(channels, offsets, calCount, ASCSIM_UNPACK terms, __VA_ARGS__)
#define ASCSIM_DEQUANT(Scale, params, ...)                                                                           \
    ASCSIM_LIBRARY_CALL(AscendDequant,                                                                               \
                        (typename dstT, typename scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW),   \
                        (const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src, Scale scale), (__VA_ARGS__), \
                        dequantise(tiles, dst, src, scale, params, mode))
#define ASCSIM_ANTIQUANT(offset, groups, ...)                                                         \
    ASCSIM_LIBRARY_CALL(AscendAntiQuant, (typename Input, typename Output, bool isTranspose),         \
                        (const LocalTensor<Output>& dst, const LocalTensor<Input>& src, __VA_ARGS__), \
                        (uint32_t k, const AntiQuantShapeInfo& info = {}),                            \
                        antiquantise(tiles, dst, src, offset, scale, k, isTranspose, groups))

namespace AscendC {

ASCSIM_QUANT(0, 0, (float scale, float offset), uint32_t calCount)
ASCSIM_QUANT(scaleCount, scaleCount, (const LocalTensor<T>& scale, T offset), uint32_t scaleCount, uint32_t calCount)
ASCSIM_QUANT(scaleCount, offsetCount, (const LocalTensor<T>& scale, const LocalTensor<T>& offset), uint32_t scaleCount,
             uint32_t offsetCount, uint32_t calCount)

ASCSIM_DEQUANT(const LocalTensor<scaleT>&, params, DequantParams params)
ASCSIM_DEQUANT(scaleT, params, DequantParams params)
ASCSIM_LIBRARY_CALL_ON_ALL(AscendDequant,
                           (typename dstT, typename scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW),
                           (const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src,
                            const LocalTensor<scaleT>& scale),
                           dequantise_first(tiles, dst, src, scale, count_of(calCount, src)))

ASCSIM_ANTIQUANT(offset, groups_of(info, scale.GetShapeInfo(), offset.GetShapeInfo()),
                 const LocalTensor<Output>& offset, const LocalTensor<Output>& scale)
ASCSIM_ANTIQUANT(0, groups_of(info, scale.GetShapeInfo(), {}), const LocalTensor<Output>& scale)
ASCSIM_ANTIQUANT(offset, groups_of(info, {}, {}), Output offset, Output scale)
ASCSIM_ANTIQUANT(0, groups_of(info, {}, {}), Output scale)

}  // namespace AscendC

#undef ASCSIM_QUANT_FORMS
#undef ASCSIM_QUANT
#undef ASCSIM_DEQUANT
#undef ASCSIM_ANTIQUANT
