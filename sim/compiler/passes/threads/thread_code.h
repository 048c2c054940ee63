// Gives SIMT threads code of their own, since they share functions with the scalar unit but are timed and checked in
// another way.
#pragma once

#include <llvm/IR/Module.h>

#include "sim/compiler/passes/roles.h"

namespace ascsim {

/// Makes each __ubuf__ variable a call that gives its place.
void place_ub_variables(llvm::Module& module);

/// Notes the functions that threads start in, from annotations that Roles will erase.
void mark_thread_roots(llvm::Module& module);

/// Copies each of them with all that it calls, inlined and with hooks. The copies have no Role.
void make_thread_code(llvm::Module& module, const Roles& roles);

bool is_thread_code(const llvm::Function& function);

}  // namespace ascsim
