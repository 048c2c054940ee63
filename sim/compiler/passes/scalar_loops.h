// Chooses the functions that are worth good machine code, which takes four times as long to generate.
//
// A loop that calls the API spends its time in the simulator. Only one that does not is as fast as its own code.
#pragma once

#include "sim/compiler/passes/emit_object.h"
#include "sim/compiler/passes/roles.h"

namespace ascsim {

/// They are those with such a loop and what they call, and host code if it is optimised. Returns whether there are
/// any, and then marks all others `optnone`.
bool choose_hot_functions(llvm::Module& module, const Roles& roles, const CodeOptions& options);

}  // namespace ascsim
