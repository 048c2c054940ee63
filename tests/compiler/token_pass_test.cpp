// The token pass on words with spaces between them, with no compiler involved.
#include <fmt/core.h>

#include "sim/base/text.h"
#include "sim/compiler/tokens/dialect_words.h"
#include "sim/compiler/tokens/tiling_words.h"
#include "tests/support/catch.h"

namespace ascsim {
namespace {

class Sentence {
public:
    explicit Sentence(const std::string& text) : parts_(split(text, ' ')), words(words_of(parts_)) {}

    std::string text() const {
        std::vector<std::string> parts;
        for (const Word& word : words.all()) parts.emplace_back(word.text);
        return join(parts, " ");
    }

private:
    static std::vector<Word> words_of(const std::vector<std::string>& parts) {
        std::vector<Word> all;
        all.reserve(parts.size());
        for (const std::string& part : parts) all.push_back({part, all.size()});
        return all;
    }

    std::vector<std::string> parts_;

public:
    Words words;
};

std::string translated(const std::string& text) {
    Sentence sentence(text);
    REQUIRE_FALSE(translate_dialect(sentence.words).has_value());
    return sentence.text();
}

std::string key_test(const std::string& key) { return fmt::format("( ascsim_key_is ( ( 2UL ) , ( {} ) ) )", key); }

TEST_CASE("a launch becomes a configuration and a call", "[compiler]") {
    CHECK(translated("return ops :: k < A < int >> << < n >> 1 , 0 >> > ( x ) ;") ==
          "return (::ascsim_glue::configure( n >> 1 , 0 ), ops :: k < A < int >> ( x ) ) ;");
    CHECK(translated("( * f ) << < 1 >> > ( )") == "(::ascsim_glue::configure( 1 ), ( * f ) ( ) )");
}

TEST_CASE("a launch without its closing chevrons is located", "[compiler]") {
    Sentence sentence("{ k << < 1 , 0 >> ( x ) ; }");
    CHECK(translate_dialect(sentence.words) == 2U);
}

TEST_CASE("what only looks like the dialect is left alone", "[compiler]") {
    const std::string source = GENERATE("friend S & operator << < int > ( S & , A ) ;", "g ( a . x < b , c > ( d ) )",
                                        "a . Size < b && c > ( d )", "x = table [ host ] + 1 ;");
    CHECK(translated(source) == source);
}

TEST_CASE("a member template gets its keyword", "[compiler]") {
    CHECK(translated("q -> Get < T , A < N >> ( 1 )") == "q -> template Get < T , A < N >> ( 1 )");
}

TEST_CASE("an entry with a name of the C library is renamed, and calls of the library are not", "[compiler]") {
    CHECK(translated("( \"ascsim.global\" ) void exp ( ) { exp ( 1 ) ; } exp << < 1 >> > ( )") ==
          "( \"ascsim.global\" ) void ascsim_kernel_exp ( ) { exp ( 1 ) ; } "
          "(::ascsim_glue::configure( 1 ), ascsim_kernel_exp ( ) )");
    CHECK(name_as_written("ascsim_kernel_exp") == "exp");
}

TEST_CASE("only the branch of another key is emptied", "[compiler]") {
    const auto source = [](const std::string& first) {
        return fmt::format("if ( {} ) {{ {}}} else if {} {{ b }} if ( {} ) {{ c }} if ( {} || z ) {{ d }}",
                           key_test("0x10"), first, key_test("2"), key_test("kNamed"), key_test("1'000u"));
    };
    Sentence sentence(source("a { } "));
    CHECK(drop_branches_of_other_keys(sentence.words) == std::vector<std::uint64_t>{16, 2, 1000});
    CHECK(sentence.text() == source(""));
}

TEST_CASE("GET_TILING_DATA takes the struct that is registered nearest", "[compiler]") {
    Sentence sentence(
        "{ using __ascsim_default_tiling = A ; } { { __ascsim_default_tiling x ; } "
        "using __ascsim_default_tiling = n :: B ; } { __ascsim_default_tiling y ; }");
    apply_registered_tiling(sentence.words);
    CHECK(sentence.text() == "{ ; } { { n :: B x ; } ; } { A y ; }");
}

}  // namespace
}  // namespace ascsim
