// What a run's result says when ascsim, and not the user, chose its tensors.
#pragma once

#include "sim/config/run_spec.h"
#include "sim/report/result.h"

namespace ascsim {

/// Whether it is an error that a right kernel can have too, if its shapes, values or attributes do not go together.
bool may_come_from_guess(const Diagnostic& diagnostic);

/// Says so beside each such error.
void blame_guess(const RunSpec& run, RunResult& result);

/// "x: half [8, 128]; y: half [8]; axis: 1"
std::string describe_call(const RunSpec& run);

}  // namespace ascsim
