// Object files into a shared library, by the system's linker.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/compiler/build/build_request.h"

namespace ascsim {

/// Returns the library's bytes, or throws Error. Its files go into `folder`.
std::string link_library(const std::vector<std::string_view>& objects, BuildTarget target,
                         const std::filesystem::path& folder);

}  // namespace ascsim
