// Whether strided accesses share a byte, worked out on their descriptors.
#pragma once

#include <optional>

#include "models/isa/access.h"

namespace ascsim {

/// Some of the bytes of `range` that the access touches, if it touches any.
std::optional<Range> shared_bytes(const Access& access, Range range);
/// Some of the bytes inside `window` that both touch, if there are any.
std::optional<Range> shared_bytes(const Access& a, const Access& b, Range window);

}  // namespace ascsim
