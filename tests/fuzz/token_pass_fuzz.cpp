// Any sequence of words: the token pass ends, keeps each token's place, and its dialect rules double none.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

#include "sim/compiler/tokens/dialect_words.h"
#include "sim/compiler/tokens/tiling_words.h"

namespace ascsim {
namespace {

/// Each byte of the input picks one. The first stands for a system header.
constexpr auto kVocabulary = std::to_array<std::string_view>({"",
                                                              "(",
                                                              ")",
                                                              "[",
                                                              "]",
                                                              "{",
                                                              "}",
                                                              "<",
                                                              ">",
                                                              "<<",
                                                              ">>",
                                                              ",",
                                                              ";",
                                                              ".",
                                                              "->",
                                                              "::",
                                                              "=",
                                                              "&&",
                                                              "~",
                                                              "if",
                                                              "using",
                                                              "struct",
                                                              "operator",
                                                              "return",
                                                              "aicore",
                                                              "host",
                                                              "k",
                                                              "Get",
                                                              "exp",
                                                              "1",
                                                              "0b1'0UL",
                                                              "AddTilingData",
                                                              "__attribute__",
                                                              "\"ascsim.global\"",
                                                              "ascsim_key_is",
                                                              "ascsim_configure_twin_launch",
                                                              "__ascsim_default_tiling"});

void require(bool condition) {
    if (!condition) std::abort();
}

void fuzz_token_pass(std::string_view input) {
    std::vector<Word> source;
    for (const unsigned char byte : input) source.push_back({kVocabulary[byte % kVocabulary.size()], source.size()});
    const auto check_origins = [&](const Words& words) {
        for (const Word& word : words.all()) {
            require(word.token < source.size() && (word.count == 0 || word.text == source[word.token].text));
        }
    };

    Words words(source);
    const std::optional<std::size_t> open = translate_dialect(words);
    require(!open || source.at(*open).text == "<<");
    check_origins(words);
    std::vector<int> copies(source.size());
    for (const Word& word : words.all()) require(word.count == 0 || ++copies[word.token] == 1);

    words = Words(source);
    apply_registered_tiling(words);
    drop_branches_of_other_keys(words);
    for (const OpenTiling& tiling : open_tilings(words)) require(tiling.word < words.size());
    undeclared_tiling_types(words);
    translate_dialect(words);
    check_origins(words);
}

}  // namespace
}  // namespace ascsim

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    ascsim::fuzz_token_pass({data, size});
    return 0;
}
