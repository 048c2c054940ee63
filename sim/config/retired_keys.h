// The keys of chip files that an earlier timing model read, and this one does not.
#pragma once

#include <string>
#include <vector>

#include "sim/config/value.h"

namespace ascsim {

/// Removes them from a chip's document, and gives a sentence for each. One from the command line is refused, since
/// whoever sets it now expects an effect.
std::vector<std::string> take_retired_keys(Value& document);

}  // namespace ascsim
