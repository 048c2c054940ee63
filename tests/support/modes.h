// The rule that --timing-only, --no-checks and the cache change no cycle and no value, as a check on any run.
#pragma once

#include <yaml-cpp/yaml.h>

#include <functional>
#include <string>
#include <vector>

#include "tests/support/command.h"

namespace ascsim::test {

/// Options that make a run file's launch save each output that it does not save already.
std::vector<std::string> options_saving_outputs(const YAML::Node& run_file);

/// Runs the same thing again, with further options and an output folder of its own.
using Rerun = std::function<Finished(const std::vector<std::string>& options)>;

/// Checks that two runs took the same cycles, printed the same, and left the same bytes in the tensors that both saved.
/// With `saves_all`, the second must have saved every tensor that the first did.
void check_same_results(const Finished& first, const Finished& second, bool saves_all);

/// Checks `first` against the other modes. Those find in the cache whatever `first` had to compile.
void check_every_mode(const Finished& first, const Rerun& rerun);

}  // namespace ascsim::test
