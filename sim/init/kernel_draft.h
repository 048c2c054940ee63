// Guesses a run file for a bare kernel, from its entry's signature and from how its source uses each parameter.
#pragma once

#include <string>

#include "models/isa/chip_spec.h"
#include "sim/compiler/build/build_options.h"
#include "sim/init/draft.h"

namespace ascsim {

/// `entry` may be empty, for the first. The settings lack `kernel`. Throws Error.
RunFileDraft draft_for_kernel(const BuildOptions& build, const std::string& entry, const ChipSpec& chip);

}  // namespace ascsim
