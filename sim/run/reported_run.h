// A run whose results go to an output folder.
#pragma once

#include <filesystem>

#include "sim/run/isolation.h"

namespace ascsim {

/// Creates the folder, or throws. Then it clears an earlier run's reports, so that none can pass for this run's, runs
/// the step and writes its reports. A report that cannot be written becomes a diagnostic of the result.
RunResult run_with_reports(const std::filesystem::path& folder, const RunStep& step);

}  // namespace ascsim
