// The files that --sarif, --junit and --vcd name. They replace only an earlier one of their kind, or an empty file.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "sim/cli/command.h"

namespace ascsim {

/// Before a command's work: throws if one may not be written, and removes the earlier ones, which would be stale.
void clear_named_files(const Arguments& arguments);

/// Writes the file that this option names, and creates its folder. Does nothing without the option.
void write_named_file(const Arguments& arguments, std::string_view option, std::string_view bytes);
/// The same for contents that are in a file, and may be too long for memory.
void copy_to_named_file(const Arguments& arguments, std::string_view option, const std::filesystem::path& contents);
void write_sarif(const Arguments& arguments, const std::vector<Diagnostic>& diagnostics);

/// For a file whose contents the command has already read and accepted.
void update_named_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace ascsim
