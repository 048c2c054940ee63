// Runs the references that a project ships, and puts what they give into the cases' run files.
#pragma once

#include <filesystem>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/host/operator/process/host_reply.h"
#include "sim/suite/planned_case.h"

namespace ascsim {

/// The data files go into `folder`, and the run files name them without it. A case that cannot be checked is told why.
void add_expected_values(std::vector<PlannedCase>& cases, const OperatorOutline& op, const ChipSpec& chip,
                         const std::filesystem::path& folder, double timeout_seconds);

}  // namespace ascsim
