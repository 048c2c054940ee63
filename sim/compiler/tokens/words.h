// Preprocessed source as words that can be edited. Each keeps the place of its token, so no line moves.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace ascsim {

struct Word {
    /// Empty for a stretch of tokens that are not the user's. An inserted word may spell several tokens.
    std::string_view text;
    /// Its first token; for an inserted word, the token whose place it shares.
    std::size_t token = 0;
    /// The tokens that it stands for; zero if it is inserted.
    std::size_t count = 1;
};

/// An index past either end is allowed, and reads as an empty word.
class Words {
public:
    static constexpr std::size_t kNone = ~std::size_t{0} / 2;

    explicit Words(std::vector<Word> words);

    const std::vector<Word>& all() const { return words_; }
    std::size_t size() const { return words_.size(); }
    std::string_view operator[](std::size_t at) const { return at < size() ? words_[at].text : std::string_view(); }
    bool is_name(std::size_t at) const;
    bool is_any_of(std::size_t at, std::initializer_list<std::string_view> texts) const;
    bool matches(std::size_t at, std::initializer_list<std::string_view> texts) const;
    /// The other end of a round, square or curly bracket, or kNone.
    std::size_t partner(std::size_t at) const { return at < size() ? partners_[at] : kNone; }
    /// The next word, or the one after the brackets that open here.
    std::size_t skip(std::size_t at) const {
        return partner(at) > at && partner(at) != kNone ? partner(at) + 1 : at + 1;
    }
    /// The `{` of the innermost block that holds a word, or kNone.
    std::size_t block_of(std::size_t at) const;

    std::vector<Word> between(std::size_t begin, std::size_t end) const;
    /// A new word, at the place of an old one. The text must outlive it.
    Word inserted(std::string_view text, std::size_t at) const { return {text, words_.at(at).token, 0}; }

    /// Takes effect in apply(). An edit that starts inside an earlier one is dropped.
    void replace(std::size_t begin, std::size_t end, std::vector<Word> with = {});
    void apply();

private:
    struct Edit {
        std::size_t begin;
        std::size_t end;
        std::vector<Word> with;
    };

    std::vector<Word> words_;
    std::vector<std::size_t> partners_;
    std::vector<Edit> edits_;
};

}  // namespace ascsim
