// The part of the driver that compiles and runs a program.
#pragma once

#include "sim/driver/request.h"
#include "sim/driver/run_options.h"
#include "sim/report/result.h"

namespace ascsim {

/// For Program::compiled. Throws Error.
std::string compile_program(const Program& program, const RunSpec& settings, const RunOptions& options);

RunResult simulate_program(const Program& program, const RunSpec& settings, const RunOptions& options);

}  // namespace ascsim
