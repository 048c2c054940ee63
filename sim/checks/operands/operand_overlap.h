// Finds vector instructions that overwrite their own input before they have read it.
#pragma once

#include "sim/checks/context.h"

namespace ascsim {

void check_operand_overlap(CheckContext& context, const Instruction& instruction);

}  // namespace ascsim
