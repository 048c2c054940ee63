// Within a vector function the chip keeps dependences through registers, but not those through UB.
#pragma once

#include "models/ops/register/program.h"

namespace ascsim::reg {

/// Adds a flaw for each pair of calls that touch the same bytes with no LocalMemBar between them.
void check_memory_order(const Program& program, std::span<const Touch> touches, std::vector<Flaw>& flaws);

}  // namespace ascsim::reg
