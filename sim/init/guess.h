// Guesses a run file for a kernel's source or an operator project.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/config/run_spec.h"

namespace ascsim {

struct GuessRequest {
    std::filesystem::path kernel;
    /// Empty for the first.
    std::string entry;
    std::optional<std::string> chip;
    std::vector<Define> defines;
    std::vector<std::filesystem::path> include_dirs;
    /// Where the run file will be saved, since its paths count from there. If that is empty, they are absolute.
    std::filesystem::path folder;
};

/// The run file's text, with comments. Throws Error.
std::string guess_run_file(const GuessRequest& request);

}  // namespace ascsim
