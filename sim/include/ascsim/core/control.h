// The CTRL register, which says how half and bfloat16 overflow.
#pragma once

#include "ascsim/core/call.h"

ASCSIM_FN int64_t get_ctrl() { return static_cast<int64_t>(ascsim_get_register(ascsim_abi::Register::Control)); }
ASCSIM_FN void set_ctrl(int64_t value) {
    ascsim_set_register(ascsim_abi::Register::Control, static_cast<uint64_t>(value));
}

namespace ascsim_api {

constexpr int8_t kInfNanBit = 48;

ASCSIM_FN void require_inf_nan_bit(const char* api, int first, int last) {
    require_range(api, "startBit", first, kInfNanBit, kInfNanBit);
    require_range(api, "endBit", last, kInfNanBit, kInfNanBit);
}

}  // namespace ascsim_api

#define ASCSIM_ONLY_INF_NAN_BIT                       \
    ASCSIM_REFUSE_IF(                                 \
        "{api} reaches only bit 48 on this chip", "", \
        ascsim_api::kRefusals.library_types && (startBit != ascsim_api::kInfNanBit || endBit != startBit))

namespace AscendC {

template <int8_t startBit, int8_t endBit>
ASCSIM_FN void SetCtrlSpr(int64_t value) {
    ASCSIM_ONLY_INF_NAN_BIT;
    ascsim_api::require_inf_nan_bit("SetCtrlSpr", startBit, endBit);
    set_ctrl((get_ctrl() & ~(1LL << ascsim_api::kInfNanBit)) | (value & 1) << ascsim_api::kInfNanBit);
}

template <int8_t startBit, int8_t endBit>
ASCSIM_FN int64_t GetCtrlSpr() {
    ASCSIM_ONLY_INF_NAN_BIT;
    ascsim_api::require_inf_nan_bit("GetCtrlSpr", startBit, endBit);
    return get_ctrl() >> ascsim_api::kInfNanBit & 1;
}

template <int8_t startBit, int8_t endBit>
ASCSIM_FN void ResetCtrlSpr() {
    SetCtrlSpr<startBit, endBit>(0);
}

enum class SaturationMode : uint8_t { FLOAT, CAST };

template <SaturationMode mode>
ASCSIM_FN void SetSaturationFlag(bool enableSat) {
    if (mode == SaturationMode::FLOAT)
        return SetCtrlSpr<ascsim_api::kInfNanBit, ascsim_api::kInfNanBit>(enableSat ? 0 : 1);
    if (!enableSat) ascsim_api::unsupported("SetSaturationFlag<SaturationMode::CAST>(false)");
}

template <SaturationMode mode>
ASCSIM_FN bool GetSaturationFlag() {
    return mode == SaturationMode::CAST || GetCtrlSpr<ascsim_api::kInfNanBit, ascsim_api::kInfNanBit>() == 0;
}

}  // namespace AscendC

#undef ASCSIM_ONLY_INF_NAN_BIT
