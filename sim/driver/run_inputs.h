// What a run depends on, as far as that is known without building it: the user's files, and the compiler.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/config/run_spec.h"

namespace ascsim {

/// The sources, or every source in those that are folders, and whatever they #include from beside them or from these
/// folders, even under a false #if. The order does not depend on where the files lie.
std::vector<std::filesystem::path> files_reached_from(const std::vector<std::filesystem::path>& sources,
                                                      const std::vector<std::filesystem::path>& include_dirs);

/// By its extension, whether a compiler would take it as a translation unit.
bool is_source_file(const std::filesystem::path& file);

/// Notes the files that a run names as inputs. Those that its build or its script reads are noted then.
void note_inputs_of(const RunSpec& run);

/// Changes when the compiler does, or a variable that steers it.
std::string compiler_identity();
/// The part of the identity that another machine can share.
std::string compiler_settings();

}  // namespace ascsim
