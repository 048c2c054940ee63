// What all vector calls share: their stride parameters, and the way from their arguments to an instruction.
#pragma once

#include "ascsim/core/call.h"
#include "ascsim/rules/vector_rules.h"

namespace AscendC {

struct UnaryRepeatParams {
    constexpr UnaryRepeatParams() = default;
    constexpr UnaryRepeatParams(uint16_t dstBlk, uint16_t srcBlk, uint8_t dstRep, uint8_t srcRep, bool upper = false)
        : dstBlkStride(dstBlk), srcBlkStride(srcBlk), dstRepStride(dstRep), srcRepStride(srcRep), halfBlock(upper) {}

    uint32_t blockNumber = DEFAULT_BLK_NUM;
    uint16_t dstBlkStride = 1, srcBlkStride = 1;
    uint8_t dstRepStride = 8, srcRepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false, halfBlock = false;
};

struct BinaryRepeatParams {
    constexpr BinaryRepeatParams() = default;
    constexpr BinaryRepeatParams(uint8_t dstBlk, uint8_t src0Blk, uint8_t src1Blk, uint8_t dstRep, uint8_t src0Rep,
                                 uint8_t src1Rep)
        : dstBlkStride(dstBlk),
          src0BlkStride(src0Blk),
          src1BlkStride(src1Blk),
          dstRepStride(dstRep),
          src0RepStride(src0Rep),
          src1RepStride(src1Rep) {}

    uint32_t blockNumber = DEFAULT_BLK_NUM;
    uint8_t dstBlkStride = 1, src0BlkStride = 1, src1BlkStride = 1;
    uint8_t dstRepStride = 8, src0RepStride = 8, src1RepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false;
};

}  // namespace AscendC

namespace ascsim_api {

/// As `hold`. A cube core leaves vector calls out, so there any arguments will do.
template <typename... Arguments>
ASCSIM_FN bool hold_vector(const ascsim::CallRule& rule, const char* api, bool holds, const char* found = "",
                           Arguments... arguments) {
    return hold(rule, api, holds || !kBuildsVectorCalls, found, arguments...);
}

ASCSIM_FN bool in_counter_mode() { return ascsim_get_register(Register::MaskIsCounter) != 0; }

/// Some count forms are made of calls with a mask, and do not choose the mode themselves.
ASCSIM_FN bool require_normal_mode(const char* api) {
    return hold_vector(ascsim::rules::kCountInCounterMode, api, !in_counter_mode(), "the mask is in counter mode");
}

/// A mask argument of either kind: a number of lanes, or an array of bits.
struct LaneMask {
    ASCSIM_FN LaneMask(uint64_t lanes) : form(MaskForm::Continuous), low(lanes), high(0) {}
    template <typename Word>
    ASCSIM_FN LaneMask(const Word* bits) : form(MaskForm::Bits), low(bits[0]), high(bits[1]) {}

    MaskForm form;
    uint64_t low;
    uint64_t high;
};

/// Which lanes a call works on.
struct LaneSpan {
    MaskForm form;
    uint64_t low;
    uint64_t high;
    int64_t repeats;

    ASCSIM_FN bool is_idle() const {
        return repeats == 0 || (form != MaskForm::Register && form != MaskForm::None && low == 0 && high == 0);
    }
};

ASCSIM_FN LaneSpan by_count(int64_t count, bool sets_mask = true) {
    return {sets_mask || kFeatures.counts_without_mask ? MaskForm::Count : MaskForm::Register,
            static_cast<uint64_t>(count), 0, 1};
}
ASCSIM_FN LaneSpan by_mask(const LaneMask& mask, int64_t repeats, bool sets_mask = true) {
    return {sets_mask ? mask.form : MaskForm::Register, mask.low, mask.high, repeats};
}
ASCSIM_FN LaneSpan by_repeats(int64_t repeats) { return {MaskForm::None, 0, 0, repeats}; }

/// For a call that has no lanes, and on some chips turns them all on.
ASCSIM_FN LaneSpan by_repeats_filling_mask(int64_t repeats) {
    // In the order of MaskAfter.
    constexpr MaskForm kForms[] = {MaskForm::None, MaskForm::Bits, MaskForm::Count};
    constexpr MaskForm kForm = kForms[static_cast<int>(kFeatures.mask_after_maskless_call)];
    return {kForm, ~0ULL, ~0ULL, repeats};
}

/// For an element type of 16 or 32 bits.
ASCSIM_FN uint32_t lanes_per_repeat(DType type) {
    const bool wide = type == DType::Float || type == DType::Int32 || type == DType::Uint32;
    return wide ? AscendC::B32_DATA_NUM_PER_REPEAT : AscendC::B16_DATA_NUM_PER_REPEAT;
}

struct VectorOperands {
    Operand all[5];
};

ASCSIM_FN void issue_vector(const char* api, const Operation& operation, const LaneSpan& span,
                            const VectorOperands& operands, uint64_t scalar = 0, const Operand* listed = nullptr,
                            uint32_t listed_count = 0) {
    if (span.form == MaskForm::Continuous && span.low > 1 && span.repeats != 0)
        hold_vector(ascsim::rules::kLanesInCounterMode, api, !in_counter_mode(), "it is the number %lu", span.low);
    const Operand* given = operands.all;
    const Call call{api,
                    operation,
                    {given[0], given[1], given[2], given[3], given[4]},
                    span.form,
                    {span.low, span.high},
                    span.repeats,
                    scalar,
                    listed,
                    listed_count};
    ascsim_issue(&call);
}

ASCSIM_FN VectorOperands strided_operands(Operand dst, Operand src, const AscendC::UnaryRepeatParams& steps) {
    return {{{dst.tensor, dst.dtype, steps.dstBlkStride, steps.dstRepStride},
             {src.tensor, src.dtype, steps.srcBlkStride, steps.srcRepStride}}};
}

ASCSIM_FN VectorOperands strided_operands(Operand dst, Operand src0, Operand src1,
                                          const AscendC::BinaryRepeatParams& steps) {
    return {{{dst.tensor, dst.dtype, steps.dstBlkStride, steps.dstRepStride},
             {src0.tensor, src0.dtype, steps.src0BlkStride, steps.src0RepStride},
             {src1.tensor, src1.dtype, steps.src1BlkStride, steps.src1RepStride}}};
}

/// Operands without gaps. Where the types differ, the narrower ones fill only part of a repeat's eight blocks.
template <typename T, typename U>
ASCSIM_FN VectorOperands dense_operands(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<U>& src0,
                                        const AscendC::LocalTensor<U>* src1 = nullptr) {
    constexpr int32_t kWider = kBits<U> < kBits<T> ? kBits<T> : kBits<U>;
    constexpr int32_t kWidest = kInRegisters && kWider < 16 ? 16 : kWider;
    constexpr int32_t kStride = 8 * kBits<U> / kWidest;
    return {{{&dst.raw, kDType<T>, 1, 8 * kBits<T> / kWidest},
             {&src0.raw, kDType<U>, 1, kStride},
             {src1 == nullptr ? nullptr : &src1->raw, kDType<U>, 1, kStride}}};
}

/// The same for a lone operand. The simulator's repeat has at most 128 lanes, so one of bytes takes four blocks.
template <typename T>
ASCSIM_FN Operand dense_operand(const AscendC::LocalTensor<T>& tensor) {
    return operand(tensor, 1, kInRegisters && kBits<T> == 8 ? 4 : 8);
}

/// An operand of bits or offsets. Its declared type says nothing of the instruction's lanes.
ASCSIM_FN Operand untyped_operand(const TensorBase& tensor, int32_t repeat_stride = 0) {
    return {&tensor.raw, DType::Uint8, 1, repeat_stride};
}

/// All of UB from an offset on, for an address that comes without its tensor.
ASCSIM_FN Tensor ub_from(int64_t offset) {
    const auto capacity = static_cast<uint32_t>(ascsim_get_register(Register::UbCapacity));
    return {offset, 0, capacity - offset, capacity, 0, Space::Ub, static_cast<uint8_t>(AscendC::TPosition::VECCALC)};
}

/// The same for what GetPhyAddr gave, which a kernel may have cut to 32 bits.
ASCSIM_FN Tensor ub_at_pointer(uint64_t pointer) {
    const Tensor start = ub_from(0);
    return ub_from(static_cast<uint32_t>(pointer - reinterpret_cast<uint64_t>(ascsim_pointer(&start))));
}

/// Bytes of the reserved top of UB. A call that overwrites them says so by giving them as its last operand.
ASCSIM_FN Tensor reserved_ub(uint32_t bytes, uint32_t offset = 0) {
    const int64_t start = AscendC::TMP_UB_OFFSET + offset;
    return {start, start, bytes, bytes, 0, Space::Ub, static_cast<uint8_t>(AscendC::TPosition::VECCALC)};
}

}  // namespace ascsim_api

#define ASCSIM_UNPACK(...) __VA_ARGS__

/// Defines a function template from its two lists of parameters, each in parentheses, and its body.
#define ASCSIM_FORM(Name, heading, parameters, ...) \
    template <ASCSIM_UNPACK heading>                \
    ASCSIM_FN void Name parameters {                \
        using namespace ascsim_api;                 \
        __VA_ARGS__;                                \
    }

/// Defines both forms of a call that has `mask` between the parameters `before` and `after`: as a number of lanes, and
/// as an array of bits. Their types differ from call to call, and kernels that take a call's address depend on them.
#define ASCSIM_MASKED(Name, Lanes, Bits, heading, before, after, ...)                                \
    ASCSIM_FORM(Name, heading, (ASCSIM_UNPACK before, Lanes mask, ASCSIM_UNPACK after), __VA_ARGS__) \
    ASCSIM_FORM(Name, heading, (ASCSIM_UNPACK before, Bits mask[], ASCSIM_UNPACK after), __VA_ARGS__)
