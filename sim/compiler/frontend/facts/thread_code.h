// Which of a source's code SIMT threads run.
#pragma once

#include <llvm/ADT/DenseSet.h>

#include "sim/compiler/frontend/reach.h"

namespace ascsim {

/// Whether threads start in the entry itself, as in a kernel that is built with --enable-simt.
bool is_pure_simt(const Reach& reach);

/// The functions that the scalar unit runs: those that the entry reaches without starting threads.
llvm::DenseSet<const clang::FunctionDecl*> scalar_functions(const Reach& reach);

/// Tells the passes if threads may start in an entry.
void mark_pure_simt(clang::FunctionDecl& entry);

}  // namespace ascsim
