// Makes a run file for an operator project from its OpDef.
#pragma once

#include <filesystem>
#include <string>

#include "models/isa/chip_spec.h"
#include "sim/compiler/build/build_options.h"
#include "sim/init/draft.h"

namespace ascsim {

/// `entry` picks the operator in a project that has several. The settings lack `kernel`. Throws Error.
RunFileDraft draft_for_operator(const std::filesystem::path& folder, const BuildOptions& build,
                                const std::string& entry, const ChipSpec& chip);

}  // namespace ascsim
