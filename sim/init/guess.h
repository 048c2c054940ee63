// Guesses a run file for a kernel's source or an operator project.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/driver/request.h"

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
    /// For an operator project: further settings, as from --set.
    std::vector<Override> overrides;
    /// The name of the project's file that the user gave, which may say which of its operators is meant.
    std::string file_stem;
};

/// The run file's text, with comments. Throws Error.
std::string guess_run_file(const GuessRequest& request);

/// For a request whose file is an operator project's folder: gives it a document that runs. Throws Error.
RunRequest with_guessed_call(RunRequest request);

}  // namespace ascsim
