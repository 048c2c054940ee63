#include "sim/base/text.h"

#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>

namespace ascsim {
namespace {

/// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            cost[i][j] = i + j;
            if (i == 0 || j == 0) continue;
            cost[i][j] =
                std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a.size()][b.size()];
}

char lower_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

}  // namespace

std::string to_utf8(std::string_view bytes) {
    using nlohmann::json;
    return json::parse(json(bytes).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
}

bool is_utf8(std::string_view bytes) { return to_utf8(bytes) == bytes; }

std::optional<std::string> decode_text(std::string_view bytes, const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    // No character takes more than four bytes of UTF-8.
    std::string text(4 * bytes.size(), '\0');
    char* in = const_cast<char*>(bytes.data());
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    if (in_left > 0) return std::nullopt;
    text.resize(text.size() - out_left);
    return text;
}

std::string to_lower(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower_letter);
    return result;
}

std::string to_upper(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    }
    return result;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lower_letter, lower_letter);
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view kSpace = " \t\r\n\f\v";
    text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
    return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    while (true) {
        const std::size_t end = text.find(separator);
        parts.emplace_back(text.substr(0, end));
        if (end == std::string_view::npos) return parts;
        text.remove_prefix(end + 1);
    }
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
    return text;
}

bool is_identifier(std::string_view text) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const auto allowed = [&](char c) {
        return is_digit(c) || c == '_' || (lower_letter(c) >= 'a' && lower_letter(c) <= 'z');
    };
    return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, allowed);
}

std::optional<std::string> nearest_name(std::string_view name, const std::vector<std::string>& candidates) {
    constexpr std::size_t kLongestName = 100;
    if (name.size() > kLongestName) return std::nullopt;
    const std::string folded = to_lower(name);
    std::optional<std::string> best;
    std::size_t best_distance = SIZE_MAX;
    for (const std::string& candidate : candidates) {
        if (candidate.size() > kLongestName) continue;
        const std::string other = to_lower(candidate);
        const std::size_t distance = edit_distance(folded, other);
        const bool contained = std::min(folded.size(), other.size()) >= 4 &&
                               (other.find(folded) != std::string::npos || folded.find(other) != std::string::npos);
        if (distance < best_distance && (contained || distance * 5 <= std::max(folded.size(), other.size()) * 2)) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

std::string suggest_name(std::string_view name, const std::vector<std::string>& candidates) {
    if (const auto nearest = nearest_name(name, candidates)) return "did you mean '" + *nearest + "'?";
    return candidates.empty() ? "" : "choose from " + join(candidates);
}

}  // namespace ascsim
