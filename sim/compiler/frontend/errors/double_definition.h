// Explains a failed link from the objects' symbol tables.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/base/diagnostic.h"

namespace ascsim {

/// An error with both places, if two of the objects define the same function or variable.
std::optional<Diagnostic> find_double_definition(const std::vector<std::string_view>& objects);

}  // namespace ascsim
