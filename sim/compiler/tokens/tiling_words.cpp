#include "sim/compiler/tokens/tiling_words.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <set>

namespace ascsim {
namespace {

constexpr std::string_view kDefaultTiling = "__ascsim_default_tiling";

/// An integer literal, perhaps in brackets.
std::optional<std::uint64_t> literal_between(const Words& words, std::size_t begin, std::size_t end) {
    for (; words[begin] == "(" && words.partner(begin) == end - 1; --end) ++begin;
    std::string digits(words[begin]);
    if (end != begin + 1 || digits.empty() || digits[0] < '0' || digits[0] > '9') return std::nullopt;
    std::erase(digits, '\'');
    const bool is_binary = digits.starts_with("0b") || digits.starts_with("0B");
    char* rest = nullptr;
    const std::uint64_t value = std::strtoull(digits.c_str() + (is_binary ? 2 : 0), &rest, is_binary ? 2 : 0);
    return std::string_view(rest).find_first_not_of("uUlL") == std::string_view::npos ? std::optional(value)
                                                                                      : std::nullopt;
}

}  // namespace

std::vector<std::uint64_t> drop_branches_of_other_keys(Words& words) {
    std::vector<std::uint64_t> keys;
    for (std::size_t at = 0; at < words.size(); ++at) {
        // (ascsim_key_is((this key), (key)))
        if (!words.matches(at, {"(", "ascsim_key_is", "(", "("})) continue;
        const std::size_t comma = words.skip(at + 3);
        const std::optional<std::uint64_t> ours = literal_between(words, at + 3, comma);
        const std::optional<std::uint64_t> theirs = literal_between(words, comma + 1, words.partner(at + 2));
        if (theirs) keys.push_back(*theirs);
        std::size_t condition = at;
        while (words[condition - 1] == "(" && words.partner(condition - 1) == words.skip(condition)) --condition;
        const std::size_t block = words.skip(condition);
        if (ours && theirs && ours != theirs && words[condition - 1] == "if" && words[block] == "{" &&
            words.partner(block) != Words::kNone) {
            words.replace(block + 1, words.partner(block));
        }
    }
    words.apply();
    return keys;
}

void apply_registered_tiling(Words& words) {
    std::vector<std::pair<std::size_t, std::vector<Word>>> registered;
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (!words.matches(at, {"using", kDefaultTiling, "="})) continue;
        std::size_t end = at;
        while (end < words.size() && words[end] != ";") ++end;
        registered.emplace_back(at, words.between(at + 3, end));
        words.replace(at, end);
        at = end;
    }
    for (std::size_t at = 0; at < words.size() && !registered.empty(); ++at) {
        if (words[at] != kDefaultTiling || words[at - 1] == "using") continue;
        auto nearest = registered.end();
        for (std::size_t block = at; nearest == registered.end();) {
            block = words.block_of(block);
            nearest = std::ranges::find_if(registered, [&](const auto& one) {
                return block == Words::kNone || (one.first > block && one.first < words.partner(block));
            });
        }
        words.replace(at, at + 1, nearest->second);
    }
    words.apply();
}

std::vector<OpenTiling> open_tilings(const Words& words) {
    std::vector<OpenTiling> open;
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (words[at] != kDefaultTiling) continue;
        std::vector<std::string>& members = open.emplace_back(OpenTiling{at}).members;
        const std::size_t end = std::min(words.partner(words.block_of(at)), words.size());
        for (std::size_t use = at + 2; use < end; ++use) {
            if (words.matches(use, {words[at + 1], "."}) && !words.is_any_of(use - 1, {".", "->"}) &&
                std::ranges::count(members, words[use + 2]) == 0) {
                members.emplace_back(words[use + 2]);
            }
        }
    }
    return open;
}

std::vector<std::string_view> undeclared_tiling_types(const Words& words) {
    std::set<std::string_view> used;
    std::set<std::string_view> declared;
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (!words[at].ends_with("TilingData") || words[at][0] < 'A' || words[at][0] > 'Z') continue;
        const bool is_declared = words.is_any_of(at + 1, {"(", ";", "=", ".", "->", "{", ":", "::"}) ||
                                 words.is_any_of(at - 1, {"struct", "class", "typename", "::", ".", "->", "*", "&"});
        (is_declared ? declared : used).insert(words[at]);
    }
    std::vector<std::string_view> names;
    std::ranges::set_difference(used, declared, std::back_inserter(names));
    return names;
}

}  // namespace ascsim
