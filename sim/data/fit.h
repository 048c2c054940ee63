// Refuses data that its tensor's dtype cannot hold, which would otherwise silently become other values.
#pragma once

#include <string>

#include "sim/config/run_spec.h"
#include "sim/data/elements.h"

namespace ascsim {

/// Rounding is allowed. Wrapping around, overflowing to infinity and a bool other than 0 or 1 are not.
/// Reads the elements only if their type has such values. `title` names them in the error, which is thrown at `place`.
void require_fit(Elements elements, const TensorSpec& tensor, const std::string& title, const Value& place);

}  // namespace ascsim
