// The files of a run's output folder. Each is written whole or not at all; a failure throws Error.
#pragma once

#include <filesystem>
#include <string_view>

#include "sim/report/result.h"

namespace ascsim {

constexpr std::string_view kSummaryFile = "summary.json";
constexpr std::string_view kTraceFile = "trace.json";
constexpr std::string_view kHtmlFile = "report.html";
constexpr std::string_view kBasicInfoFile = "OpBasicInfo.csv";
constexpr std::string_view kPipeUtilizationFile = "PipeUtilization.csv";

/// Writes summary.json, report.html and the CSV files into an existing folder, for failed runs too. What an earlier
/// run left there and this one has no counterpart of, such as a trace, is removed.
void write_reports(const RunResult& result, const std::filesystem::path& folder);

}  // namespace ascsim
