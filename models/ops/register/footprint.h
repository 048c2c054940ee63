// The bytes of UB that a program touches, as the operands and the footprint of its instruction.
#pragma once

#include "models/ops/register/lane_flow.h"

namespace ascsim::reg {

/// Each load or store in the source becomes an operand, with the bounds of the buffer in which it starts. It throws
/// Fault for an address that is misaligned or outside UB.
void find_footprint(Program& program, LaneFlow& flow, Instruction& instruction, Range ub,
                    const BufferFinder& find_buffer);

}  // namespace ascsim::reg
