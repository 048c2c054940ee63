// Rewrites the conversions to and from bfloat16_t that LLVM's back end rounds twice, or cannot generate.
#pragma once

#include <llvm/IR/Module.h>

namespace ascsim {

/// It must follow the optimiser, which would join the steps again.
void expand_bfloat16_casts(llvm::Module& module);

}  // namespace ascsim
