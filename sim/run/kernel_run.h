// The pipeline of a run file's launch: plan, build, bind, then in a forked process allocate, launch, check and save.
#pragma once

#include "sim/config/run_spec.h"
#include "sim/report/result.h"
#include "sim/run/request.h"
#include "sim/run/run_options.h"

namespace ascsim {

/// Neither throws, and a process may call them any number of times. They print nothing but what the kernel prints, and
/// write only the trace and the saved tensors, if options.out is set.
RunResult simulate(const RunSpec& run, const RunOptions& options);
RunResult simulate(const RunRequest& request, const RunOptions& options);

/// Notes the files that a run names as inputs. Those that its build or its script reads are noted then.
void note_inputs_of(const RunSpec& run);

/// Applies --strict. The two functions above do so themselves.
RunResult judged(RunResult result, const RunOptions& options);

}  // namespace ascsim
