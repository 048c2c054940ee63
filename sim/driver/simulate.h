// One run, from the user's sources to a result.
//
// No simulate() throws, and a process may call them any number of times. They print nothing but what the user's code
// prints, and write only the trace and the saved tensors, if options.out is set.
#pragma once

#include "sim/config/run_spec.h"
#include "sim/driver/request.h"
#include "sim/driver/run_options.h"
#include "sim/report/result.h"

namespace ascsim {

/// A run file's launch: plan, build and bind, then in a forked process allocate, launch, check and save.
RunResult simulate(const RunSpec& run, const RunOptions& options);
/// A program runs in the current folder, with this process's standard streams.
RunResult simulate(const RunRequest& request, const RunOptions& options);

}  // namespace ascsim
