// Finds reads of unset integers of 8 and 16 bits and of bfloat16_t, which may hold kUnsetPattern by chance.
//
// If the module shows every store to a member or a local array, each store can test for the pattern. Until one has
// stored it, a load that finds it reads an unset value.
#pragma once

#include "sim/compiler/passes/roles.h"

namespace ascsim {

/// It must come before track_unset_variables, whose filling would count as a store.
void track_narrow_variables(llvm::Module& module, const Roles& roles);

}  // namespace ascsim
