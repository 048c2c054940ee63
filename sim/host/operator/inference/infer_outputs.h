// Runs an operator's shape and type inference.
#pragma once

#include "sim/host/operator/process/host_calls.h"

namespace ascsim {

/// For the process that has loaded the host code. The reply has every output of the call, and each has a dtype that
/// the OpDef lists. Throws Error.
HostReply infer_outputs(const RunSpec& run, const OperatorCall& call, const HostCaller& caller);

}  // namespace ascsim
