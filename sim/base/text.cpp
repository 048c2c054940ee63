#include "sim/base/text.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

namespace ascsim {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

/// The length of the well-formed UTF-8 sequence at the start, or zero.
std::size_t utf8_length(std::string_view bytes) {
    const auto first = static_cast<unsigned char>(bytes[0]);
    if (first < 0x80) return 1;
    const std::size_t length = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
    if (first < 0xC2 || first > 0xF4 || bytes.size() < length) return 0;
    std::uint32_t point = first & (0x7FU >> length);
    for (const char byte : bytes.substr(1, length - 1)) {
        if ((byte & 0xC0) != 0x80) return 0;
        point = point << 6 | (byte & 0x3FU);
    }
    constexpr std::array<std::uint32_t, 5> kLeast{0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = point >= 0xD800 && point < 0xE000;
    return point >= kLeast[length] && point <= 0x10FFFF && !surrogate ? length : 0;
}

std::string replace_bad_utf8(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const std::size_t length = utf8_length(bytes);
        text.append(length == 0 ? kReplacementCharacter : bytes.substr(0, length));
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text;
}

/// `unit` is how many bytes to skip where the input is not valid.
std::string decode_from(const char* encoding, std::size_t unit, std::string_view bytes) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return replace_bad_utf8(bytes);
    std::string text;
    char* in = const_cast<char*>(bytes.data());
    std::size_t in_left = bytes.size();
    while (in_left > 0) {
        std::array<char, 4096> piece;
        char* out = piece.data();
        std::size_t out_left = piece.size();
        const bool stopped = iconv(converter, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1);
        const bool invalid = stopped && errno != E2BIG;
        text.append(piece.data(), out);
        if (invalid) {
            text.append(kReplacementCharacter);
            in += std::min(unit, in_left);
            in_left -= std::min(unit, in_left);
        }
    }
    iconv_close(converter);
    return text;
}

/// Without a byte order mark, UTF-16 shows by the zero half of its ASCII characters.
const char* unmarked_utf16(std::string_view bytes) {
    std::array<std::size_t, 2> zeros{};
    for (std::size_t position = 0; position < bytes.size(); ++position) zeros[position % 2] += bytes[position] == 0;
    if (bytes.size() % 2 != 0 || std::max(zeros[0], zeros[1]) * 8 <= bytes.size()) return nullptr;
    return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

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

bool is_utf8(std::string_view bytes) {
    while (!bytes.empty()) {
        const std::size_t length = utf8_length(bytes);
        if (length == 0) return false;
        bytes.remove_prefix(length);
    }
    return true;
}

std::string to_utf8(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE\0\0"sv)) return decode_from("UTF-32LE", 4, bytes.substr(4));
    if (bytes.starts_with("\0\0\xFE\xFF"sv)) return decode_from("UTF-32BE", 4, bytes.substr(4));
    if (bytes.starts_with("\xFF\xFE")) return decode_from("UTF-16LE", 2, bytes.substr(2));
    if (bytes.starts_with("\xFE\xFF")) return decode_from("UTF-16BE", 2, bytes.substr(2));
    if (const char* encoding = unmarked_utf16(bytes)) return decode_from(encoding, 2, bytes);
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    if (is_utf8(bytes)) return std::string(bytes);

    // Line by line, because a file that has passed through two editors can hold both encodings.
    std::vector<std::string> lines = split(bytes, '\n');
    for (std::string& line : lines) {
        if (!is_utf8(line)) line = decode_from("GB18030", 1, line);
    }
    return join(lines, "\n");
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
