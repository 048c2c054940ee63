#include "sim/report/formats/diagnostic_text.h"

#include <fmt/core.h>

#include "sim/base/text.h"
#include "sim/report/path_names.h"
#include "sim/report/source_file.h"

namespace ascsim {
namespace {

constexpr std::size_t kLongestQuote = 200;

std::string place_text(const Location& location, const Style& style) {
    if (location.file.empty()) return style.paint(Colour::Bold, "ascsim:");
    const std::string line = location.line > 0 ? fmt::format(":{}", location.line) : "";
    return style.paint(Colour::Bold, printable(short_path(location.file)) + line + ":");
}

std::string quoted_line(const Location& location, const Style& style) {
    if (location.line <= 0) return {};
    const std::vector<std::string> lines = source_lines(location.file);
    if (static_cast<std::size_t>(location.line) > lines.size()) return {};
    std::string line = lines[location.line - 1];
    if (line.size() > kLongestQuote) {
        std::size_t cut = kLongestQuote;
        while ((line[cut] & 0xC0) == 0x80) --cut;
        line = line.substr(0, cut) + "...";
    }
    return fmt::format("{} {}\n", style.paint(Colour::Dim, fmt::format("{:5} |", location.line)), line);
}

std::string for_people(const std::string& text) { return printable(with_short_paths(text)); }

}  // namespace

std::string diagnostic_text(const Diagnostic& diagnostic, const Style& style) {
    const Location first = diagnostic.locations.empty() ? Location{} : diagnostic.locations.front();
    const Colour colour = diagnostic.severity == Severity::Error ? Colour::Red : Colour::Yellow;
    const std::string label = fmt::format("{}[{}]:", name_of(diagnostic.severity), name_of(diagnostic.code));
    const std::string message = for_people(diagnostic.message);
    const std::size_t line_end = std::min(message.find('\n'), message.size());
    const std::string times = diagnostic.count > 1 ? fmt::format(" ({} times)", grouped(diagnostic.count)) : "";

    std::string text = fmt::format("{} {} {}{}\n", place_text(first, style), style.paint(colour, label),
                                   style.paint(Colour::Bold, message.substr(0, line_end)), times);
    text += quoted_line(first, style);
    if (line_end + 1 < message.size()) text += message.substr(line_end + 1) + (message.ends_with('\n') ? "" : "\n");
    for (std::size_t i = 1; i < diagnostic.locations.size(); ++i) {
        const Location& other = diagnostic.locations[i];
        text += fmt::format("{} {} {}\n", place_text(other, style), style.paint(Colour::Cyan, "note:"),
                            other.note.empty() ? "also here" : for_people(other.note));
        const Location& previous = diagnostic.locations[i - 1];
        if (other.file != previous.file || other.line != previous.line) text += quoted_line(other, style);
    }
    if (!diagnostic.hint.empty()) {
        text += fmt::format("  {} {}\n", style.paint(Colour::Green, "hint:"), for_people(diagnostic.hint));
    }
    return text;
}

void print_diagnostics(const std::vector<Diagnostic>& diagnostics) {
    const Style style = style_for(stderr);
    std::fflush(stdout);
    for (const Diagnostic& diagnostic : diagnostics) std::fputs(diagnostic_text(diagnostic, style).c_str(), stderr);
}

}  // namespace ascsim
