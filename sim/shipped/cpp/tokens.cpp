#include "sim/shipped/cpp/tokens.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "sim/base/files.h"

namespace ascsim::cpp {
namespace {

constexpr int kIncludeDepth = 2;
constexpr std::size_t kMaxMacroTokens = 256;
constexpr std::array kPairedSymbols{"::", "->", "++", "--", "<<", "<=", ">=", "==", "!=", "&&",
                                    "||", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^="};

bool in_name(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

using Macros = std::map<std::string, std::vector<Token>>;

class Scanner {
public:
    Scanner(const std::filesystem::path& file, Macros& macros, int depth)
        : file_(file), text_(read_text_file(file)), macros_(macros), depth_(depth) {}

    void scan(std::vector<Token>& out) {
        while (skip_blanks(true)) {
            if (text_[at_] == '#') {
                directive(out);
            } else {
                Token token = next();
                if (disabled_ == 0) add(std::move(token), out);
            }
        }
    }

private:
    char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }

    void move_to(std::size_t end) {
        for (; at_ < std::min(end, text_.size()); ++at_) line_ += static_cast<int>(text_[at_] == '\n');
    }

    /// False at the end of the text, or of the line unless `past_lines`.
    bool skip_blanks(bool past_lines) {
        while (at_ < text_.size()) {
            if (peek() == '\n' && !past_lines) return false;
            if (peek() == '\\' && (peek(1) == '\n' || peek(1) == '\r')) {
                move_to(at_ + (peek(1) == '\r' && peek(2) == '\n' ? 3 : 2));
            } else if (peek() == '/' && peek(1) == '/') {
                move_to(text_.find('\n', at_));
            } else if (peek() == '/' && peek(1) == '*') {
                move_to(std::min(text_.find("*/", at_ + 2), text_.size()) + 2);
            } else if (std::isgraph(static_cast<unsigned char>(peek())) == 0) {
                move_to(at_ + 1);
            } else {
                return true;
            }
        }
        return false;
    }

    Token next() {
        Token token{.line = line_};
        const std::size_t start = at_;
        if (peek() == 'R' && peek(1) == '"') return raw_string(token);
        if (peek() == '"' || peek() == '\'') return quoted(token);
        if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
            token.kind = Token::Kind::Number;
            const bool hexadecimal = peek(1) == 'x' || peek(1) == 'X';
            while (in_name(peek()) || peek() == '.' || peek() == '\'') {
                const bool exponent = !hexadecimal && (peek() == 'e' || peek() == 'E');
                at_ += exponent && (peek(1) == '-' || peek(1) == '+') ? 2 : 1;
            }
        } else if (in_name(peek())) {
            token.kind = Token::Kind::Name;
            while (in_name(peek())) ++at_;
        } else {
            at_ += std::ranges::count(kPairedSymbols, std::string_view(text_).substr(at_, 2)) != 0 ? 2 : 1;
        }
        token.text = text_.substr(start, at_ - start);
        if (token.kind == Token::Kind::Number) std::erase(token.text, '\'');
        return token;
    }

    Token raw_string(Token token) {
        const std::size_t open = std::min(text_.find('(', at_), text_.size() - 1);
        const std::string close = ")" + text_.substr(at_ + 2, open - at_ - 2) + "\"";
        const std::size_t end = std::min(text_.find(close, open + 1), text_.size());
        token.kind = Token::Kind::Text;
        token.text = text_.substr(open + 1, end - open - 1);
        move_to(end + close.size());
        return token;
    }

    Token quoted(Token token) {
        const char quote = text_[at_++];
        token.kind = Token::Kind::Text;
        while (peek() != quote && peek() != '\n' && peek() != '\0') {
            if (peek() == '\\') move_to(at_ + 1);
            if (text_[at_ - 1] != '\\' || peek() != '0') token.text += peek();
            move_to(at_ + 1);
        }
        if (peek() == quote) ++at_;
        return token;
    }

    void add(Token token, std::vector<Token>& out) const {
        const auto macro = token.kind == Token::Kind::Name ? macros_.find(token.text) : macros_.end();
        if (macro == macros_.end()) return out.push_back(std::move(token));
        for (const Token& each : macro->second) out.push_back({each.kind, each.text, token.line});
    }

    /// Both branches of a condition are kept, unless it is `#if 0`.
    void directive(std::vector<Token>& out) {
        ++at_;
        std::vector<Token> words;
        bool has_parameters = false;
        while (skip_blanks(false)) {
            if (words.size() < 2) {
                words.push_back(next());
                has_parameters = peek() == '(';
            } else {
                add(next(), words);
            }
        }
        words.resize(std::max<std::size_t>(words.size(), 2));
        const std::string& name = words[0].text;
        if (disabled_ != 0) {
            if (name.starts_with("if")) ++disabled_;
            if (name == "endif" || (disabled_ == 1 && name.starts_with("el"))) --disabled_;
        } else if (name == "if" && words[1].text == "0") {
            disabled_ = 1;
        } else if (name == "define" && !has_parameters && words.size() < kMaxMacroTokens) {
            macros_.try_emplace(words[1].text, words.begin() + 2, words.end());
        } else if (name == "include" && words[1].kind == Token::Kind::Text) {
            include(words[1], out);
        }
    }

    void include(const Token& name, std::vector<Token>& out) {
        std::error_code ignored;
        const std::filesystem::path header = file_.parent_path() / name.text;
        if (depth_ == kIncludeDepth || name.text.find('/') != std::string::npos || !is_regular_file(header, ignored))
            return;
        const std::size_t first = out.size();
        Scanner(header, macros_, depth_ + 1).scan(out);
        for (std::size_t at = first; at < out.size(); ++at) out[at].line = name.line;
    }

    std::filesystem::path file_;
    std::string text_;
    Macros& macros_;
    int depth_;
    std::size_t at_ = 0;
    int line_ = 1;
    /// How many conditions deep it is inside `#if 0`.
    int disabled_ = 0;
};

}  // namespace

Tokens::Tokens(const std::filesystem::path& file) {
    Macros macros;
    Scanner(file, macros, 0).scan(tokens_);
    tokens_.emplace_back();
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
        Token& token = tokens_[at];
        token.last = at;
        if (token.kind != Token::Kind::Symbol) continue;
        if (token.text == "(" || token.text == "[" || token.text == "{") {
            open.push_back(at);
        } else if ((token.text == ")" || token.text == "]" || token.text == "}") && !open.empty()) {
            tokens_[open.back()].last = at;
            open.pop_back();
        }
    }
    if (!open.empty()) {
        // Both branches of an #if may have opened it.
        const Token& bracket = tokens_[open.back()];
        throw Error(Code::Unsupported, "a '" + bracket.text + "' is never closed", {{file, bracket.line}});
    }
}

bool Tokens::is(const Span& span, std::string_view text, std::size_t ahead) const {
    if (span.at + ahead >= span.end) return false;
    const Token& token = (*this)[span.at + ahead];
    return token.kind != Token::Kind::Text && token.text == text;
}

bool Tokens::take(Span& span, std::string_view text) const {
    if (!is(span, text)) return false;
    ++span.at;
    return true;
}

Span Tokens::take_brackets(Span& span) const {
    const Span inside{span.at + 1, std::min((*this)[span.at].last, span.end)};
    span.at = std::max(inside.end, span.at) + 1;
    return inside;
}

Span Tokens::take_until(Span& span, std::string_view text) const {
    const std::size_t first = span.at;
    while (!span.empty() && !is(span, text)) span.at = (*this)[span.at].last + 1;
    const Span before{first, std::min(span.at, span.end)};
    take(span, text);
    return before;
}

bool Tokens::take_template(Span& span, Span& arguments) const {
    if (!is(span, "<")) return false;
    int depth = 0;
    for (Span rest = span; !rest.empty(); rest.at = (*this)[rest.at].last + 1) {
        if (is(rest, ";") || is(rest, "{") || is(rest, "&&") || is(rest, "||") || is(rest, "?")) return false;
        depth += static_cast<int>(is(rest, "<")) - static_cast<int>(is(rest, ">"));
        if (depth == 0) {
            arguments = {span.at + 1, rest.at};
            span.at = rest.at + 1;
            return true;
        }
    }
    return false;
}

std::vector<Span> Tokens::split_declarations(Span span) const {
    std::vector<Span> parts;
    while (!span.empty()) {
        const std::size_t first = span.at;
        for (Span unused; !span.empty() && !is(span, ",");) {
            if (!take_template(span, unused)) span.at = (*this)[span.at].last + 1;
        }
        parts.push_back({first, std::min(span.at, span.end)});
        ++span.at;
    }
    return parts;
}

}  // namespace ascsim::cpp
