// Makes the read of a variable that was never set give an undefined value, which the simulator hears of.
//
// A scalar whose address is not taken gets a flag, which is exact. Any other variable starts as kUnsetPattern, and a
// load that finds the pattern is such a read. So copying an object that is only partly set reads nothing.
#pragma once

#include <llvm/IR/Instructions.h>

#include "sim/compiler/passes/roles.h"

namespace ascsim {

/// Adds the flags and the filling.
void track_unset_variables(llvm::Function& function, const Roles& roles);

/// Whether a number of this type cannot hold the pattern by chance, which an integer of 8 or 16 bits can.
bool shows_unset_pattern(const llvm::Type& type);

/// Adds the test for the pattern. `simulated` is null, or says at run time that the load is from UB or GM.
void test_for_unset_pattern(llvm::LoadInst& load, llvm::Value* simulated);

/// Whether it is a scalar that is only loaded and stored, so that the pattern plays no part.
bool is_plain_scalar(const llvm::AllocaInst& variable);

}  // namespace ascsim
