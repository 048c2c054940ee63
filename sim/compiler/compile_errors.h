// Turns a compiler's or a loader's complaints into one diagnostic at the user's line.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "sim/base/diagnostic.h"

namespace ascsim {

/// `unsupported` if the first error is about a part of Ascend C that we lack, else `compile-error`.
Diagnostic explain_compiler_output(std::string_view output,
                                   const std::function<bool(const std::string&)>& is_users_file);

/// The header that the preprocessor could not find, or nothing.
std::string missing_header_in(std::string_view output);

/// Whether g++ has rejected something that clang, which the device compiler is built on, accepts.
bool only_clang_accepts(std::string_view output);

/// Whether the first error is about a name that ascsim/core/standard_library.h would declare.
bool lacks_standard_library(std::string_view output);

}  // namespace ascsim
