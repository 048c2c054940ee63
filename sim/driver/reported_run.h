// A run whose results go to an output folder. What the run before left there is removed, so that nothing can pass for
// this run's. A file that cannot be written becomes a diagnostic of the result.
#pragma once

#include <filesystem>

#include "sim/driver/request.h"
#include "sim/driver/run_options.h"
#include "sim/report/result.h"

namespace ascsim {

/// Throws if another run is using the folder, or if a report would replace a file that is not an earlier run's.
/// It sets options.out, and needs an InputLog.
RunResult run_with_reports(const std::filesystem::path& folder, const RunRequest& request, const RunOptions& options);

/// For a run that has left its trace in the private folder `kept`. Throws Error.
void publish_reports(const std::filesystem::path& folder, const RunResult& result, const std::filesystem::path& kept);

/// For a run that ended, with this result, before its run file was loaded.
RunResult report_refusal(const std::filesystem::path& folder, const RunRequest& request, const RunResult& result);

}  // namespace ascsim
