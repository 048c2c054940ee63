// Mask registers. A mask has a bit for each byte, and a lane obeys the bit of its lowest byte.
#pragma once

#include "ascsim/register/steps.h"

namespace ascsim_reg {

/// Only 64-bit and complex elements come in pairs of registers.
template <typename T, int parts>
constexpr uint32_t kMaskWidth = sizeof(T) == 8 || ascsim_api::kDType<T> == DType::Complex32 ? sizeof(T) / parts
                                                                                            : sizeof(T);

constexpr vector_bool pattern_mask(uint32_t width, AscendC::Reg::MaskPattern pattern) {
    const uint32_t lanes = kRegisterBytes / width;
    // In the order of MaskPattern.
    const uint32_t counts[] = {lanes, 1, 2, 3, 4, 8, 16, 32, 64, 128, lanes, lanes, lanes / 2, lanes / 4, 0, 0};
    const uint32_t count = counts[static_cast<int>(pattern)];
    const uint32_t period = pattern == AscendC::Reg::MaskPattern::M3   ? 3
                            : pattern == AscendC::Reg::MaskPattern::M4 ? 4
                                                                       : 1;
    return {ascsim::constant_mask(width, count < lanes ? count : lanes, period)};
}

ASCSIM_FN vector_bool take_lanes(const char* api, uint32_t width, uint32_t& left) {
    const uint32_t count = left < kRegisterBytes / width ? left : kRegisterBytes / width;
    left -= count;
    step(api, {Op::CountLanes});
    return {ascsim::constant_mask(width, count)};
}

ASCSIM_FN void on_masks(const char* api, Op op, vector_bool& dst, vector_bool a, vector_bool b, vector_bool mask) {
    dst.value = step(api, {.op = op, .a = a.value, .b = b.value, .mask = mask.value, .flags = ascsim::kOnMasks});
}

ASCSIM_FN void shuffle_masks(const char* api, LanePattern pattern, size_t width, vector_bool& dst0, vector_bool& dst1,
                             vector_bool src0, vector_bool src1) {
    const Two results = shuffle(api, pattern, width, src0.value, src1.value, ascsim::kOnMasks);
    dst0.value = results.of[0];
    dst1.value = results.of[1];
}

/// One bit for each lane of `width` bytes, from a register's byte `offset` on.
ASCSIM_FN Value mask_from_bits(const char* api, Value bits, size_t width, uint64_t offset) {
    return step(api, {.op = Op::MaskFromBits,
                      .a = bits,
                      .mode = static_cast<uint8_t>(width == 2 ? LanePattern::Twice : LanePattern::FourTimes),
                      .flags = ascsim::kOnMasks,
                      .scalar = offset});
}

ASCSIM_FN vector_bool vector_mask(const char* api, size_t width) {
    constexpr uint8_t kFolded = ascsim::kFree | ascsim::kOnMasks;
    const auto fill = [api](ascsim_abi::Register which) {
        return step(
            api, {.op = Op::Duplicate, .type = DType::Uint64, .flags = kFolded, .scalar = ascsim_get_register(which)});
    };
    const Value low = fill(ascsim_abi::Register::MaskLow);
    const Two words = shuffle(api, LanePattern::Zip, 8, low, fill(ascsim_abi::Register::MaskHigh), kFolded);
    return {mask_from_bits(api, words.of[0], width, 0)};
}

}  // namespace ascsim_reg

namespace AscendC {
namespace Reg {

template <typename T, MaskPattern mode = MaskPattern::ALL, const RegTrait& regTrait = RegTraitNumOne>
ASCSIM_FN MaskReg CreateMask() {
    constexpr MaskReg kMask = ascsim_reg::pattern_mask(ascsim_reg::kMaskWidth<T, regTrait.REG_NUM>, mode);
    return kMask;
}

/// Enables the first `scalarValue` lanes, and takes them off it.
template <typename T, const RegTrait& regTrait = RegTraitNumOne>
ASCSIM_FN MaskReg UpdateMask(uint32_t& scalarValue) {
    return ascsim_reg::take_lanes("UpdateMask", ascsim_reg::kMaskWidth<T, regTrait.REG_NUM>, scalarValue);
}

template <typename T>
ASCSIM_FN MaskReg MoveMask() {
    static_assert(sizeof(T) == 2 || sizeof(T) == 4, "MoveMask requires a 16-bit or 32-bit type");
    return ascsim_reg::vector_mask("MoveMask", sizeof(T));
}

ASCSIM_REG(
    MaskGenWithRegTensor, (typename T = DefaultType, int16_t offset, typename U), (MaskReg & dst, U& srcReg),
    constexpr size_t kWidth = sizeof(Element<U>);
    static_assert(
        (kWidth == 2 || kWidth == 4) && offset >= 0 && offset < 8 * kWidth,
        "the offset of MaskGenWithRegTensor must be below 16 for 16-bit elements, or below 32 for 32-bit elements");
    dst.value = mask_from_bits(api, held(srcReg), kWidth, offset * 32 / kWidth))

// These are no templates, so that they go before the calls on data registers.
#define ASCSIM_MASK_CALL(Name, operation, parameters, a, b) \
    ASCSIM_FN void Name parameters { ascsim_reg::on_masks(#Name, ascsim::RegisterOp::operation, dst, a, b, mask); }
#define ASCSIM_MASK_LOGIC(Name, operation) \
    ASCSIM_MASK_CALL(Name, operation, (MaskReg & dst, MaskReg & src0, MaskReg & src1, MaskReg & mask), src0, src1)
#define ASCSIM_MASK_UNARY(Name, operation) \
    ASCSIM_MASK_CALL(Name, operation, (MaskReg & dst, MaskReg & src, MaskReg & mask), src, src)
ASCSIM_MASK_LOGIC(And, And)
ASCSIM_MASK_LOGIC(MaskAnd, And)
ASCSIM_MASK_LOGIC(Or, Or)
ASCSIM_MASK_LOGIC(MaskOr, Or)
ASCSIM_MASK_LOGIC(Xor, Xor)
ASCSIM_MASK_LOGIC(MaskXor, Xor)
ASCSIM_MASK_LOGIC(Select, Select)
ASCSIM_MASK_LOGIC(MaskSel, Select)
ASCSIM_MASK_UNARY(Not, Not)
ASCSIM_MASK_UNARY(MaskNot, Not)
ASCSIM_MASK_UNARY(Move, And)
ASCSIM_MASK_UNARY(MaskMov, And)
#undef ASCSIM_MASK_CALL
#undef ASCSIM_MASK_LOGIC
#undef ASCSIM_MASK_UNARY

ASCSIM_FN void Move(MaskReg& dst, MaskReg& src) { dst = src; }
ASCSIM_FN void MaskMov(MaskReg& dst, MaskReg& src) { dst = src; }

ASCSIM_REG2(Interleave, MaskInterleave, (typename T), (MaskReg & dst0, MaskReg& dst1, MaskReg& src0, MaskReg& src1),
            shuffle_masks(api, LanePattern::Zip, sizeof(T), dst0, dst1, src0, src1))
ASCSIM_REG2(DeInterleave, MaskDeInterleave, (typename T), (MaskReg & dst0, MaskReg& dst1, MaskReg& src0, MaskReg& src1),
            shuffle_masks(api, LanePattern::Split, sizeof(T), dst0, dst1, src0, src1))
ASCSIM_REG2(Pack, MaskPack, (HighLowPart part = HighLowPart::LOWEST), (MaskReg & dst, MaskReg& src), Two sources;
            sources.of[static_cast<int>(part)] = src.value;
            dst.value = shuffle(api, LanePattern::Split, 1, sources.of[0], sources.of[1], ascsim::kOnMasks).of[0])
ASCSIM_REG2(
    UnPack, MaskUnPack, (HighLowPart part = HighLowPart::LOWEST), (MaskReg & dst, MaskReg& src),
    dst.value = shuffle(api, LanePattern::Zip, 1, src.value, kZeros, ascsim::kOnMasks).of[static_cast<int>(part)])

}  // namespace Reg
}  // namespace AscendC
