// Works out what the kernel's own code costs on the device, and makes the kernel count the steps that it runs.
#pragma once

#include <string>

#include "sim/compiler/passes/roles.h"

namespace ascsim {

/// It must come before any other change to device code.
void add_step_hooks(llvm::Module& module, const Roles& roles);

/// The bytes of the CodeTable that it would add.
std::string code_table_of(llvm::Module& module);

}  // namespace ascsim
