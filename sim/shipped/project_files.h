// Lists a project's files, and tells which chips a name stands for.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "models/isa/chip_spec.h"

namespace ascsim {

/// Sorted, at any depth, without hidden ones and those in build folders. Empty if there is no such folder.
std::vector<std::filesystem::path> project_files(const std::filesystem::path& folder);

/// The words in a path, a name or a text that name chips, in lower case: arch35, ascend910b3.
std::vector<std::string> chips_named_in(const std::string& text);

/// Whether some chips are named, and none is of this one's generation.
bool only_other_chips(const std::vector<std::string>& names, const ChipSpec& chip);

}  // namespace ascsim
