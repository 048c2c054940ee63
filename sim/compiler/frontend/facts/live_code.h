// The code that an entry can run: what it reaches, without the branches that a constant condition rules out.
#pragma once

#include <vector>

#include "sim/compiler/frontend/reach.h"

namespace ascsim {

struct LiveCode {
    explicit LiveCode(const Reach& reach);

    const clang::FunctionDecl& entry;
    /// Whoever's they are.
    std::vector<const clang::FunctionDecl*> functions;
    /// Of the functions that are not ours, parents first.
    std::vector<const clang::Stmt*> statements;
    /// Where those use a function of ours.
    std::vector<Use> api_calls;
};

}  // namespace ascsim
