// Runs an operator's tiling function for a run file's tensors, and works out the kernel that its answers call for.
#pragma once

#include "sim/config/run_spec.h"
#include "sim/host/operator/operator_call.h"
#include "sim/host/operator/process/host_reply.h"
#include "sim/host/operator/sources/project_layout.h"

namespace ascsim {

/// As bind_call, with the names of the entry's parameters from the kernel's source.
OperatorCall bind_run(const RunSpec& run, const Operator& op, const ProjectLayout& layout, const ChipSpec& chip);

/// For the process that has loaded the host code. Throws Error.
HostReply run_tiling(const RunSpec& run, const Operator& op, const ProjectLayout& layout, const ChipSpec& chip,
                     double timeout_seconds);

}  // namespace ascsim
