// Helpers with which an API function fills in an ascsim_abi::Call.
#pragma once

#include "ascsim/tensor.h"

namespace ascsim_api {

template <template <typename> class AnyTensor, typename T>
ASCSIM_FN Operand operand(const AnyTensor<T>& tensor, int32_t block_stride = 1, int32_t repeat_stride = 8) {
    return {&tensor.raw, kDType<T>, block_stride, repeat_stride};
}

/// A scalar's bits, for Call::scalar.
template <typename T>
ASCSIM_FN uint64_t bits_of(T value) {
    uint64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof(T) < sizeof(bits) ? sizeof(T) : sizeof(bits));
    return bits;
}

template <typename T>
ASCSIM_FN T from_bits(uint64_t bits) {
    T value;
    __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof(T));
    return value;
}

/// Issues an instruction that has parameters and no lanes.
template <size_t count>
ASCSIM_FN void issue(const char* api, const char* operation, Operand dst, Operand src,
                     const int64_t (&parameters)[count], uint64_t scalar = 0) {
    const Call call{api, operation, {dst, src}, MaskForm::None, {}, 0, scalar, parameters, count, nullptr, 0};
    ascsim_issue(&call);
}

/// Ends the launch: valid Ascend C that the simulator lacks.
ASCSIM_FN void unsupported(const char* what) {
    ascsim_complain(Complaint::Unsupported, "", "%s is not supported", what);
}

/// Ends the launch: an API that the chosen chip lacks.
ASCSIM_FN void not_on_this_chip(const char* what, const char* hint = "") {
    ascsim_complain(Complaint::BadParameter, hint, "this chip does not have %s", what);
}

/// Ends the launch if an argument is outside its documented range.
ASCSIM_FN void require_range(const char* api, const char* name, int64_t value, int64_t low, int64_t high) {
    if (value >= low && value <= high) return;
    ascsim_complain(Complaint::BadParameter, "", "%s: %s is %ld, but must be from %ld to %ld", api, name, value, low,
                    high);
}

}  // namespace ascsim_api
