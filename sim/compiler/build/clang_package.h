// The Clang that ascsim was built for, and the errors for when it is missing or stops.
#pragma once

#include <string>

#include "sim/base/process.h"

namespace ascsim {

/// The path of clang++. Its headers and the linker's files are found from it. Only `build --shared` starts it.
const char* clang_program();

Error clang_is_missing(const std::string& reason);

/// For a process of the compiler's that gave no answer. Throws `limit` if the host stopped it or refused it memory. A
/// crash is our own fault, and throws std::runtime_error.
[[noreturn]] void fail_for_stopped_compiler(const ProcessResult& result);

}  // namespace ascsim
