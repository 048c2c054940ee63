// Whatever goes wrong in a run becomes a RunResult: an exception, a crash, or a process that was killed.
#pragma once

#include <functional>

#include "sim/base/process.h"
#include "sim/driver/run_options.h"
#include "sim/report/result.h"

namespace ascsim {

using RunStep = std::function<RunResult()>;

/// A result with this one diagnostic, and its status.
RunResult result_of(Diagnostic diagnostic);

/// An Error gives its diagnostic, exhausted memory gives `limit`, and any other exception is a bug of ours.
RunResult guarded(const RunStep& step);

/// What a child that returns encode_result() came to, however it ended.
RunResult result_of(const ProcessResult& end);

/// Runs a step, guarded, in a forked process. Ctrl-C ends that process and removes its unfinished files before it takes
/// effect here.
RunResult isolate(const RunOptions& options, const RunStep& step);

}  // namespace ascsim
