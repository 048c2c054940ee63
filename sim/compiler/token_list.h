// Preprocessed source as tokens that can be edited without moving any of them to another line.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/diagnostic.h"
#include "sim/compiler/build/file_origin.h"

namespace ascsim {

struct IncludedFile {
    std::string path;
    FileOrigin origin = FileOrigin::User;
};

/// The folders whose files are not the user's.
struct OwnFolders {
    std::vector<std::string> prefixes;

    bool contain(std::string_view path) const;
    /// Whether it is a header of ours that a source needs only as far as it names what the header declares.
    bool contain_optional(std::string_view path) const;
};

/// Every file that the line markers of preprocessed text say was read.
std::vector<IncludedFile> included_files(std::string_view text, const OwnFolders& ours);

/// The tokens from `begin` up to, but without, `end`.
struct TokenRange {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// System headers stay in the text but give no tokens. An index past the end is allowed, and reads as an empty token.
class TokenList {
public:
    static constexpr std::size_t kNone = static_cast<std::size_t>(-1);

    TokenList(std::string text, const OwnFolders& ours);

    std::size_t size() const { return tokens_.size(); }
    /// Punctuation comes a character at a time, but for `::`, `->` and `...`. A #pragma is one token.
    std::string_view operator[](std::size_t index) const;
    bool is_name(std::size_t index) const;
    bool is_any_of(std::size_t index, std::initializer_list<std::string_view> words) const;
    bool matches(std::size_t index, std::initializer_list<std::string_view> sequence) const;
    bool is_users(std::size_t index) const { return index < size() && tokens_[index].users; }
    /// Whether it comes from one of the optional headers.
    bool is_optional(std::size_t index) const { return index < size() && optional_files_[tokens_[index].file]; }
    Location location(std::size_t index) const;

    /// The other bracket of a pair of (), [] or {}. The index itself for any other token.
    std::size_t partner(std::size_t index) const { return index < size() ? tokens_[index].partner : index; }
    /// The token after this one, or after the brackets that it opens.
    std::size_t skip(std::size_t index) const;
    /// The `>` that closes the template arguments which a `<` opens, and the reverse; kNone if there is none.
    std::size_t closing_angle(std::size_t index) const;
    std::size_t opening_angle(std::size_t index) const;
    /// Splits at the commas that are outside all brackets and template arguments.
    std::vector<TokenRange> split_at_commas(TokenRange range) const;
    /// The value of a range that is one integer literal, perhaps in parentheses.
    std::optional<std::uint64_t> integer(TokenRange range) const;

    void replace(std::size_t index, std::string text);
    void insert_before(std::size_t index, std::string_view text);
    void insert_after(std::size_t index, std::string_view text);
    /// What was inserted at these tokens goes too.
    void erase(TokenRange range);
    void erase(std::size_t index) { erase({index, index + 1}); }
    bool erased(std::size_t index) const { return index < size() && tokens_[index].erased; }

    /// A range on one line, with its edits.
    std::string spelling(TokenRange range) const;
    /// The whole text, with its edits.
    std::string text() const;

private:
    struct Token {
        std::size_t offset;
        std::size_t length;
        std::size_t partner;
        std::size_t file;
        int line;
        bool users;
        bool erased;
    };
    struct Edit {
        std::string before;
        std::optional<std::string> replacement;
        std::string after;
    };

    void pair_brackets();
    void append_edited(std::string& out, std::size_t index) const;

    std::string text_;
    std::vector<std::string> files_;
    std::vector<bool> optional_files_;
    std::vector<Token> tokens_;
    std::map<std::size_t, Edit> edits_;
};

}  // namespace ascsim
