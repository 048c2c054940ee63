// Calls the simulator before each access of device code that may reach UB or GM.
//
// The hooks go in before the optimiser can merge, move or drop an access, and it can do none of that to a hook. So
// the simulator hears of the same accesses, at the same lines, whether or not the kernel is optimised.
#pragma once

#include "sim/compiler/passes/roles.h"

namespace ascsim {

/// It also tests the kernel's other loads for the pattern of unset variables.
void add_access_hooks(llvm::Module& module, const Roles& roles);

}  // namespace ascsim
