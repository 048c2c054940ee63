// The files that `ascsim build` makes. A program is a shell script that starts ascsim, followed by the compiled code.
#pragma once

#include <filesystem>

#include "sim/driver/request.h"
#include "sim/driver/run_options.h"

namespace ascsim {

/// Compiles the request's program, and makes the file executable. Throws Error.
void build_program(const RunRequest& request, const RunOptions& options, const std::filesystem::path& file);

struct LibraryLinks {
    /// Libraries and objects that other compilers have made.
    std::vector<std::filesystem::path> native;
    /// Its sources and options, for a program that links it through `ascsim cc`.
    std::vector<std::string> own_words;
};

/// The same for a shared library, which also exports the aclnn functions of the request's projects.
void build_library(RunRequest request, const RunOptions& options, const std::filesystem::path& file,
                   const LibraryLinks& links = {});

/// Throws Error for a file that another build of ascsim has made.
RunRequest read_built_program(const std::filesystem::path& file);
/// The same from the bytes that a file keeps. `file` is empty for a library.
RunRequest kept_request(std::string_view bytes, const std::filesystem::path& file = {});

/// Applies $ASCSIM_CHIP.
RunRequest with_chip_of_environment(const RunRequest& request);

}  // namespace ascsim
