// Launches in the CSV files of the vendor's profiler, `msprof op`, with its columns for the 910B.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sim/report/launch_report.h"

namespace ascsim {

/// OpBasicInfo.csv: a row for each launch.
std::string basic_info_csv(std::span<const LaunchReport> launches);

/// PipeUtilization.csv: a row for each block on each of its cores, launch after launch. What the model does not have,
/// such as the instruction cache, is NA.
std::string pipe_utilization_csv(std::span<const LaunchReport> launches);

/// A pipe's name in the columns: the `vec` of `aiv_vec_time(us)`.
std::string_view column_name(Pipe pipe);

/// Quoted where CSV needs it, and with an apostrophe before what a spreadsheet would take for a formula.
std::string csv_field(std::string_view text);

}  // namespace ascsim
