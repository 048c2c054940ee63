// What run files and chip files have in common: a format version, and paths to other files.
#pragma once

#include <filesystem>

#include "sim/config/value.h"

namespace ascsim {

constexpr int kFormatVersion = 1;

/// Throws if `version` is given and is not ours.
void check_format_version(const Value& document);

/// What a relative path starts from: the folder of its file, or the current one if it is from the command line.
std::filesystem::path base_folder(const Value& path, const std::filesystem::path& folder);
/// Absolute, and with backslashes read as separators unless a file has them in its name.
std::filesystem::path resolve_path(const Value& path, const std::filesystem::path& folder);

/// Whether a value of `chip` or `extends` is a path, rather than a built-in chip's name.
bool names_chip_file(const Value& chip, const std::filesystem::path& folder);

}  // namespace ascsim
