// Adds to a run what its file may leave to the operator: the outputs' shapes and dtypes, and the attributes' names and
// defaults.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/config/run_spec.h"
#include "sim/host/operator/process/host_reply.h"

namespace ascsim {

/// `attrs` as a map, even if it is a list. Throws `invalid-input` for one that the operator does not have.
Value named_attributes(const Value& attrs, const std::string& type, const std::vector<std::string>& names);

void complete_attributes(RunSpec& run, const std::string& type, const std::vector<AttributeOutline>& attributes);

/// Extents of one do not count, and a stated shape that is flat stands for any of its size.
bool same_layout(std::vector<std::int64_t> stated, std::vector<std::int64_t> inferred);

/// Returns a sentence for each stated shape that differs from the inferred one. Throws `invalid-input` for an output
/// whose shape is neither stated nor inferred.
std::vector<std::string> complete_outputs(RunSpec& run, const std::vector<InferredOutput>& inferred);

}  // namespace ascsim
