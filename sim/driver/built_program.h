// The file that `ascsim build` makes: a shell script that starts ascsim, followed by the compiled program.
#pragma once

#include <filesystem>

#include "sim/driver/request.h"
#include "sim/driver/run_options.h"

namespace ascsim {

/// Compiles the request's program, and makes the file executable. Throws Error.
void build_program(const RunRequest& request, const RunOptions& options, const std::filesystem::path& file);

/// Throws Error for a file that another build of ascsim has made.
RunRequest read_built_program(const std::filesystem::path& file);

}  // namespace ascsim
