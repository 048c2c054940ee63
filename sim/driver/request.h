// What to simulate: a run file or a program, together with what the command line changes in it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/config/run_spec.h"

namespace ascsim {

struct RunRequest {
    std::filesystem::path file;
    /// From --chip, --set and -D, in that order.
    std::vector<Override> overrides;
    /// From -I, absolute. They are searched before the run file's own.
    std::vector<std::filesystem::path> include_dirs;

    /// The same with further overrides, which win.
    RunRequest with(const std::vector<Override>& more) const;
    /// Throws Error.
    RunSpec load() const;
};

/// Sources that have their own main().
struct ProgramRequest {
    std::vector<std::filesystem::path> sources;
    /// For main(), after the program's name.
    std::vector<std::string> arguments;
    /// From --chip and --set.
    std::vector<Override> overrides;
    std::vector<Define> defines;
    std::vector<std::filesystem::path> include_dirs;
};

}  // namespace ascsim
