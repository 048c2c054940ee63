// The command lines that CMake gives a compiler and a linker, as a program for ascsim to build.
#pragma once

#include <string>
#include <vector>

#include "sim/driver/request.h"

namespace ascsim {

/// The text of an "object" or a "library": these words, and those of the lists that they name.
std::string list_of_words(const std::vector<std::string>& words);

/// Throws Error for a native library, a chip that is not simulated, or sources that disagree about a macro.
RunRequest program_of_words(const std::vector<std::string>& words);

}  // namespace ascsim
