// Cast, and the conversions that scale by the DEQSCALE register.
#pragma once

#include "ascsim/vector/issue.h"

namespace ascsim_api {

// Bits that the chip does not read in the DEQSCALE register say here which form of SetDeqScale wrote it.
constexpr uint64_t kHalfScale = 1ULL << 61;
constexpr uint64_t kByteScale = 1ULL << 62;
constexpr uint64_t kScaleTable = 1ULL << 63;
constexpr uint64_t kAnyScale = kHalfScale | kByteScale | kScaleTable;
constexpr int kSignModeBit = 46;

/// The register, for a call from int32_t to half.
ASCSIM_FN uint64_t half_scale_for(const char* api, const LaneSpan& span) {
    const uint64_t setting = ascsim_get_register(Register::DeqScale);
    hold_vector(ascsim::rules::kHalfScaleSet, api, (setting & kHalfScale) != 0 || span.is_idle());
    return setting;
}

ASCSIM_FN uint64_t byte_scale_for(const char* api, const LaneSpan& span, DType result, bool per_lane) {
    const uint64_t setting = ascsim_get_register(Register::DeqScale);
    if (span.is_idle()) return setting;
    if (hold_vector(ascsim::rules::kByteScaleSet, api, (setting & (per_lane ? kScaleTable : kByteScale)) != 0) &&
        !per_lane)
        hold_vector(ascsim::rules::kScaleSign, api, (setting >> kSignModeBit & 1) == (result == DType::Int8 ? 1 : 0));
    return setting;
}

template <typename T, typename U>
ASCSIM_FN void issue_cast(const LaneSpan& span, const VectorOperands& operands, ascsim::CastParameters::Mode mode) {
    constexpr bool kScales = kDType<T> == DType::Half && kDType<U> == DType::Int32;
    issue_vector("Cast", with<Opcode::Cast>({mode}), span, operands, kScales ? half_scale_for("Cast", span) : 0);
}

/// On Atlas A2 the sums pass through the reserved top of UB.
ASCSIM_FN void issue_scaled_sum(const char* api, const Operation& operation, const LaneSpan& span,
                                VectorOperands operands) {
    const uint64_t bytes =
        span.form == MaskForm::Count ? span.low * sizeof(int32_t) : span.repeats * AscendC::ONE_REPEAT_BYTE_SIZE;
    const Tensor scratch = reserved_ub(bytes < AscendC::TMP_UB_SIZE ? bytes : AscendC::TMP_UB_SIZE);
    if (kFeatures.add_deq_relu_uses_scratch) operands.all[4] = {&scratch, DType::Uint8};
    issue_vector(api, operation, span, operands, half_scale_for(api, span));
    const bool covers_block = span.form == MaskForm::Count ? span.low >= 8 : span.repeats != 0;
    if (!kFeatures.add_deq_relu_uses_scratch || !kBuildsVectorCalls || !covers_block) return;
    // There the call keeps its intermediate results in its sources. Here their first blocks lose their values.
    const Tensor unwritten = ub_from(ascsim_get_register(Register::UbCapacity) - AscendC::ONE_BLK_SIZE);
    ascsim_order(Pipe::Vector, Pipe::Vector);
    for (const Operand& source : {operands.all[1], operands.all[2]}) {
        if (source.tensor->address == operands.all[0].tensor->address) continue;
        issue("AddDeqRelu, which destroys its sources,", with<Opcode::DataCopy>({1, AscendC::ONE_BLK_SIZE}), source,
              {&unwritten, source.dtype});
        ascsim_order(Pipe::Vector, Pipe::Vector);
    }
}

ASCSIM_FN uint64_t dequant_setting(float scale, int16_t offset, bool is_signed) {
    return bits_of(scale) | static_cast<uint64_t>(offset & 0x1ff) << 37 |
           static_cast<uint64_t>(is_signed) << kSignModeBit;
}

/// With `per_lane` the register holds the number of the UB block at which a table of settings starts.
ASCSIM_FN void issue_dequant(const char* api, const LaneSpan& span, VectorOperands operands, bool per_lane,
                             bool upper_half) {
    const DType result = operands.all[0].dtype;
    const uint64_t setting =
        result == DType::Half ? half_scale_for(api, span) : byte_scale_for(api, span, result, per_lane);
    const Tensor table = ub_from(static_cast<int64_t>(setting & 0x3fff) * AscendC::ONE_BLK_SIZE);
    if (per_lane && operands.all[1].dtype == DType::Int16) operands.all[2] = {&table, DType::Uint8, 1, 0};
    issue_vector(api, with<Opcode::CastDequant>({upper_half}), span, operands, setting);
}

}  // namespace ascsim_api

ASCSIM_FN void set_deqscale(uint64_t setting) {
    ascsim_set_register(ascsim_abi::Register::DeqScale, setting | ascsim_api::kAnyScale);
}
ASCSIM_FN void set_deqscale(half scale) {
    ascsim_set_register(ascsim_abi::Register::DeqScale, ascsim_api::bits_of(scale) | ascsim_api::kHalfScale);
}

namespace AscendC {

enum class RoundMode : uint8_t {
    CAST_NONE,
    CAST_RINT,
    CAST_FLOOR,
    CAST_CEIL,
    CAST_ROUND,
    CAST_TRUNC,
    CAST_ODD,
    CAST_HYBRID,
    CAST_EVEN,
    CAST_ZERO,
    /// For a Cast on registers that does not round.
    UNKNOWN = 0xff
};

template <typename T, typename U>
ASCSIM_FN void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, const RoundMode& roundMode, uint32_t count) {
    ascsim_api::issue_cast<T, U>(ascsim_api::by_count(count), dense_operands(dst, src),
                                 static_cast<ascsim::CastParameters::Mode>(roundMode));
}

ASCSIM_MASKED(Cast, uint64_t, const uint64_t, (typename T, typename U, bool isSetMask = true),
              (const LocalTensor<T>& dst, const LocalTensor<U>& src, const RoundMode& roundMode),
              (uint8_t repeatTime, const UnaryRepeatParams& repeatParams),
              issue_cast<T, U>(by_mask(mask, repeatTime, isSetMask),
                               strided_operands(operand(dst), operand(src), repeatParams),
                               static_cast<ascsim::CastParameters::Mode>(roundMode)))

struct VdeqInfo {
    VdeqInfo() = default;
    ASCSIM_FN VdeqInfo(const float scales[], const int16_t offsets[], const bool signModes[]) {
        for (int i = 0; i < VDEQ_TENSOR_SIZE; ++i) {
            vdeqScale[i] = scales[i];
            vdeqOffset[i] = offsets[i];
            vdeqSignMode[i] = signModes[i];
        }
    }

    float vdeqScale[VDEQ_TENSOR_SIZE] = {};
    int16_t vdeqOffset[VDEQ_TENSOR_SIZE] = {};
    bool vdeqSignMode[VDEQ_TENSOR_SIZE] = {};
};

ASCSIM_FN void SetDeqScale(half scale) { set_deqscale(scale); }
ASCSIM_FN void SetDeqScale(float scale, int16_t offset, bool signMode) {
    ascsim_set_register(ascsim_abi::Register::DeqScale,
                        ascsim_api::dequant_setting(scale, offset, signMode) | ascsim_api::kByteScale);
}

template <typename T>
ASCSIM_FN void SetDeqScale(const LocalTensor<T>& vdeq, const VdeqInfo& vdeqInfo) {
    for (int i = 0; i < VDEQ_TENSOR_SIZE; ++i) {
        const uint64_t setting =
            ascsim_api::dequant_setting(vdeqInfo.vdeqScale[i], vdeqInfo.vdeqOffset[i], vdeqInfo.vdeqSignMode[i]);
        ascsim_store(&vdeq.raw, i * sizeof(setting), &setting, sizeof(setting));
    }
    ascsim_order(ascsim_abi::Pipe::Scalar, ascsim_abi::Pipe::Vector);
    ascsim_set_register(ascsim_abi::Register::DeqScale,
                        static_cast<uint64_t>(vdeq.raw.address / ONE_BLK_SIZE) | ascsim_api::kScaleTable);
}

// Bytes fill only half of each block of the destination, so it steps as the source does.
#define ASCSIM_DEQUANT(Name)                                                                                    \
    template <typename T, typename U, bool isVecDeq = true, bool halfBlock = true>                              \
    ASCSIM_FN void Name(const LocalTensor<T>& dst, const LocalTensor<U>& src, uint32_t count) {                 \
        issue_dequant(#Name, ascsim_api::by_count(count),                                                       \
                      {operand(dst, 1, ascsim_api::kBits<T> == 8 ? 8 : 4), operand(src)}, isVecDeq, halfBlock); \
    }                                                                                                           \
    ASCSIM_MASKED(Name, int32_t, const uint64_t,                                                                \
                  (typename T, typename U, bool isSetMask = true, bool isVecDeq = true, bool halfBlock = true), \
                  (const LocalTensor<T>& dst, const LocalTensor<U>& src),                                       \
                  (uint8_t repeatTime, const UnaryRepeatParams& repeatParams),                                  \
                  issue_dequant(#Name, by_mask(mask, repeatTime, isSetMask),                                    \
                                strided_operands(operand(dst), operand(src), repeatParams), isVecDeq, halfBlock))

ASCSIM_DEQUANT(CastDequant)
ASCSIM_DEQUANT(CastDeq)

#undef ASCSIM_DEQUANT

}  // namespace AscendC
