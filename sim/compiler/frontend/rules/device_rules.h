// What the device compiler would refuse, in the code that an entry reaches.
#pragma once

#include <vector>

#include "models/arch/generation.h"
#include "sim/base/diagnostic.h"
#include "sim/compiler/frontend/reach.h"

namespace ascsim {

/// One `not-on-device` for each rule and line of the user's.
std::vector<Diagnostic> check_device_rules(const Reach& reach, const Generation& chip);

}  // namespace ascsim
