// Diagnostics as SARIF 2.1.0, for editors and code-scanning services.
#pragma once

#include <string>
#include <vector>

#include "sim/base/diagnostic.h"

namespace ascsim {

std::string sarif_json(const std::vector<Diagnostic>& diagnostics);

}  // namespace ascsim
