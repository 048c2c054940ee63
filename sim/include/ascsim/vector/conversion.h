// Cast, and the conversions that scale by the DEQSCALE register.
#pragma once

#include "ascsim/vector/issue.h"

ASCSIM_FN void set_deqscale(uint64_t setting) { ascsim_set_register(ascsim_abi::Register::DeqScale, setting); }
ASCSIM_FN void set_deqscale(half scale) { set_deqscale(ascsim_api::bits_of(scale)); }

namespace ascsim_api {

template <typename T, typename U>
ASCSIM_FN void issue_cast(const LaneSpan& span, const VectorOperands& operands, ascsim::CastParameters::Mode mode) {
    constexpr bool kScales = kDType<T> == DType::Half && kDType<U> == DType::Int32;
    issue_vector("Cast", with<Opcode::Cast>({mode}), span, operands,
                 kScales ? ascsim_get_register(Register::DeqScale) : 0);
}

ASCSIM_FN uint64_t dequant_setting(float scale, int16_t offset, bool is_signed) {
    return bits_of(scale) | static_cast<uint64_t>(offset & 0x1ff) << 37 | static_cast<uint64_t>(is_signed) << 46;
}

/// With `per_lane` the register holds the number of the UB block at which a table of settings starts.
ASCSIM_FN void issue_dequant(const char* api, const LaneSpan& span, VectorOperands operands, bool per_lane,
                             bool upper_half) {
    const uint64_t setting = ascsim_get_register(Register::DeqScale);
    const Tensor table = ub_from(static_cast<int64_t>(setting & 0x3fff) * AscendC::ONE_BLK_SIZE);
    if (per_lane && operands.all[1].dtype == DType::Int16) operands.all[2] = {&table, DType::Uint8, 1, 0};
    issue_vector(api, with<Opcode::CastDequant>({upper_half}), span, operands, setting);
}

}  // namespace ascsim_api

namespace AscendC {

enum class RoundMode : uint8_t {
    CAST_NONE,
    CAST_RINT,
    CAST_FLOOR,
    CAST_CEIL,
    CAST_ROUND,
    CAST_TRUNC,
    CAST_ODD,
    CAST_HYBRID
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

constexpr int32_t VDEQ_TENSOR_SIZE = 16;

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
    set_deqscale(ascsim_api::dequant_setting(scale, offset, signMode));
}

template <typename T>
ASCSIM_FN void SetDeqScale(const LocalTensor<T>& vdeq, const VdeqInfo& vdeqInfo) {
    for (int i = 0; i < VDEQ_TENSOR_SIZE; ++i) {
        const uint64_t setting =
            ascsim_api::dequant_setting(vdeqInfo.vdeqScale[i], vdeqInfo.vdeqOffset[i], vdeqInfo.vdeqSignMode[i]);
        ascsim_store(&vdeq.raw, i * sizeof(setting), &setting, sizeof(setting));
    }
    ascsim_order(ascsim_abi::Pipe::Scalar, ascsim_abi::Pipe::Vector);
    set_deqscale(static_cast<uint64_t>(vdeq.raw.address / ONE_BLK_SIZE));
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
