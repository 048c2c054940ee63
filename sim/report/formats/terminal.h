// What `ascsim run` shows on standard output: times, each pipe's share, a timeline, advice and the outputs' checks.
#pragma once

#include <string>

#include "sim/report/result.h"
#include "sim/report/style.h"

namespace ascsim {

/// Without the diagnostics, which belong on standard error. Empty for a run in which nothing was launched.
std::string terminal_report(const RunResult& result, const Style& style);

}  // namespace ascsim
