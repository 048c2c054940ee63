// Describes a function of threads in a ThreadTable, and adds the hooks of sim/runtime/thread_table.h.
#pragma once

#include <llvm/IR/Function.h>

#include <cstdint>

namespace ascsim {

void add_thread_hooks(llvm::Function& function, std::uint32_t bound);

}  // namespace ascsim
