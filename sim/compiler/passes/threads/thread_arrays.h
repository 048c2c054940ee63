// Checks the indices of the arrays that each thread has for itself.
#pragma once

#include <llvm/IR/Instructions.h>

namespace ascsim {

/// The array that a load or a store reaches with an index that is not a constant. Null for any other instruction.
llvm::AllocaInst* indexed_array(llvm::Instruction& access);

/// Calls ascsim_thread_overrun before such an access, if it leaves its array. This splits the block.
void guard_array(llvm::Instruction& access, llvm::Value* point);

}  // namespace ascsim
