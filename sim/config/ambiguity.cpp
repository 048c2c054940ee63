#include "sim/config/ambiguity.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <span>
#include <vector>

#include "sim/base/text.h"

namespace ascsim {
namespace {

using Symbols = std::span<const std::string_view>;

bool is_part_of_word(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '.' || c == '[' || c == ']';
}

std::vector<std::string_view> symbols_of(std::string_view text) {
    constexpr std::array<std::string_view, 7> kPairs{"**", "<=", ">=", "==", "!=", "&&", "||"};
    std::vector<std::string_view> symbols;
    for (text = trim(text); !text.empty(); text = trim(text.substr(symbols.back().size()))) {
        const auto word = static_cast<std::size_t>(std::ranges::find_if_not(text, is_part_of_word) - text.begin());
        symbols.push_back(text.substr(0, word > 0 ? word : std::ranges::count(kPairs, text.substr(0, 2)) + 1));
    }
    return symbols;
}

bool is_comparison(std::string_view symbol) { return symbol.find_first_of("<>=") != std::string_view::npos; }

bool chains_comparisons(Symbols symbols) {
    // For each open bracket, whether the operand so far has a comparison.
    std::vector<bool> compared{false};
    for (const std::string_view symbol : symbols) {
        if (symbol == "(") compared.push_back(false);
        if (symbol == ")" && compared.size() > 1) compared.pop_back();
        if (symbol.find_first_of(",&|?:") != std::string_view::npos) compared.back() = false;
        if (!is_comparison(symbol)) continue;
        if (compared.back()) return true;
        compared.back() = true;
    }
    return false;
}

/// How many symbols the nearest operand takes: a word, a call or a bracket, with any sign.
template <class Iterator>
std::size_t operand_length(Iterator first, Iterator last, std::string_view opener, std::string_view closer) {
    int depth = 0;
    for (Iterator at = first; at != last; ++at) {
        depth += (*at == opener ? 1 : 0) - (*at == closer ? 1 : 0);
        const bool is_prefix = *at == "-" || (at + 1 != last && at[1] == opener);
        if (depth == 0 && !is_prefix) return static_cast<std::size_t>(at - first) + 1;
    }
    return static_cast<std::size_t>(last - first);
}

bool could_be_xor(Symbols left, Symbols right, const NameKinds& kinds) {
    if (std::ranges::any_of(left, is_comparison) && std::ranges::any_of(right, is_comparison)) return true;
    const auto has = [&](NameKind kind) {
        const auto is_of_kind = [&](std::string_view symbol) {
            if (const auto found = kinds.find(std::string(symbol)); found != kinds.end()) return found->second == kind;
            const bool is_real = symbol == "e" || symbol == "pi" || symbol == "/" ||
                                 (symbol.find('.') != std::string_view::npos && !symbol.starts_with("np."));
            return is_real && kind == NameKind::Real;
        };
        return std::ranges::any_of(left, is_of_kind) || std::ranges::any_of(right, is_of_kind);
    };
    return has(NameKind::Integers) && !has(NameKind::Real);
}

}  // namespace

void refuse_ambiguity(std::string_view text, const NameKinds& kinds, const Value& place) {
    const auto refusal = [&](std::string_view reason, const char* hint) {
        return place.error(fmt::format("'{}' is ambiguous: {}", text, reason), hint);
    };
    const std::vector<std::string_view> all = symbols_of(text);
    if (chains_comparisons(all)) {
        throw refusal("Python chains comparisons, whereas C compares the result of the first comparison",
                      "write a < x && x < b, or add brackets");
    }
    for (std::size_t at = 0; at < all.size(); ++at) {
        if (all[at] != "^") continue;
        const Symbols before = Symbols(all).first(at);
        const Symbols after = Symbols(all).subspan(at + 1);
        const Symbols left = before.last(operand_length(before.rbegin(), before.rend(), ")", "("));
        const Symbols right = after.first(operand_length(after.begin(), after.end(), "(", ")"));
        if (could_be_xor(left, right, kinds))
            throw refusal("between integers, ^ is xor in C and Python", "write ** for a power, or bitxor(a, b)");
        if (right.size() < after.size() && (after[right.size()] == "^" || after[right.size()] == "**"))
            throw refusal("languages differ on which power in a ^ b ^ c is computed first", "add brackets");
    }
}

}  // namespace ascsim
