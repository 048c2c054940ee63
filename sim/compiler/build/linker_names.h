// Names as the linker and the loader spell them.
#pragma once

#include <string>

#include "sim/base/diagnostic.h"

namespace ascsim {

/// A C++ name from a linker name. Any other name stays as it is.
std::string demangled(const std::string& symbol);

/// For a linker name that nothing defines: `unsupported` if it is the toolkit's, else `compile-error`.
Diagnostic explain_undefined_symbol(const std::string& symbol);

}  // namespace ascsim
