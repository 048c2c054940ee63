// What each instruction of a thread's code stands for on the chip.
#pragma once

#include <llvm/IR/Module.h>

#include "sim/runtime/thread_table.h"

namespace ascsim {

/// Sends calls of the math library, and divisions of floats, to the simulator.
void use_thread_math(llvm::Function& function);
/// The same in all other code, for the functions that the host's library may lack.
void link_missing_math(llvm::Module& module);

void add_work_of(const llvm::Instruction& instruction, ThreadTable::Point& point);

}  // namespace ascsim
