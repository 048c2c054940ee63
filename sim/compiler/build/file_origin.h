// Whose a source file is.
#pragma once

#include <cstdint>
#include <string_view>

namespace ascsim {

/// Where generated files seem to be, in messages and debug information.
constexpr std::string_view kGeneratedFolder = "/(generated)/";

enum class FileOrigin : std::uint8_t { User, Ours, System };

/// Whether it is one of our headers, or a generated file.
bool is_own_file(std::string_view path);

}  // namespace ascsim
