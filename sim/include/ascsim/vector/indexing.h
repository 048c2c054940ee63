// Calls in which data chooses what moves: gathers, Scatter and BilinearInterpolation.
#pragma once

#include "ascsim/vector/masks.h"

ASCSIM_FN int64_t get_rsvd_cnt() { return ascsim_get_result(ascsim_abi::Result::GatheredCount); }

namespace ascsim_api {

/// Gathers or scatters the elements from the one numbered `first` on.
template <Opcode opcode, typename T>
ASCSIM_FN void index_part(const char* api, const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
                          const AscendC::LocalTensor<uint32_t>& offsets, uint32_t base, const LaneSpan& span,
                          uint32_t first) {
    constexpr bool kGathers = opcode == Opcode::Gather;
    constexpr int32_t kStride = kBits<T> == 8 ? 4 : 8;
    issue_vector(api, with<opcode>({base}), span,
                 {operand(dst[kGathers ? first : 0], 1, kStride), operand(src[kGathers ? 0 : first], 1, kStride),
                  untyped_operand(offsets[first])});
}

/// On some chips the device takes the whole repeats and then the rest, and the mask of the last stays behind.
template <Opcode opcode, typename T>
ASCSIM_FN void index_by_count(const char* api, const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
                              const AscendC::LocalTensor<uint32_t>& offsets, uint32_t base, uint32_t count) {
    if (kFeatures.counts_without_mask || count > INT32_MAX)
        return index_part<opcode>(api, dst, src, offsets, base, by_count(count), 0);
    if (count == 0) return;
    if (count > 1) require_normal_mode(api);
    const uint32_t lanes = lanes_per_repeat(kDType<T>);
    const uint32_t rest = count % lanes;
    const uint32_t whole = static_cast<uint8_t>(count / lanes) * lanes;
    const bool fits = hold_vector(ascsim::rules::kIndexedRepeats, api, whole + rest == count,
                                  "it is %u, so only %u elements are moved", count, whole + rest);
    index_part<opcode>(api, dst, src, offsets, base, by_count(fits ? count : whole), 0);
    if (!fits) index_part<opcode>(api, dst, src, offsets, base, by_count(rest), count - rest);
    AscendC::SetVectorMask<T>(static_cast<int32_t>(rest == 0 ? lanes : rest));
}

}  // namespace ascsim_api

namespace AscendC {

template <typename T>
ASCSIM_FN void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& srcOffset,
                      uint32_t srcBaseAddr, uint32_t count) {
    ascsim_api::index_by_count<ascsim::Opcode::Gather>("Gather", dst, src, srcOffset, srcBaseAddr, count);
}

ASCSIM_MASKED(Gather, uint64_t, const uint64_t, (typename T),
              (const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& srcOffset,
               uint32_t srcBaseAddr),
              (uint8_t repeatTime, uint16_t dstRepStride),
              issue_vector("Gather", with<ascsim::Opcode::Gather>({srcBaseAddr}), by_mask(mask, repeatTime),
                           {operand(dst, 1, dstRepStride), operand(src), untyped_operand(srcOffset)}))

template <typename T>
ASCSIM_FN void Scatter(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& dstOffset,
                       uint32_t dstBaseAddr, uint32_t count) {
    ascsim_api::index_by_count<ascsim::Opcode::Scatter>("Scatter", dst, src, dstOffset, dstBaseAddr, count);
}

ASCSIM_MASKED(Scatter, uint64_t, const uint64_t, (typename T),
              (const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& dstOffset,
               uint32_t dstBaseAddr),
              (uint8_t repeatTime, uint8_t srcRepStride),
              issue_vector("Scatter", with<ascsim::Opcode::Scatter>({dstBaseAddr}), by_mask(mask, repeatTime),
                           {operand(dst), operand(src, 1, srcRepStride), untyped_operand(dstOffset)}))

struct GatherRepeatParams {
    constexpr GatherRepeatParams() = default;
    constexpr GatherRepeatParams(uint8_t dstBlk, uint8_t dstRep) : dstRepStride(dstRep), dstBlkStride(dstBlk) {}

    uint32_t blockNumber = DEFAULT_BLK_NUM;
    uint16_t dstRepStride = 8;
    uint8_t dstBlkStride = 1, src0BlkStride = 1, src1BlkStride = 1, src0RepStride = 8, src1RepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false;
};

template <typename T>
ASCSIM_FN void Gatherb(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offset,
                       uint8_t repeatTime, const GatherRepeatParams& repeatParams) {
    issue_vector(
        "Gatherb", {ascsim::Opcode::Gatherb}, ascsim_api::by_repeats_filling_mask(repeatTime),
        {operand(dst, repeatParams.dstBlkStride, repeatParams.dstRepStride), operand(src), untyped_operand(offset)});
}

enum class GatherMaskMode : uint8_t { VERSION_V1, VERSION_V2 };
constexpr GatherMaskMode defaultGatherMaskMode =
    ascsim_api::kFeatures.gather_mask_v2 ? GatherMaskMode::VERSION_V2 : GatherMaskMode::VERSION_V1;
constexpr GatherMaskMode defaultGahterMaskMode = defaultGatherMaskMode;

struct GatherMaskParams {
    constexpr GatherMaskParams() = default;
    constexpr GatherMaskParams(uint8_t src0Blk, uint16_t repeats, uint16_t src0Rep, uint8_t src1Rep)
        : src0BlockStride(src0Blk), repeatTimes(repeats), src0RepeatStride(src0Rep), src1RepeatStride(src1Rep) {}

    uint8_t src0BlockStride = 1;
    uint16_t repeatTimes = 0, src0RepeatStride = 8;
    uint8_t src1RepeatStride = 8;
};

}  // namespace AscendC

namespace ascsim_api {

/// Returns how many elements were kept. `bits` has no tensor where `pattern` is used.
ASCSIM_FN uint64_t gather_by_mask(Operand dst, Operand src, Operand bits, int64_t pattern, bool counted, uint32_t count,
                                  const AscendC::GatherMaskParams& params) {
    const int64_t repeats = counted && kFeatures.gather_mask_counts_all ? 1 : params.repeatTimes;
    if (!counted) set_mask_norm();
    // On some chips the mask argument stays in the register, even if it is the 0 of normal mode.
    const MaskForm uncounted = kFeatures.counts_without_mask ? MaskForm::None : MaskForm::Bits;
    issue_vector("GatherMask", with<Opcode::GatherMask>({pattern}),
                 {counted ? MaskForm::Count : uncounted, count, 0, repeats},
                 {dst, {src.tensor, src.dtype, params.src0BlockStride, params.src0RepeatStride}, bits});
    if (counted && !kFeatures.counts_without_mask) set_vector_mask(0, count);
    const uint64_t lanes =
        counted ? count : 8 * AscendC::ONE_REPEAT_BYTE_SIZE / ascsim::kDTypeRows[static_cast<int>(src.dtype)].bits;
    if (bits.tensor != nullptr) return repeats * lanes == 0 ? 0 : get_rsvd_cnt();
    // A built-in pattern keeps one lane in every one, two or four, so nothing need wait for the vector unit.
    const uint64_t period = pattern == 7 ? 1 : pattern <= 2 ? 2 : 4;
    const uint64_t first = pattern == 7 ? 0 : pattern <= 2 ? pattern - 1 : pattern - 3;
    return repeats * ((lanes + period - 1 - first) / period);
}

/// Gathers a repeat of blocks for each of hRepeat times vRepeat steps, weighs it by src1, and adds up each hRepeat of
/// them.
template <typename T>
ASCSIM_FN void interpolate(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src0,
                           const AscendC::LocalTensor<uint32_t>& src0Offset, const AscendC::LocalTensor<T>& src1,
                           LaneMask mask, uint8_t hRepeat, bool repeatMode, uint16_t dstBlkStride, uint16_t vROffset,
                           uint8_t vRepeat, const AscendC::LocalTensor<uint8_t>& sharedTmpBuffer) {
    using namespace AscendC;
    const char* api = "BilinearInterpolation";
    if (kFeatures.bilinear_interpolation == ascsim::Presence::NotSimulated)
        unsupported("BilinearInterpolation on this chip");
    if (kFeatures.bilinear_interpolation != ascsim::Presence::Present) not_on_this_chip(api);
    if (kDType<T> != DType::Half) not_on_this_chip("BilinearInterpolation for this type");
    hold_value(ascsim::rules::kInterpolationRepeats, api, hRepeat);
    hold_value(ascsim::rules::kInterpolationRepeats, api, vRepeat);
    hold_value(ascsim::rules::kInterpolationOffset, api, vROffset);
    set_mask_norm();
    const int32_t steps = hRepeat * vRepeat;
    const LocalTensor<T> terms = sharedTmpBuffer.ReinterpretCast<T>();
    const LocalTensor<T> weights = terms[steps * B16_DATA_NUM_PER_REPEAT];
    issue_vector(api, {Opcode::Gatherb}, by_repeats(steps),
                 {Operand{&terms.raw, DType::Uint16, 1, 8}, Operand{&src0.raw, DType::Uint16, 1, 8},
                  untyped_operand(src0Offset)});
    issue_vector(api, {Opcode::Brcb}, by_repeats(repeatMode ? steps : (steps + 7) / 8),
                 {operand(weights), operand(src1)});
    ascsim_order(Pipe::Vector, Pipe::Vector);
    issue_vector(api, {Opcode::Mul}, by_mask(mask, steps),
                 {operand(terms), operand(terms), repeatMode ? operand(weights) : operand(weights, 0, 1)});
    ascsim_order(Pipe::Vector, Pipe::Vector);
    for (int32_t v = 0; v < vRepeat; ++v) {
        const LocalTensor<T> sum = dst[v * vROffset];
        const LocalTensor<T> first = terms[v * hRepeat * B16_DATA_NUM_PER_REPEAT];
        const LocalTensor<T> rest = first[B16_DATA_NUM_PER_REPEAT];
        issue_vector(api, {Opcode::Copy}, by_mask(mask, 1), {operand(sum, dstBlkStride), operand(first)});
        ascsim_order(Pipe::Vector, Pipe::Vector);
        issue_vector(api, {Opcode::Add}, by_mask(mask, hRepeat - 1),
                     {operand(sum, dstBlkStride, 0), operand(rest), operand(sum, dstBlkStride, 0)});
    }
}

}  // namespace ascsim_api

namespace AscendC {

template <typename T, typename U, GatherMaskMode mode = defaultGatherMaskMode>
ASCSIM_FN void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<U>& src1Pattern,
                          bool reduceMode, uint32_t mask, const GatherMaskParams& gatherMaskParams, uint64_t& rsvdCnt) {
    ASCSIM_REFUSE_IF("the pattern of GatherMask must be a tensor of uint16_t or uint32_t", "use ReinterpretCast",
                     ascsim_api::kLibraryRefuses<U, uint16_t, uint32_t>);
    ascsim_abi::Operand to = operand(dst), from = operand(src0);
    constexpr bool kFits =
        ascsim_api::kBits<T> == ascsim_api::kBits<U> || ascsim_api::kLibraryRefuses<U, uint16_t, uint32_t>;
    if (!ascsim_api::hold_vector(ascsim::rules::kPatternWidth, "GatherMask", kFits))
        to.dtype = from.dtype = ascsim_api::kDType<U>;
    rsvdCnt = ascsim_api::gather_by_mask(to, from, untyped_operand(src1Pattern, gatherMaskParams.src1RepeatStride), 0,
                                         reduceMode, mask, gatherMaskParams);
}

template <typename T, GatherMaskMode mode = defaultGatherMaskMode>
ASCSIM_FN void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src0, uint8_t src1Pattern, bool reduceMode,
                          uint32_t mask, const GatherMaskParams& gatherMaskParams, uint64_t& rsvdCnt) {
    rsvdCnt =
        ascsim_api::gather_by_mask(operand(dst), operand(src0), {}, src1Pattern, reduceMode, mask, gatherMaskParams);
}

ASCSIM_MASKED(BilinearInterpolation, uint64_t, uint64_t, (typename T),
              (const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<uint32_t>& src0Offset,
               const LocalTensor<T>& src1),
              (uint8_t hRepeat, bool repeatMode, uint16_t dstBlkStride, uint16_t vROffset, uint8_t vRepeat,
               const LocalTensor<uint8_t>& sharedTmpBuffer),
              interpolate(dst, src0, src0Offset, src1, mask, hRepeat, repeatMode, dstBlkStride, vROffset, vRepeat,
                          sharedTmpBuffer))

}  // namespace AscendC
