// The files of an output folder. Each is written whole or not at all; a failure throws Error.
#pragma once

#include <filesystem>

#include "sim/report/result.h"

namespace ascsim {

constexpr const char* kSummaryFile = "summary.json";
constexpr const char* kTraceFile = "trace.json";
constexpr const char* kPrintsFile = "kernel-output.txt";
constexpr const char* kHtmlFile = "report.html";
constexpr const char* kBasicInfoFile = "OpBasicInfo.csv";
constexpr const char* kPipeUtilizationFile = "PipeUtilization.csv";
constexpr const char* kSweepTableFile = "sweep.csv";
constexpr const char* kSweepPlotFile = "sweep.svg";
constexpr const char* kWinnerFile = "best.yaml";

/// Writes summary.json, report.html and the CSV files into an existing folder, for failed runs too.
void write_reports(const RunResult& result, const std::filesystem::path& folder);

}  // namespace ascsim
