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

/// The host sources of the libraries whose checkouts hold one of the folders.
std::vector<std::filesystem::path> open_library_sources(const std::vector<std::filesystem::path>& include_dirs);
/// Such a source is built without the user's options, so that every project shares its object in the cache.
BuildRequest request_for_source(BuildRequest request, const std::filesystem::path& source);

/// Where to get a missing header, if it belongs to such a library.
std::optional<std::string> open_library_hint(std::string_view header);

}  // namespace ascsim
