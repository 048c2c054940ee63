// Two runs side by side: by launch, by pipe and by source line.
#pragma once

#include <string>

#include "sim/report/compare/profile.h"
#include "sim/report/style.h"

namespace ascsim {

/// Changes are from `a` to `b`, except that a simulation is always given as its error against a measurement. Throws
/// Error if the two have no kernel in common.
std::string comparison_text(const Profile& a, const Profile& b, const Style& style);

}  // namespace ascsim
