// Runs every point of a grid, or of one shard of it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/explore/sweep/journal.h"

namespace ascsim {

struct SweepPlan {
    std::vector<Axis> axes;
    std::optional<SizeRange> edges;
    Shard shard;
    /// The words of an `ascsim run` command with the same run file and options.
    std::vector<std::string> run_command;
};

/// Keeps a journal in the folder, and takes up an unfinished one of the same sweep. `remark` gets news for the user.
SweepRecord run_sweep(const Experiment& experiment, const SweepPlan& plan, const std::filesystem::path& folder,
                      const std::function<void(std::string_view)>& remark);

/// A command with these settings added, as a shell takes it.
std::string command_for(std::vector<std::string> words, const Settings& settings);

}  // namespace ascsim
