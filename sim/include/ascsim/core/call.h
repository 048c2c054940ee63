// Helpers with which an API function fills in an ascsim_abi::Call.
#pragma once

#include "ascsim/buffers/tensor.h"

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

/// An operation with its parameters. It refers to them, so make it within the call that issues it.
template <Opcode opcode>
ASCSIM_FN Operation with(const ascsim::ParametersOf<opcode>& parameters) {
    return {opcode, sizeof(parameters) / sizeof(int64_t), &parameters};
}

/// Issues an instruction that has no lanes.
ASCSIM_FN void issue(const char* api, const Operation& operation, Operand dst, Operand src, uint64_t scalar = 0) {
    const Call call{api, operation, {dst, src}, MaskForm::None, {}, 0, scalar, nullptr, 0};
    ascsim_issue(&call);
}

/// Ends the launch: valid Ascend C that the simulator lacks.
ASCSIM_FN void unsupported(const char* what) {
    ascsim_complain(Complaint::Unsupported, "", "%s is not supported", what);
}

/// An API that the chosen chip lacks. It ends the launch, unless the device builds the call and leaves it out.
ASCSIM_FN void not_on_this_chip(const char* what, const char* hint = "", Complaint kind = Complaint::BadParameter) {
    ascsim_complain(kind, hint, "this chip does not have %s", what);
}

constexpr const char* kNeeds950 = "only the Ascend 950 has it: run with --chip ascend950";

/// False for a copy that a mixed kernel means for its other kind of core. That kind may pass any arguments.
ASCSIM_FN bool copies_here(Operand dst, Operand src) {
    const bool in_ub = dst.tensor->space == Space::Ub || src.tensor->space == Space::Ub;
    return g_coreType != (in_ub ? AscendC::AIC : AscendC::AIV);
}

}  // namespace ascsim_api
