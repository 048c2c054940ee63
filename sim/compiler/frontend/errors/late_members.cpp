#include "sim/compiler/frontend/errors/late_members.h"

namespace ascsim {

bool LateMembers::add(std::span<const clang::SourceLocation> missing, const TokenStream& tokens) {
    if (missing.empty()) return false;
    const std::size_t known = names_.size();
    const Words words = tokens.words();
    for (std::size_t at = 0; at + 2 < words.size(); ++at) {
        const std::size_t name = words.all()[at + 2].token;
        if (words.matches(at, {"this", "->"}) && llvm::is_contained(missing, tokens.place_of(name)))
            names_.insert(name);
    }
    return names_.size() != known;
}

void LateMembers::translate(Words& words) const {
    if (names_.empty()) return;
    for (std::size_t at = 0; at + 2 < words.size(); ++at) {
        if (words.matches(at, {"this", "->"}) && names_.contains(words.all()[at + 2].token))
            words.replace(at, at + 1, {words.inserted("(void(), this)", at)});
    }
    words.apply();
}

}  // namespace ascsim
