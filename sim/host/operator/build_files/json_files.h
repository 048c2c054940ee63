// The JSON files of a project's build: the library's list of operators, and CMake's presets.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/host/operator/build_files/compile_options.h"

namespace ascsim {

/// What ascendc_config.json says about one operator on one family of chips.
struct ListedOperator {
    OptionList options;
    std::optional<SyncChoice> auto_sync;
};

/// Whether a compute unit is this family, such as ascend910b, or one of its chips: Ascend910B1, Ascend910A.
bool names_family(const std::vector<std::string>& units, const std::string& soc);

/// These throw Error for a damaged file.
std::optional<ListedOperator> listed_operator(const std::filesystem::path& file, const std::string& type,
                                              const std::string& soc);
/// The cache variables of the first preset in CMakePresets.json.
std::map<std::string, std::string> preset_variables(const std::filesystem::path& file);

}  // namespace ascsim
