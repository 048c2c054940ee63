// Diagnostics as compilers print them, so that editors link them.
#pragma once

#include <string>
#include <vector>

#include "sim/base/diagnostic.h"
#include "sim/report/style.h"

namespace ascsim {

/// `add.cpp:44: error[race]: ...`, then the source line, the other locations and the hint.
std::string diagnostic_text(const Diagnostic& diagnostic, const Style& style);

/// Prints them on standard error.
void print_diagnostics(const std::vector<Diagnostic>& diagnostics);

}  // namespace ascsim
