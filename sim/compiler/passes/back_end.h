// Generates machine code for the host.
#pragma once

#include <llvm/IR/Module.h>

#include <string>

namespace ascsim {

/// Returns the bytes of a position-independent object file, or throws Error. `optimise` applies to the functions that
/// are not `optnone`.
std::string generate_machine_code(llvm::Module& module, bool optimise);

}  // namespace ascsim
