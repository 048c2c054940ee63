// The small changes to a call that could make an operator's host code accept it.
#pragma once

#include <vector>

#include "sim/host/operator/process/comparison_log.h"
#include "sim/init/search/call_space.h"

namespace ascsim {

/// A check such as `rank != 4` or `x.dim(1) != w.dim(0)` compares a number of the call with the one that it wants.
/// These put each side of the comparison wherever the call has the other.
std::vector<GuessedCall> changes_for(const CallSpace& space, const GuessedCall& call, const HostComparison& comparison);

/// For the checks that compare no integers: other optional tensors, attributes, dtypes and shapes.
std::vector<GuessedCall> blind_changes(const CallSpace& space, const GuessedCall& call);

}  // namespace ascsim
