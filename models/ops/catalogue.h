// The instruction set: every operation, gathered from the table of each family.
#pragma once

#include <span>

#include "models/isa/operation.h"

namespace ascsim {

/// In the order of Opcode.
std::span<const Operation* const> all_operations();

inline const Operation& operation_of(Opcode opcode) { return *all_operations()[index_of(opcode)]; }

}  // namespace ascsim
