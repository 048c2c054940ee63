// Mends the encodings and stray spaces that editors in Chinese locales leave in source files.
#include "sim/compiler/source_encoding.h"

#include <algorithm>
#include <array>

#include "sim/base/text.h"

namespace ascsim {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

bool has_gbk_backslash(std::string_view source) {
    for (std::size_t i = 0; i + 1 < source.size(); ++i) {
        if (static_cast<unsigned char>(source[i]) > 0x80 && source[++i] == '\\') return true;
    }
    return false;
}

std::size_t odd_space_length(std::string_view rest) {
    constexpr std::array<std::string_view, 4> kSpaces{"\xC2\xA0", "\xE3\x80\x80", "\xE2\x80\x8B", kUtf8Mark};
    const auto* space = std::find_if(kSpaces.begin(), kSpaces.end(), [&](auto one) { return rest.starts_with(one); });
    return space == kSpaces.end() ? 0 : space->size();
}

/// The length of the comment or string at the start of a text; one for anything else.
std::size_t verbatim_length(std::string_view rest) {
    if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
    if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
    if (rest.starts_with("'\"'")) return 3;
    std::size_t length = 1;
    if (rest[0] != '"') return length;
    for (; length < rest.size() && rest[length] != '"' && rest[length] != '\n'; ++length) {
        if (rest[length] == '\\') ++length;
    }
    return std::min(length + 1, rest.size());
}

std::string with_plain_spaces(std::string_view rest) {
    std::string mended;
    while (!rest.empty()) {
        const std::size_t space = static_cast<unsigned char>(rest[0]) < 0x80 ? 0 : odd_space_length(rest);
        const std::size_t length = space != 0 ? space : verbatim_length(rest);
        mended += space != 0 ? " " : rest.substr(0, length);
        rest.remove_prefix(length);
    }
    return mended;
}

/// Line by line, because a file that has passed through two editors can hold both encodings.
std::string from_gbk(std::string_view source) {
    std::vector<std::string> lines = split(source, '\n');
    for (std::string& line : lines) {
        if (!is_utf8(line)) line = decode_text(line, "GB18030").value_or(line);
    }
    return join(lines, "\n");
}

}  // namespace

std::optional<std::string> mend_encoding(std::string_view source) {
    if (source.starts_with(kUtf8Mark)) source.remove_prefix(kUtf8Mark.size());
    if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF")) {
        const std::optional<std::string> text = decode_text(source, "UTF-16");
        return text ? std::optional(with_plain_spaces(*text)) : std::nullopt;
    }
    if (!is_utf8(source))
        return has_gbk_backslash(source) ? std::optional(with_plain_spaces(from_gbk(source))) : std::nullopt;
    std::string mended = with_plain_spaces(source);
    return mended == source ? std::nullopt : std::optional(std::move(mended));
}

}  // namespace ascsim
