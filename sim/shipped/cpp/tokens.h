// A C++ test or example as tokens, with its brackets paired. Nothing is compiled, so no header has to exist.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace ascsim::cpp {

struct Token {
    enum class Kind : std::uint8_t { Name, Number, Text, Symbol };

    Kind kind = Kind::Symbol;
    /// A string has no quotes. `>>` is two tokens, since it may close two templates.
    std::string text;
    int line = 0;
    /// For an opening bracket, the position of the one that closes it. Otherwise the token's own.
    std::size_t last = 0;
};

/// Tokens from `at` up to `end`. Reading moves `at`.
struct Span {
    std::size_t at = 0;
    std::size_t end = 0;

    bool empty() const { return at >= end; }
};

class Tokens {
public:
    /// Macros without parameters are expanded, and headers beside the file are included. Throws Error.
    explicit Tokens(const std::filesystem::path& file);

    Span all() const { return {0, tokens_.size() - 1}; }
    /// Past the end there is an empty symbol.
    const Token& operator[](std::size_t at) const { return at < tokens_.size() ? tokens_[at] : tokens_.back(); }

    /// Whether the span goes on with this name or symbol, `ahead` tokens from its start.
    bool is(const Span& span, std::string_view text, std::size_t ahead = 0) const;
    bool is_name(const Span& span) const { return !span.empty() && (*this)[span.at].kind == Token::Kind::Name; }
    /// Moves past the token if it is this one.
    bool take(Span& span, std::string_view text) const;
    /// Moves past the bracket that the span starts with, and gives what is inside it.
    Span take_brackets(Span& span) const;
    /// Moves past the next `text` outside brackets, or to the end, and gives what came before it.
    Span take_until(Span& span, std::string_view text) const;
    /// If the span starts with what can be a template's arguments, moves past them and gives them.
    bool take_template(Span& span, Span& arguments) const;
    /// The parts between commas that are outside brackets and templates.
    std::vector<Span> split_declarations(Span span) const;

private:
    std::vector<Token> tokens_;
};

}  // namespace ascsim::cpp
