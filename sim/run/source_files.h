// The user's files that a source reaches, found by reading its text alone.
#pragma once

#include <filesystem>
#include <vector>

namespace ascsim {

/// The sources, or every source in those that are folders, and whatever they #include from beside them or from these
/// folders, even under a false #if. The order does not depend on where the files lie.
std::vector<std::filesystem::path> files_reached_from(const std::vector<std::filesystem::path>& sources,
                                                      const std::vector<std::filesystem::path>& include_dirs);

/// By its extension, whether a compiler would take it as a translation unit.
bool is_source_file(const std::filesystem::path& file);

}  // namespace ascsim
