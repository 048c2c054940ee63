// All the tokens of a preprocessed source, as words for the token pass and back.
#pragma once

#include <clang/Lex/Preprocessor.h>

#include <string>
#include <vector>

#include "sim/compiler/frontend/source_files.h"
#include "sim/compiler/tokens/words.h"

namespace ascsim {

class TokenStream {
public:
    /// Preprocesses the main file, which must have been entered.
    TokenStream(clang::Preprocessor& preprocessor, SourceFiles& files);

    Words words() const { return Words(words_); }
    clang::SourceLocation place_of(std::size_t token) const { return tokens_.at(token).getLocation(); }
    /// Whether it includes the API, or has a function for the device.
    bool has_device_code() const { return has_device_code_; }

    /// A text with the macros expanded that are in force at the end of the source.
    std::string expand(const std::string& text);

    /// Hands tokens to the parser, followed by the end of the file. `preamble` comes before the user's first word.
    void enter(const Words& words, const std::string& preamble);
    void enter(const std::string& text);

private:
    class Watcher;

    clang::FileID file_of(std::string_view text, const char* name);
    void add_text(std::vector<clang::Token>& tokens, clang::FileID file, clang::SourceLocation place = {});
    void enter(std::vector<clang::Token> tokens);

    clang::Preprocessor& preprocessor_;
    std::vector<clang::Token> tokens_;
    std::vector<Word> words_;
    clang::Token end_{};
    std::vector<std::vector<clang::Token>> entered_;
    bool in_users_file_ = false;
    bool has_device_code_ = false;
};

}  // namespace ascsim
