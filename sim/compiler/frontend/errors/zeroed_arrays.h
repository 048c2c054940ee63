// Host code is written for g++, which accepts `int sizes[count] = {0};` for a length that is not constant.
#pragma once

#include <set>
#include <span>

#include "sim/compiler/frontend/token_stream.h"

namespace ascsim {

class ZeroedArrays {
public:
    /// Notes the arrays whose lengths start at these places, where Clang has refused an initialiser. Returns whether
    /// one is new, so that the source must be parsed again.
    bool add(std::span<const clang::SourceLocation> refused, const TokenStream& tokens);
    /// Turns their `{}` or `{0}` into a statement that clears the array. Any other initialiser stays an error.
    void translate(Words& words) const;

private:
    /// The first token of each one's length.
    std::set<std::size_t> lengths_;
};

}  // namespace ascsim
