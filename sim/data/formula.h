// An output's `formula`, as the stream of values that it gives.
#pragma once

#include <vector>

#include "sim/config/run_spec.h"
#include "sim/data/elements.h"

namespace ascsim {

/// The members of args, attrs, tiling and params, which formulas and reference scripts may use by name. Where a name
/// occurs twice, the first counts.
std::vector<const Value*> named_values(const RunSpec& run);

/// Doubles, computed on demand from the inputs' original values. Throws `invalid-input` if it cannot be computed.
Elements formula_elements(const RunSpec& run, const TensorSpec& output);

}  // namespace ascsim
