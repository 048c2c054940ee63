// Generates machine code for the host, as quickly as LLVM can.
#pragma once

#include <llvm/IR/Module.h>

#include <string>

namespace ascsim {

/// Returns the bytes of a position-independent object file, or throws Error.
std::string generate_machine_code(llvm::Module& module);

}  // namespace ascsim
