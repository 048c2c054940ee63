// summary.json: a run's figures for scripts. It holds nothing that differs between two runs of the same launch.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "sim/report/result.h"

namespace ascsim {

constexpr int kSummarySchema = 1;

/// Gives the text piece by piece, so that a run of many launches never holds all of it.
void write_summary(const RunResult& result, const std::function<void(std::string_view)>& write);
std::string summary_json(const RunResult& result);

}  // namespace ascsim
