// CMake's $<...>, which it evaluates only when it writes a build system.
#pragma once

#include <string>
#include <string_view>

namespace ascsim {

/// As for C++ in a Release build. An expression that asks about a target gives nothing.
std::string evaluate_generator_expressions(std::string_view text);

}  // namespace ascsim
