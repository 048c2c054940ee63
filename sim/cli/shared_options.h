// The options of every command that simulates.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/cli/command.h"
#include "sim/cli/named_files.h"
#include "sim/driver/request.h"
#include "sim/driver/run_options.h"
#include "sim/explore/experiment.h"

namespace ascsim {

constexpr Option kOutOption{"out,o", "DIR", "Output folder, created if missing (default ascsim-out)"};
constexpr Option kChipOption{"chip", "NAME_OR_FILE", "The chip to simulate (default 910B1)"};
constexpr Option kDefineOption{"define,D", "NAME[=VALUE]", "Define a macro"};
constexpr Option kIncludeOption{"include,I", "DIR", "Search a folder for headers"};
constexpr Option kJobsOption{"jobs,j", "N",
                             "Number of parallel simulations (default: one for each processor, or 1 for a program)"};
constexpr Option kVaryOption{
    "vary", "KEY=VALUES", "A key (as for --set) and its values, such as 1,2,4 or 256..4096:256 or 128..16384:x2", true};
constexpr Option kSarifOption{"sarif", "FILE", "Also write the diagnostics as SARIF"};

/// A command's own options, followed by those that say what to simulate and how.
std::vector<Option> with_simulation_options(std::vector<Option> own);

std::filesystem::path output_folder_of(const Arguments& arguments);
/// From --chip and --set.
std::vector<Override> overrides_of(const Arguments& arguments);
std::vector<Define> defines_of(const Arguments& arguments);
std::vector<std::filesystem::path> include_dirs_of(const Arguments& arguments);
/// For one run file, or the sources of one program.
RunRequest request_of(const Arguments& arguments, const std::vector<std::string>& files);
/// The `ascsim run` that simulates the same, word by word.
std::vector<std::string> run_command_of(const Arguments& arguments);
/// Its `out` is empty.
RunOptions run_options_of(const Arguments& arguments);
std::vector<Axis> axes_of(const Arguments& arguments);
/// From --jobs.
std::size_t workers_of(const Arguments& arguments);
Experiment experiment_of(const Arguments& arguments);

}  // namespace ascsim
