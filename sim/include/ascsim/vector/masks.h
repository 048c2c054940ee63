// The mask register, and its two modes.
#pragma once

#include "ascsim/scalar/control.h"
#include "ascsim/vector/issue.h"

ASCSIM_FN void set_mask_count() { ascsim_set_register(ascsim_abi::Register::MaskIsCounter, 1); }
ASCSIM_FN void set_mask_norm() { ascsim_set_register(ascsim_abi::Register::MaskIsCounter, 0); }
ASCSIM_FN void set_vector_mask(uint64_t high, uint64_t low) {
    ascsim_set_register(ascsim_abi::Register::MaskHigh, high);
    ascsim_set_register(ascsim_abi::Register::MaskLow, low);
}

namespace AscendC {

enum class MaskMode : uint8_t { NORMAL, COUNTER };

constexpr uint64_t MASK_PLACEHOLDER = 0;
constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {0, 0};

ASCSIM_FN void SetMaskCount() { set_mask_count(); }
ASCSIM_FN void SetMaskNorm() { set_mask_norm(); }
ASCSIM_FN void ResetMask() { set_vector_mask(FULL_MASK, FULL_MASK); }

template <typename T, MaskMode mode = MaskMode::NORMAL>
ASCSIM_FN void SetVectorMask(uint64_t maskHigh, uint64_t maskLow) {
    set_vector_mask(maskHigh, maskLow);
}

template <typename T, MaskMode mode = MaskMode::NORMAL>
ASCSIM_FN void SetVectorMask(int32_t len) {
    // A count below zero is held against the call that uses it.
    if (mode == MaskMode::COUNTER) return set_vector_mask(0, len);
    ascsim_api::hold_value(ascsim::rules::kMaskLength, "SetVectorMask", len);
    if (len < 0) return set_vector_mask(0, 0);
    set_vector_mask(len >= 128 ? FULL_MASK
                    : len > 64 ? (1ULL << (len - 64)) - 1
                               : 0,
                    len >= 64 ? FULL_MASK : (1ULL << len) - 1);
}

/// Not documented, but production operators use it.
struct AscendCUtils {
    template <typename T, bool isSetMask = true>
    ASCSIM_FN static void SetMask(const uint64_t& maskHigh, const uint64_t& maskLow) {
        if (isSetMask) set_vector_mask(maskHigh, maskLow);
    }
    template <typename T, bool isSetMask = true>
    ASCSIM_FN static void SetMask(int32_t len) {
        if (isSetMask) SetVectorMask<T>(len);
    }
    template <typename T>
    ASCSIM_FN static void SetMaskCount() {
        set_mask_count();
    }
    template <typename T>
    ASCSIM_FN static void SetMaskNorm() {
        set_mask_norm();
    }
    /// One gives infinities and NaN, and zero saturates.
    ASCSIM_FN static void SetOverflow(uint64_t ctrlValue) { SetSaturationFlag<SaturationMode::FLOAT>(ctrlValue == 0); }
    template <bool isSetMask = true>
    ASCSIM_FN static void ResetMask() {
        if (isSetMask) AscendC::ResetMask();
    }
    ASCSIM_FN static int64_t GetRsvdCnt() { return ascsim_get_result(ascsim_abi::Result::GatheredCount); }
    static constexpr int32_t GetBitSize(int32_t bytes) { return bytes * ONE_BYTE_BIT_SIZE; }
    static constexpr int32_t GetC0Size() { return DEFAULT_C0_SIZE; }
    static constexpr int32_t GetC0Count(int32_t elementBytes) { return DEFAULT_C0_SIZE / elementBytes; }
};

}  // namespace AscendC
