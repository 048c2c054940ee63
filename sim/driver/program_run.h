// The part of simulate() that runs a program.
#pragma once

#include "sim/driver/request.h"
#include "sim/driver/run_options.h"
#include "sim/report/result.h"

namespace ascsim {

RunResult simulate_program(const Program& program, const RunSpec& settings, const RunOptions& options);

}  // namespace ascsim
