// Reads the CSV files of the vendor's profiler: OpBasicInfo and PipeUtilization from `msprof op`, and the op_summary
// and kernel_details of a whole application.
#pragma once

#include <filesystem>
#include <vector>

#include "sim/report/profile.h"

namespace ascsim {

/// The launches in a folder and its subfolders, or in one file. Throws Error if there is none.
std::vector<LaunchProfile> read_msprof(const std::filesystem::path& path);

}  // namespace ascsim
