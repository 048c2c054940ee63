// What happens to a run's output tensors after the launch: they are checked, then saved.
#pragma once

#include <filesystem>
#include <vector>

#include "sim/data/output_check.h"
#include "sim/driver/pipeline/device_arguments.h"
#include "sim/driver/pipeline/testbench.h"
#include "sim/report/result.h"

namespace ascsim {

/// For a run that has no values to check.
std::vector<OutputReport> unchecked_outputs(const RunSpec& run);

/// Adds their uninitialised data and their mismatches to the findings.
std::vector<OutputReport> check_outputs(const RunSpec& run, const DeviceArguments& arguments, OutputChecker& checker,
                                        Testbench& testbench);

void save_tensors(const RunSpec& run, const DeviceArguments& arguments, const std::filesystem::path& folder);

/// Tells these tensors' bytes from any others.
std::string digest_of_tensors(const RunSpec& run, const DeviceArguments& arguments);

}  // namespace ascsim
