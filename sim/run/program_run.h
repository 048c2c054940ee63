// The pipeline of a program with its own main(): build it, then run it in a forked process with a device to launch on.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/config/run_spec.h"
#include "sim/report/result.h"
#include "sim/run/run_options.h"

namespace ascsim {

struct ProgramRequest {
    std::vector<std::filesystem::path> sources;
    /// For main(), after the program's name.
    std::vector<std::string> arguments;
    /// From --chip and --set.
    std::vector<Override> overrides;
    std::vector<Define> defines;
    std::vector<std::filesystem::path> include_dirs;
};

/// It does not throw. The program runs in the current folder, with this process's standard streams.
RunResult simulate(const ProgramRequest& request, const RunOptions& options);

}  // namespace ascsim
