// The part of the driver that compiles and runs a program.
#pragma once

#include "sim/driver/request.h"
#include "sim/driver/run_options.h"
#include "sim/host/acl/program_host.h"
#include "sim/report/result.h"

namespace ascsim {

class ProgramOperators;

// The steps that a library's device takes too.
BuildOptions program_build(const Program& request, const RunSpec& settings, const RunOptions& options,
                           const ProgramOperators& operators);
/// A built program keeps its code, unless the chip or an operator's interface has changed since.
BuiltLibraries program_libraries(const Program& program, const BuildOptions& build, const ChipSpec& chip);
ProgramOptions program_options(const Program& request, const BuildOptions& build, const RunOptions& options);
void add_overlap(RunResult& result, const Streams& streams, const ChipSpec& chip);

/// Sets Program::compiled. Throws Error.
BuiltLibraries compile_program(Program& program, const RunSpec& settings, const RunOptions& options);

RunResult simulate_program(const Program& program, const RunSpec& settings, const RunOptions& options);

}  // namespace ascsim
