// The Clang that ascsim was built for, and the errors for when it is missing or stops.
#pragma once

#include <string>

#include "sim/base/process.h"

namespace ascsim {

/// The path of clang++. Its headers and the linker's files are found from it. Only `build --shared` starts it.
const char* clang_program();

Error clang_is_missing(const std::string& reason);

/// For a process of the compiler's that gave no answer.
Error compiler_stopped(const ProcessResult& result);

}  // namespace ascsim
