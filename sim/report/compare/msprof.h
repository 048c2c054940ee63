// Reads the CSV files of the vendor's profiler: OpBasicInfo and PipeUtilization from `msprof op`, and the op_summary
// and kernel_details of a whole application.
#pragma once

#include <filesystem>
#include <vector>

#include "sim/report/compare/profile.h"

namespace ascsim {

/// The launches in the CSV files of one folder. Files of other kinds are passed over. Throws Error.
std::vector<LaunchProfile> read_msprof(const std::vector<std::filesystem::path>& files);

}  // namespace ascsim
