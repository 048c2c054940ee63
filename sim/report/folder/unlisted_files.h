// Tells by their contents which files ascsim wrote, where no list says so: in a folder of version 0.1, in one that was
// copied without its hidden files, and for a file that an option names.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sim/config/run_spec.h"
#include "sim/report/folder/owned_folder.h"

namespace ascsim {

/// Whether the file has this text near its start.
bool opens_with_mark(const std::filesystem::path& file, std::string_view mark);

/// These do nothing in a folder whose list is up to date. `saved` are the tensors that the coming run saves.
void adopt_run_files(OwnedFolder& folder, const std::vector<const TensorSpec*>& saved);
void adopt_sweep_files(OwnedFolder& folder);

}  // namespace ascsim
