#include "sim/report/style.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdlib>

#include "sim/base/text.h"

namespace ascsim {
namespace {

/// Columns on a terminal. Colour codes take none, and Chinese characters, whose UTF-8 starts at 0xE3, take two.
std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    bool in_code = false;
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        if (in_code || byte == '\033') {
            in_code = byte != 'm';
        } else if ((byte & 0xC0) != 0x80) {
            width += byte >= 0xE3 ? 2 : 1;
        }
    }
    return width;
}

}  // namespace

std::string Style::paint(Colour which, std::string_view text) const {
    constexpr std::array<int, 8> kCodes{1, 2, 31, 32, 33, 34, 35, 36};
    if (!colour || text.empty()) return std::string(text);
    return fmt::format("\033[{}m{}\033[0m", kCodes[index_of(which)], text);
}

Style style_for(std::FILE* stream) {
    constexpr int kNarrowest = 60;
    constexpr int kWidest = 140;
    Style style;
    if (isatty(fileno(stream)) == 0) return style;
    const char* no_colour = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    style.colour =
        (no_colour == nullptr || *no_colour == '\0') && (terminal == nullptr || std::string_view(terminal) != "dumb");
    winsize size{};
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
        style.width = std::clamp<int>(size.ws_col, kNarrowest, kWidest);
    }
    return style;
}

std::string table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment,
                  std::string_view indent) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(row[i]));
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line(indent);
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths[i] - display_width(row[i]), ' ');
            line += i < alignment.size() && alignment[i] == 'r' ? padding + row[i] : row[i] + padding;
            line += "  ";
        }
        line.erase(line.find_last_not_of(' ') + 1);
        text += line + "\n";
    }
    return text;
}

std::string wrapped(std::string_view text, std::string_view indent, int width) {
    std::string result;
    std::string line(indent);
    for (const std::string& word : split(text, ' ')) {
        if (line.size() > indent.size() &&
            display_width(line) + 1 + display_width(word) > static_cast<std::size_t>(width)) {
            result += line + "\n";
            line = indent;
        }
        if (line.size() > indent.size()) line += ' ';
        line += word;
    }
    return result + line + "\n";
}

std::string printable(std::string_view text) {
    std::string result = to_utf8(text);
    std::erase(result, '\r');
    // XML forbids these two.
    for (const std::string_view barred : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
        for (std::size_t at = result.find(barred); at != std::string::npos; at = result.find(barred, at))
            result.replace(at, barred.size(), "\uFFFD");
    }
    for (char& character : result) {
        const auto byte = static_cast<unsigned char>(character);
        if ((byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F) character = '?';
    }
    return result;
}

std::string some_names(std::vector<std::string> names) {
    constexpr std::size_t kNamed = 8;
    const std::size_t count = names.size();
    if (count <= kNamed) return printable(join(names));
    names.resize(kNamed);
    return fmt::format("{} and {} more", printable(join(names)), count - kNamed);
}

std::string shell_word(const std::string& word) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view("_-+=.,/:@%").find(static_cast<char>(c)) != std::string_view::npos;
    };
    return !word.empty() && std::ranges::all_of(word, is_plain) ? word : "'" + join(split(word, '\''), "'\\''") + "'";
}

std::string grouped(std::int64_t number) {
    std::string digits = std::to_string(number);
    const std::size_t sign = number < 0 ? 1 : 0;
    for (std::size_t end = digits.size(); end > 3 + sign; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

std::string counted(std::int64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string time_text(double microseconds) {
    const double size = std::abs(microseconds);
    if (size >= 1000) return fmt::format("{:.1f} us", microseconds);
    return fmt::format("{:.{}f} us", microseconds, size < 10 ? 3 : 2);
}

std::string percent_text(double share) { return fmt::format("{:.1f}%", 100 * share); }

}  // namespace ascsim
