// The rules of vector functions that a program's steps alone can break.
#pragma once

#include "models/ops/register/lane_flow.h"

namespace ascsim::reg {

/// Unaligned loads and stores, and Squeeze with its store. A tail that a stream never stores is cut from its step.
void check_streams(Program& program);

/// Masks of the wrong width, and sums that a tail's mask clears.
void check_masks(Program& program, LaneFlow& flow);

}  // namespace ascsim::reg
