// From the IR that Clang generates to an object file with the simulator's hooks.
#pragma once

#include <llvm/IR/Module.h>

#include <string>

namespace ascsim {

struct CodeOptions {
    /// Device functions, and what they call.
    bool optimise_kernels = true;
    bool optimise_host = false;
    bool report_comparisons = false;
};

/// No pass may have run on the module. Returns the bytes of a position-independent object file, or throws Error.
std::string emit_object(llvm::Module& module, const CodeOptions& options);

}  // namespace ascsim
