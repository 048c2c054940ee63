// Explains why a launch hangs: what each stuck pipe and core waits for, where, and who should have provided it.
#pragma once

#include <memory>
#include <vector>

#include "sim/runtime/worker.h"

namespace ascsim {

/// At least one of the workers has not finished, and the chip has nothing left to do.
Diagnostic explain_deadlock(const LaunchState& state, const std::vector<std::unique_ptr<Worker>>& workers);

/// Tells the listeners of every wait that hangs.
void announce_hung_waits(LaunchState& state, const std::vector<std::unique_ptr<Worker>>& workers);

}  // namespace ascsim
