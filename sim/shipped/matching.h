// Gives a case's arguments the names of the OpDef.
#pragma once

#include "sim/host/operator/process/host_reply.h"
#include "sim/shipped/aclnn_interface.h"
#include "sim/shipped/stated_case.h"

namespace ascsim {

/// For a case that states the kernel's own tensors. Both throw Error if it does not fit the operator.
ShippedCase match_kernel_case(const StatedCase& stated, const OperatorOutline& op);

/// For the arguments of an aclnn call, which go by name where the names are alike, and otherwise in order.
ShippedCase match_interface_case(StatedCase stated, const OperatorOutline& op, const ShippedInterface& interface);

}  // namespace ascsim
