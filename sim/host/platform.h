// The chip that host code sees through PlatformAscendC, in an operator project and in a program alike.
#pragma once

#include <string>

#include "models/isa/chip_spec.h"

namespace ascsim {

/// Call it before any host code runs. The chip is copied.
void set_host_platform(const ChipSpec& chip);

/// The chip's family as an OpDef names it: ascend910b.
std::string soc_of(const ChipSpec& chip);

}  // namespace ascsim
