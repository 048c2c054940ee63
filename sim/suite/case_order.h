// The order in which to take a project's cases, so that a few of them already cover its files, dtypes and sizes.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/shipped/shipped_case.h"

namespace ascsim {

/// Of all the tensors whose shapes it states.
std::int64_t elements_of(const ShippedCase& shipped);

/// Those of unit tests come last.
std::vector<const ShippedCase*> in_testing_order(const std::vector<const ShippedCase*>& cases);

}  // namespace ascsim
