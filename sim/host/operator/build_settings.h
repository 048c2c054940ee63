// What an operator project's own build files say about how its kernel is compiled.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "sim/base/diagnostic.h"

namespace ascsim {

struct BuildSettings {
    /// The place that turns the device compiler's automatic synchronisation off, if one does.
    std::optional<Location> auto_sync_off;
};

/// For the operator of this type, such as AddCustom, on a family of chips, such as ascend910b.
/// Throws Error for a build file that cannot be read.
BuildSettings read_build_settings(const std::filesystem::path& folder, const std::string& type, const std::string& soc);

/// A sentence that names the place as seen from the project's folder, so that it is the same on every machine.
std::string auto_sync_off_text(const Location& place, const std::filesystem::path& folder);

}  // namespace ascsim
