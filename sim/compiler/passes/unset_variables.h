// Makes the read of a variable that was never set give an undefined value, which the simulator hears of.
//
// A scalar whose address is not taken gets a flag, which is exact. Any other variable starts as kUnsetPattern, and a
// load that finds the pattern is such a read. So copying an object that is only partly set reads nothing.
#pragma once

#include <llvm/IR/Instructions.h>

#include "sim/compiler/passes/hook_calls.h"
#include "sim/compiler/passes/roles.h"

namespace ascsim {

/// Adds the flags and the filling.
void track_unset_variables(llvm::Function& function, const Roles& roles);

/// Makes the users of a load see an undefined value where `test`, which is built after the load, holds.
void mark_unset_if(llvm::LoadInst& load, llvm::function_ref<llvm::Value*(IrBuilder&)> test);

/// Adds the test for the pattern, unless the load is of a narrow integer.
/// `simulated` is null, or says at run time that the load is from UB or GM.
void test_for_unset_pattern(llvm::LoadInst& load, llvm::Value* simulated);

/// Whether it is a scalar that is only loaded and stored, so that the pattern plays no part.
bool is_plain_scalar(const llvm::AllocaInst& variable);

}  // namespace ascsim
