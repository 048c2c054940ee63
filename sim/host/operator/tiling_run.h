// Runs an operator's tiling function for a run file's tensors, and works out the kernel that its answers call for.
#pragma once

#include "sim/config/run_spec.h"
#include "sim/host/operator/host_reply.h"
#include "sim/host/operator/operator_def.h"
#include "sim/host/operator/project_layout.h"

namespace ascsim {

/// For the process that has loaded the host code. Throws Error.
HostReply run_tiling(const RunSpec& run, const Operator& op, const ProjectLayout& layout, const ChipSpec& chip,
                     double timeout_seconds);

}  // namespace ascsim
