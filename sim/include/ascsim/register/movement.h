// Calls that fill registers, and that move lanes within and between them.
#pragma once

#include "ascsim/register/steps.h"

namespace ascsim_reg {

template <MaskMergeMode mode, typename U>
ASCSIM_FN void duplicate(const char* api, U& dst, uint64_t bits, vector_bool mask) {
    const Two masks = mask_halves<U>(api, mask);
    const Call call{.op = Op::Duplicate, .type = kBitsOf<U>, .scalar = bits};
    finish<mode>(api, dst, on_halves<U>(api, call, masks), masks, ascsim::kFree);
}

template <typename U>
ASCSIM_FN void shuffle_registers(const char* api, LanePattern pattern, U& dst0, U& dst1, U& src0, U& src1) {
    for (int part = 0; part < kParts<U>; ++part) {
        const Two results = shuffle(api, pattern, kPartBytes<U>, held(src0, part), held(src1, part));
        held(dst0, part) = results.of[0];
        held(dst1, part) = results.of[1];
    }
}

template <typename U>
ASCSIM_FN void arange(const char* api, U& dst, Element<U> first, bool down) {
    Two results;
    for (int half = 0; half < kParts<U>; ++half) {
        Element<U> start = first;
        if constexpr (kParts<U> == 2) start += (half == 1) != down ? kRegisterBytes / sizeof(start) : 0;
        Call call = with_scalar<U>(Op::Arange, start);
        call.mode = down;
        results.of[half] = step(api, call);
    }
    set_halves(api, dst, results);
}

template <typename S, typename V>
ASCSIM_FN void widen(const char* api, S& dst, V& src, int part) {
    Value high = kZeros;
    if constexpr (std::is_signed_v<Element<V>>) {
        high = step(api, {.op = Op::ShiftRight,
                          .type = kTypeOf<V>,
                          .a = held(src),
                          .flags = ascsim::kWithScalar | ascsim::kFree,
                          .scalar = 8 * sizeof(Element<V>) - 1});
    }
    if constexpr (kParts<S> == 2) {
        held(dst) = held(src);
        held(dst, 1) = high;
    } else {
        held(dst) = shuffle(api, LanePattern::Zip, sizeof(Element<V>), held(src), high).of[part];
    }
}

}  // namespace ascsim_reg

namespace AscendC {
namespace Reg {

ASCSIM_REG(Duplicate, (typename T = DefaultType, typename U, typename S), (S & dstReg, U scalarValue),
           duplicate<MaskMergeMode::ZEROING>(api, dstReg, scalar_bits<S>(scalarValue), {kAllLanes}))
ASCSIM_REG(Duplicate, (typename T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U, typename S),
           (S & dstReg, U scalarValue, MaskReg& mask), duplicate<mode>(api, dstReg, scalar_bits<S>(scalarValue), mask))
ASCSIM_REG(
    Duplicate,
    (typename T = DefaultType, HighLowPart pos = HighLowPart::LOWEST, MaskMergeMode mode = MaskMergeMode::ZEROING,
     typename S),
    (S & dstReg, S& srcReg, MaskReg& mask), for (int part = 0; part < kParts<S>; ++part) {
        constexpr LanePattern kPattern = pos == HighLowPart::LOWEST ? LanePattern::First : LanePattern::Last;
        const Value copies = shuffle(api, kPattern, kPartBytes<S>, held(srcReg, part), kZeros).of[0];
        const Value rest = mode == MaskMergeMode::MERGING ? held(dstReg, part) : kZeros;
        held(dstReg, part) = step(api, {.op = Op::Select,
                                        .type = bits_type(kPartBytes<S>),
                                        .a = copies,
                                        .b = rest,
                                        .mask = mask.value,
                                        .flags = ascsim::kFree});
    })
ASCSIM_REG(Arange, (typename T = DefaultType, IndexOrder order = IndexOrder::INCREASE_ORDER, typename U, typename S),
           (S & dstReg, U scalarValue),
           arange(api, dstReg, static_cast<Element<S>>(scalarValue), order == IndexOrder::DECREASE_ORDER))

ASCSIM_REG(Select, (typename T = DefaultType, typename U), (U & dstReg, U& srcReg0, U& srcReg1, MaskReg& mask),
           lanewise<MaskMergeMode::ZEROING>(api, {Op::Select, kBitsOf<U>}, dstReg, mask, srcReg0, srcReg1))
ASCSIM_REG2(Move, Copy, (typename T = DefaultType, MaskMergeMode mode = MaskMergeMode::MERGING, typename U),
            (U & dstReg, U& srcReg, MaskReg mask),
            static_assert(mode == MaskMergeMode::MERGING,
                          "Move has no ZEROING mode: it leaves disabled lanes unchanged");
            lanewise<MaskMergeMode::ZEROING>(api, {Op::Select, kBitsOf<U>}, dstReg, mask, srcReg, dstReg))
ASCSIM_REG2(Move, Copy, (typename T = DefaultType, typename U), (U & dstReg, U& srcReg), dstReg = srcReg)

ASCSIM_REG(Interleave, (typename T = DefaultType, typename U), (U & dstReg0, U& dstReg1, U& srcReg0, U& srcReg1),
           shuffle_registers(api, LanePattern::Zip, dstReg0, dstReg1, srcReg0, srcReg1))
ASCSIM_REG(DeInterleave, (typename T = DefaultType, typename U), (U & dstReg0, U& dstReg1, U& srcReg0, U& srcReg1),
           shuffle_registers(api, LanePattern::Split, dstReg0, dstReg1, srcReg0, srcReg1))

#define ASCSIM_PACKS \
    (typename T = DefaultType, typename U = DefaultType, HighLowPart part = HighLowPart::LOWEST, typename S, typename V)
ASCSIM_REG(
    Pack, ASCSIM_PACKS, (S & dstReg, V& srcReg), Two sources; sources.of[static_cast<int>(part)] = held(srcReg);
    held(dstReg) = kParts<V> == 2
                       ? held(srcReg)
                       : shuffle(api, LanePattern::Split, sizeof(Element<S>), sources.of[0], sources.of[1]).of[0])
ASCSIM_REG(UnPack, ASCSIM_PACKS, (S & dstReg, V& srcReg), widen(api, dstReg, srcReg, static_cast<int>(part)))
#undef ASCSIM_PACKS

ASCSIM_REG(Gather, (typename T = DefaultType, typename U = DefaultType, typename S, typename V),
           (S & dstReg, S& srcReg, V& indexReg),
           held(dstReg) = step(api, {Op::Permute, kBitsOf<S>, held(srcReg), held(indexReg)}))
ASCSIM_REG2(Squeeze, GatherMask,
            (typename T = DefaultType, GatherMaskMode store = GatherMaskMode::NO_STORE_REG, typename U),
            (U & dstReg, U& srcReg, MaskReg& mask),
            held(dstReg) = step(api, {.op = Op::Squeeze,
                                      .type = kBitsOf<U>,
                                      .a = held(srcReg),
                                      .mask = mask.value,
                                      .mode = store == GatherMaskMode::STORE_REG}))
ASCSIM_REG2(Unsqueeze, PrefixSum, (typename T = DefaultType, typename U), (U & dstReg, MaskReg& mask),
            held(dstReg) = step(api, {.op = Op::Unsqueeze, .type = kBitsOf<U>, .mask = mask.value}))

}  // namespace Reg
}  // namespace AscendC
