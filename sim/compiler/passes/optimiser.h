// A short pipeline that pays for itself: variables become registers, and small functions are inlined.
//
// A run often takes less time than its build, so there is no pass that costs more than the code it saves the back end.
// Nor is there one that copies code, such as unrolling, so each call in the source stays one site.
#pragma once

#include "sim/compiler/passes/emit_object.h"
#include "sim/compiler/passes/roles.h"

namespace ascsim {

/// Turns the variables that are only loaded and stored into values. No other access changes.
void promote_variables(llvm::Function& function);

/// It erases the functions that are no longer used.
void optimise(llvm::Module& module, const Roles& roles, const CodeOptions& options);

}  // namespace ascsim
