// Makes a call smaller, and keeps its lengths, offsets and indices in agreement with its shapes.
#pragma once

#include <vector>

#include "sim/init/search/call_space.h"

namespace ascsim {

/// In elements of all tensors together. A huge call is never launched, and a large one only if nothing smaller is
/// known.
constexpr double kHugeCall = 4e7;
constexpr double kLargeCall = 3e6;

/// Each has one extent of the large tensors halved, wherever it occurs. Those that are likeliest to be free come first.
/// Unless the call is huge, last axes and the values of attributes stay.
std::vector<GuessedCall> smaller_calls(const CallSpace& space, const GuessedCall& call);

/// With the first axis of its main input divided by about 16, if that is long enough. It is the safest to change.
GuessedCall with_fewer_rows(const CallSpace& space, GuessedCall call);

/// Halves any extents until it has at most this many elements. The host code is not asked.
GuessedCall shrunk(const CallSpace& space, GuessedCall call, double elements);

}  // namespace ascsim
