// From a kernel's tensors to the model's addresses, and the checks that keep every access inside a memory.
// Overruns that stay inside one are for a listener to find.
#pragma once

#include <string_view>

#include "models/isa/instruction.h"
#include "sim/include/ascsim/abi.h"
#include "sim/runtime/issue/issuer.h"

namespace ascsim {

inline bool has_memory(const ascsim_abi::Tensor& tensor) {
    return tensor.space != Space::None && index_of(tensor.space) < kSpaceCount;
}
/// Ends the launch for the use of a tensor that has none.
[[noreturn]] void fail_without_memory(const ascsim_abi::Tensor& tensor);

Operand operand_from(const Issuer& issuer, const ascsim_abi::Tensor& tensor);
Operand operand_from(const Issuer& issuer, const ascsim_abi::Operand& operand);
/// The operand for a pointer into GM.
Operand operand_at(const Issuer& issuer, const void* pointer);

/// Throws Fault or Error unless a range of an operand can be reached. `who` is the call that tries.
void require_reachable(const Issuer& issuer, std::string_view who, const Operand& operand, AccessMode mode,
                       Range range);

/// Whether reading a range needs values, as anything but tiling data does.
bool holds_tensor_data(const Issuer& issuer, const Operand& operand);

}  // namespace ascsim
