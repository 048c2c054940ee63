// Choosing elements by a mask of bytes or of bits: Select and DropOut.
#pragma once

#include "ascsim/library/formula.h"

namespace AscendC {

struct SelectWithBytesMaskShapeInfo {
    uint32_t firstAxis = 0;
    uint32_t srcLastAxis = 0;
    uint32_t maskLastAxis = 0;
};
struct DropOutShapeInfo {
    uint32_t firstAxis = 0;
    uint32_t srcLastAxis = 0;
    uint32_t maskLastAxis = 0;
};

}  // namespace AscendC

namespace ascsim_api::library {

/// The chip first closes the gaps between the padded rows of a mask, of whose bits the first `used` count. With
/// `in_place` it does that in the mask itself. False if it cannot.
ASCSIM_FN bool check_padded_mask(Work& work, const View& dst, const View& mask, int64_t rows, int64_t used,
                                 bool in_place) {
    const int64_t bytes = mask.pitch * width_of(mask.type) / 8;
    if (rows <= 1 || 8 * bytes <= used || !applies(rules::kMaskRowBytes)) return true;
    if (!work.expect_value(rules::kMaskRowBytes, bytes) || !work.expect_value(rules::kMaskUsedBits, used)) return false;
    const int64_t moved = rows * used / 8 - bytes;
    if (in_place && moved > 0) work.use_up(mask.at(1, 0).as(DType::Uint8), dst, moved);
    return true;
}

/// Keeps the source, times `scale`, where the mask's element stands in this relation to zero.
ASCSIM_FN void keep_where(Tiles& tiles, AscendC::CMPMODE relation, const View& dst, const View& src, const View& mask,
                          Extent shape, float otherwise, float scale = 1) {
    tiles.require(dst.type, kReals);
    tiles.require(mask.type, kBytes | kTypes<int16_t, uint16_t, int32_t, uint32_t>);
    if (!tiles.expect(rules::kMaskCoversRow, mask.pitch >= shape.columns, shape.rows != 0)) return;
    if (mask.pitch == shape.columns) shape = {1, shape.rows * shape.columns};
    const int64_t width = width_of(mask.type);
    const View numbers = mask.as(width == 8 ? DType::Uint8 : width == 16 ? DType::Int16 : DType::Int32);
    for (int64_t row = 0; row < shape.rows; ++row) {
        tiles.by_elements(shape.columns, [&] {
            Vec flags = tiles.convert(tiles.piece_of(numbers.at(row, 0)), width == 8 ? DType::Half : DType::Float);
            Vec kept = tiles.compare(relation, flags.take(), {}, 0);
            const View part = src.at(0, row * shape.columns);
            Vec x = scale == 1 ? tiles.piece_of(part) : tiles.load(part) * scale;
            tiles.store(dst.at(0, row * shape.columns), where(kept.take(), x.take(), otherwise));
        });
    }
}

ASCSIM_FN bool check_selection(Work& work, const View& dst, const View& src, const View& mask, Extent shape,
                               bool reuses_mask) {
    work.expect(rules::kSelectSourceSize, src.size() >= shape.rows * shape.columns, true, "it is %ld", src.size());
    return check_padded_mask(work, dst, mask, shape.rows, shape.columns * width_of(mask.type), reuses_mask);
}

ASCSIM_FN void drop_out(Tiles& tiles, const View& dst, const View& src, const View& mask, float kept_share,
                        const AscendC::DropOutShapeInfo& info, uint32_t mode) {
    // The modes, from 1: bytes with padding and without, then bits without padding and with.
    if (!tiles.expect_value(rules::kDropOutMode, mode)) return;
    tiles.expect(rules::kDropOutShare, kept_share > 0 && kept_share <= 1);
    if (mode == 0) mode = info.maskLastAxis >= info.srcLastAxis ? 1 : info.maskLastAxis * 8 == info.srcLastAxis ? 3 : 4;
    Extent shape{info.firstAxis, info.srcLastAxis};
    const int64_t used = shape.columns * (mode == 1 ? 8 : 1);
    const bool padded = mode == 1 || mode == 4;
    if (padded && !check_padded_mask(tiles, dst, mask.pitched(info.maskLastAxis), shape.rows, used, true)) return;
    if (mode <= 2) {
        const View bytes = mask.pitched(mode == 1 ? info.maskLastAxis : info.srcLastAxis);
        return keep_where(tiles, AscendC::CMPMODE::NE, dst, src, bytes, shape, 0, 1 / kept_share);
    }
    tiles.require(dst.type, kReals);
    tiles.apply(Opcode::Muls, shape.rows * shape.columns, dst, src, 1 / kept_share);
    if (mode == 3) shape = {1, shape.rows * shape.columns};
    for (int64_t row = 0; row < shape.rows; ++row) {
        const View part = dst.at(0, row * shape.columns);
        tiles.apply({Opcode::Select,
                     {1, shape.columns},
                     {part, part, {}, mask.at(0, row * info.maskLastAxis)},
                     0,
                     {},
                     AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE});
    }
}

/// Clears the compare register, from which the chip's DropOut, or the kernel's own Select, takes the dropped value.
ASCSIM_FN void prepare_drop_out(const View& scratch) {
    if (g_coreType == AscendC::AIC) return;
    Tiles tiles("DropOutBitModeInit", scratch);
    const View zeros = tiles.set_aside(AscendC::ONE_BLK_SIZE, DType::Int16);
    tiles.apply({Opcode::Duplicate, {1, zeros.size()}, {zeros}});
    tiles.issue({Opcode::SetCmpMask}, by_repeats(1), {Operand{}, zeros.as(DType::Uint8).operand(1, 0)});
}

}  // namespace ascsim_api::library

// A zero in the mask picks the first of the two sources.
#define ASCSIM_SELECT_FROM(Name, relation, ...)                                                                  \
    ASCSIM_LIBRARY_FORM(Name, (typename T, typename U, bool isReuseMask = true),                                 \
                        (const LocalTensor<T>& dst, __VA_ARGS__, const LocalTensor<U>& mask,                     \
                         const LocalTensor<uint8_t>& sharedTmpBuffer, const SelectWithBytesMaskShapeInfo& info), \
                        sharedTmpBuffer, const View rows(mask, info.maskLastAxis);                               \
                        const Extent shape{info.firstAxis, info.srcLastAxis};                                    \
                        if (check_selection(tiles, dst, src, rows, shape, isReuseMask))                          \
                            keep_where(tiles, CMPMODE::relation, dst, src, rows, shape, scalar))
#define ASCSIM_SELECT(Name)                                           \
    ASCSIM_SELECT_FROM(Name, EQ, const LocalTensor<T>& src, T scalar) \
    ASCSIM_SELECT_FROM(Name, NE, T scalar, const LocalTensor<T>& src)

namespace AscendC {

ASCSIM_SELECT(Select)
ASCSIM_SELECT(SelectWithBytesMask)

ASCSIM_LIBRARY_CALL(DropOut, (typename T, bool isInitBitMode = false, uint32_t dropOutMode = 0),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& mask),
                    (float keepProb, const DropOutShapeInfo& info),
                    drop_out(tiles, dst, src, mask, keepProb, info, dropOutMode))

template <typename T>
ASCSIM_FN void DropOutBitModeInit(const LocalTensor<T>& sharedTmpBuffer) {
    ascsim_api::library::prepare_drop_out(sharedTmpBuffer);
}
ASCSIM_FN void DropOutBitModeInit() { DropOutBitModeInit(ascsim_api::library::stack_buffer()); }

}  // namespace AscendC

#undef ASCSIM_SELECT_FROM
#undef ASCSIM_SELECT
