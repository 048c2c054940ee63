// The words for an access in a message.
#pragma once

#include "models/isa/access.h"

namespace ascsim {

inline const char* verb_of(AccessMode mode) { return mode == AccessMode::Read ? "reads" : "writes"; }

}  // namespace ascsim
