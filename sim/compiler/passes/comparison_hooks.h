// Makes an operator's host code report its integer comparisons, from which `ascsim init` learns what it accepts.
#pragma once

#include <llvm/IR/Module.h>

namespace ascsim {

/// The hook is in sim/host/operator/process/comparison_log.cpp.
void add_comparison_hooks(llvm::Module& module);

}  // namespace ascsim
