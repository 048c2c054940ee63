// Marks where vector functions begin and end, and counts the iterations of their loops.
#pragma once

#include "sim/compiler/passes/roles.h"

namespace ascsim {

/// A __simd_vf__ function may be called like any other, so it says itself when it begins and ends.
void mark_vector_functions(const Roles& roles);

/// The chip's loops have counters of 16 bits, from which its address registers count.
void count_loop_iterations(llvm::Module& module, const Roles& roles);

}  // namespace ascsim
