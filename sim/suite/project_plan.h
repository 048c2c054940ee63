// Chooses the cases of one project, and writes a run file for each, with the values that it must give.
#pragma once

#include "sim/suite/case_result.h"
#include "sim/suite/project_search.h"
#include "sim/suite/test_request.h"

namespace ascsim {

/// It builds and runs the host code and the references, so call it in a process of its own. Of the cases that could
/// run, it keeps those of `shard`. Throws Error if the project as a whole cannot be tested.
ProjectResult plan_project(const FoundProject& project, const TestRequest& request, const Shard& shard);

}  // namespace ascsim
