// Whose a source file is.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace ascsim {

/// Where generated files seem to be, in messages and debug information.
constexpr std::string_view kGeneratedFolder = "/(generated)/";

enum class FileOrigin : std::uint8_t { User, Ours, System };

/// Whether it is one of our headers, or a generated file.
bool is_own_file(std::string_view path);

/// The path as reports name it: without `..`, unless a link makes that another file.
std::filesystem::path openable_form(const std::filesystem::path& path);

}  // namespace ascsim
