// summary.json: a run's figures for scripts. It holds nothing that differs between two runs of the same launch.
#pragma once

#include <string>

#include "sim/report/result.h"

namespace ascsim {

constexpr int kSummarySchema = 1;

std::string summary_json(const RunResult& result);

}  // namespace ascsim
