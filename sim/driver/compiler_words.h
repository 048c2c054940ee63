// The command lines that CMake or a user gives the vendor's compiler, as work for ascsim.
#pragma once

#include <string>
#include <vector>

namespace ascsim {

/// Makes the file that `-o` names: a program, or with `-shared` a library. An object or a static library is only a list
/// of sources and options, since ascsim compiles a program as a whole. A folder among the words is an operator project.
/// Throws Error.
void run_compiler_command(const std::vector<std::string>& words);

}  // namespace ascsim
