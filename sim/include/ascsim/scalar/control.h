// The CTRL register, which says what overflows and what saturates.
#pragma once

#include "ascsim/core/call.h"
#include "ascsim/rules/vector_rules.h"

ASCSIM_FN int64_t get_ctrl() { return static_cast<int64_t>(ascsim_get_register(ascsim_abi::Register::Control)); }
ASCSIM_FN void set_ctrl(int64_t value) {
    ascsim_set_register(ascsim_abi::Register::Control, static_cast<uint64_t>(value));
}

namespace ascsim_api {

constexpr int8_t kInfNanBit = 48;

ASCSIM_FN void require_inf_nan_bit(const char* api, int first, int last) {
    hold_value(ascsim::rules::kControlBit, api, first);
    hold_value(ascsim::rules::kControlBit, api, last);
}

ASCSIM_FN void put_control_bit(int bit, bool on) { set_ctrl((get_ctrl() & ~(1LL << bit)) | (on ? 1LL << bit : 0)); }

/// The bit of each SaturationMode, and its value when results saturate.
struct SaturationBit {
    int bit;
    bool saturating;
};
inline constexpr SaturationBit kSaturationBits[] = {{kInfNanBit, false}, {50, false}, {53, true}, {59, false}};

}  // namespace ascsim_api

#define ASCSIM_ONLY_INF_NAN_BIT                          \
    ASCSIM_REFUSE_IF(                                    \
        "{api} can access only bit 48 on this chip", "", \
        ascsim_api::kRefusals.library_types && (startBit != ascsim_api::kInfNanBit || endBit != startBit))

namespace AscendC {

#ifndef ASCSIM_VECTOR_FUNCTIONS
template <int8_t startBit, int8_t endBit>
ASCSIM_FN void SetCtrlSpr(int64_t value) {
    ASCSIM_ONLY_INF_NAN_BIT;
    ascsim_api::require_inf_nan_bit("SetCtrlSpr", startBit, endBit);
    ascsim_api::hold_value(ascsim::rules::kControlValue, "SetCtrlSpr", value);
    ascsim_api::put_control_bit(ascsim_api::kInfNanBit, (value & 1) != 0);
}

template <int8_t startBit, int8_t endBit>
ASCSIM_FN int64_t GetCtrlSpr() {
    ASCSIM_ONLY_INF_NAN_BIT;
    ascsim_api::require_inf_nan_bit("GetCtrlSpr", startBit, endBit);
    return get_ctrl() >> ascsim_api::kInfNanBit & 1;
}

template <int8_t startBit, int8_t endBit>
ASCSIM_FN void ResetCtrlSpr() {
    ASCSIM_REFUSE_IF("this chip has no {api}", "use SetCtrlSpr or SetSaturationFlag",
                     ascsim_api::kRefusals.library_types);
    SetCtrlSpr<startBit, endBit>(0);
}
#endif

enum class SaturationMode : uint8_t { FLOAT, FLOAT8, INT, CAST };

template <SaturationMode mode>
ASCSIM_FN void SetSaturationFlag(bool enableSat) {
    ASCSIM_REFUSE_IF("this chip has no SaturationMode::FLOAT8", "",
                     mode == SaturationMode::FLOAT8 && !ascsim_api::kInRegisters);
    constexpr ascsim_api::SaturationBit kFlag = ascsim_api::kSaturationBits[static_cast<int>(mode)];
    ascsim_api::put_control_bit(kFlag.bit, enableSat == kFlag.saturating);
}

template <SaturationMode mode>
ASCSIM_FN bool GetSaturationFlag() {
    ASCSIM_REFUSE_IF("this chip has no SaturationMode::FLOAT8", "",
                     mode == SaturationMode::FLOAT8 && !ascsim_api::kInRegisters);
    constexpr ascsim_api::SaturationBit kFlag = ascsim_api::kSaturationBits[static_cast<int>(mode)];
    return ((get_ctrl() >> kFlag.bit & 1) != 0) == kFlag.saturating;
}

}  // namespace AscendC

#undef ASCSIM_ONLY_INF_NAN_BIT
