// The open libraries that kernels include. They come from the user's own checkout.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/compiler/build/build_request.h"

namespace ascsim {

/// Adds the folders and macros that a library's own build gives, for each checkout that holds a source or that an
/// include folder names. The request's paths must be absolute.
void add_open_libraries(BuildRequest& request);

/// Where to get a missing header, if it belongs to such a library.
std::optional<std::string> open_library_hint(std::string_view header);

}  // namespace ascsim
