// Copies that end in the memory of another core of the group, on a chip that has such paths.
#pragma once

#include "sim/runtime/abi/api_call.h"

namespace ascsim {

/// The memory that a call's destination lies in, as the issuing core names it. A kernel says only UB or L1.
Space destination_space(const ascsim_abi::Call& call, const Issuer& issuer);

/// Throws Fault if the instruction reaches into a core that the launch does not start.
void require_other_cores(const Instruction& instruction, const Issuer& issuer);

}  // namespace ascsim
