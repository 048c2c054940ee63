// An output's `formula`, as the stream of values that it gives.
#pragma once

#include <string>
#include <vector>

#include "sim/config/run_spec.h"
#include "sim/data/elements.h"

namespace ascsim {

/// The members of args, attrs (defaults included), tiling and params, which formulas and reference scripts may use by
/// name.
std::vector<const Value*> named_values(const RunSpec& run);

/// Doubles, computed on demand from the inputs' original values. Throws `invalid-input` if it cannot be computed.
Elements formula_elements(const RunSpec& run, const TensorSpec& output);

/// As those, but as a kernel would compute them: with each step rounded to the precision of the output's dtype.
Elements stepwise_formula_elements(const RunSpec& run, const TensorSpec& output);

/// Whether any formula of the run uses this name.
bool formulas_use(const RunSpec& run, const std::string& name);

}  // namespace ascsim
