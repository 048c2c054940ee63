#include "sim/compiler/frontend/errors/zeroed_arrays.h"

namespace ascsim {

bool ZeroedArrays::add(std::span<const clang::SourceLocation> refused, const TokenStream& tokens) {
    if (refused.empty()) return false;
    const std::size_t known = lengths_.size();
    const Words words = tokens.words();
    for (const Word& word : words.all()) {
        if (llvm::is_contained(refused, tokens.place_of(word.token))) lengths_.insert(word.token);
    }
    return lengths_.size() != known;
}

void ZeroedArrays::translate(Words& words) const {
    if (lengths_.empty()) return;
    for (std::size_t name = 0; name + 2 < words.size(); ++name) {
        if (!words.is_name(name) || words[name + 1] != "[" || !lengths_.contains(words.all()[name + 2].token)) continue;
        std::size_t end = name + 1;
        while (words[end] == "[") end = words.skip(end);
        const std::size_t open = words[end] == "=" ? end + 1 : end;
        if (!words.matches(open, {"{", "}", ";"}) && !words.matches(open, {"{", "0", "}", ";"})) continue;
        const Word array = words.inserted(words[name], name);
        words.replace(end, words.skip(open),
                      {words.inserted("; static_assert(__is_trivial(__remove_all_extents(decltype(", name), array,
                       words.inserted("))), \"an array of variable length cannot have an initialiser\");", name),
                       words.inserted("__builtin_memset(", name), array, words.inserted(", 0, sizeof", name), array,
                       words.inserted(")", name)});
    }
    words.apply();
}

}  // namespace ascsim
