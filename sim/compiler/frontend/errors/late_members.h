// The device compiler is an older Clang, which looks `this->name` up only when a template's code is instantiated.
// Shipped kernels misspell members in branches that never are.
#pragma once

#include <set>
#include <span>

#include "sim/compiler/frontend/token_stream.h"

namespace ascsim {

class LateMembers {
public:
    /// Notes the members of `this` at these places, which Clang has not found. Returns whether one is new, so that the
    /// source must be parsed again.
    bool add(std::span<const clang::SourceLocation> missing, const TokenStream& tokens);
    /// Writes `(void(), this)` before them, whose type is unknown until instantiation. The error then comes back if it
    /// counts.
    void translate(Words& words) const;

private:
    std::set<std::size_t> names_;
};

}  // namespace ascsim
