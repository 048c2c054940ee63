// A case on its way to a run file.
#pragma once

#include <string>

#include "sim/config/run_spec.h"
#include "sim/shipped/shipped_case.h"
#include "sim/suite/case_result.h"

namespace ascsim {

struct PlannedCase {
    ShippedCase shipped;
    /// What its files' names start with.
    std::string stem;
    /// Every tensor has its dtype and shape. The run file is written from its `document`.
    RunSpec run;
    CaseResult result;
    /// The outputs whose shapes neither the case states nor the operator infers.
    std::vector<std::string> guessed_outputs;
    /// Whether an output's shape in the case differs from the inferred one, and no reference has sided with the latter.
    bool disputes_inference = false;
};

}  // namespace ascsim
