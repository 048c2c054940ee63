#include "sim/compiler/frontend/errors/source_encoding.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>

#include "sim/base/text.h"

namespace ascsim {
namespace {

/// With a byte order mark, or else with the zero byte of a first character that is ASCII.
bool is_wide_text(llvm::StringRef bytes) {
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") || bytes.take_front(2).contains('\0');
}

bool ends_in_half_a_character(llvm::StringRef line) {
    if (!line.ends_with("\\") || is_utf8(line)) return false;
    std::size_t at = 0;
    while (at + 1 < line.size()) at += static_cast<unsigned char>(line[at]) > 0x80 ? 2 : 1;
    return at == line.size();
}

/// The line of a // comment, as Clang reads it, that draws code into the comment by accident.
std::optional<llvm::StringRef> line_that_hides_code(llvm::StringRef comment) {
    while (!comment.empty()) {
        const auto [line, rest] = comment.split('\n');
        const llvm::StringRef next = rest.split('\n').first.trim();
        if (!next.empty() && !next.starts_with("//") && ends_in_half_a_character(line.rtrim())) return line;
        comment = rest;
    }
    return std::nullopt;
}

/// The line's number.
std::optional<int> find_comment_that_hides_code(const std::string& text) {
    clang::LangOptions language;
    language.LineComment = language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = 1;
    language.RawStringLiterals = 1;
    clang::Lexer lexer({}, language, text.data(), text.data(), text.data() + text.size());
    lexer.SetCommentRetentionState(true);
    for (clang::Token token; !lexer.LexFromRawLexer(token) || token.isNot(clang::tok::eof);) {
        const llvm::StringRef spelling(lexer.getBufferLocation() - token.getLength(), token.getLength());
        if (token.isNot(clang::tok::comment) || !spelling.starts_with("//")) continue;
        if (const auto line = line_that_hides_code(spelling)) {
            return 1 + static_cast<int>(std::count(text.data(), line->data(), '\n'));
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Diagnostic> check_encoding(std::string_view path, std::string_view bytes) {
    if (is_wide_text(bytes)) {
        return Diagnostic{Code::CompileError,
                          "this file is saved as UTF-16 or UTF-32, which the compiler cannot read",
                          "save it as UTF-8, or convert it with `iconv -f UTF-16 -t UTF-8`",
                          {{std::string(path), 1}}};
    }
    const std::optional<int> line = is_utf8(bytes) ? std::nullopt : find_comment_that_hides_code(std::string(bytes));
    if (!line) return std::nullopt;
    return Diagnostic{Code::CompileError,
                      "the last character of this comment ends in the byte 0x5C (a backslash), so the compiler would "
                      "treat the next line as part of the comment",
                      "save the file as UTF-8, for example with `iconv -f GBK -t UTF-8`",
                      {{std::string(path), *line}}};
}

}  // namespace ascsim
