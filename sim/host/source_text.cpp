#include "sim/host/source_text.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "sim/base/files.h"
#include "sim/base/text.h"

namespace ascsim {
namespace {

constexpr std::size_t kNowhere = std::string::npos;

bool is_name_character(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

/// A literal that is not closed ends with its line.
std::size_t literal_end(std::string_view text, std::size_t open) {
    std::size_t at = open + 1;
    while (at < text.size() && text[at] != text[open] && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
    return at + 1;
}

std::string without_comments(std::string_view text) {
    std::string code;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view pair = text.substr(at, 2);
        if (pair == "//") {
            at = text.find('\n', at);
        } else if (pair == "/*") {
            at = std::min(text.find("*/", at + 2), text.size()) + 2;
            code += ' ';
        } else {
            const std::size_t end = text[at] == '"' || text[at] == '\'' ? literal_end(text, at) : at + 1;
            code += text.substr(at, end - at);
            at = end;
        }
    }
    return code;
}

}  // namespace

SourceText::SourceText(const std::filesystem::path& file) {
    const std::string bytes = read_file(file);
    // A file in UTF-16 must be picked like any other, so that the compiler can refuse it by name.
    const bool wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    text_ = without_comments(wide ? decode_text(bytes, "UTF-16").value_or(bytes) : bytes);
}

std::size_t SourceText::skip_blanks(std::size_t at) const {
    // The last four bytes make up the no-break and the ideographic space.
    return std::min(text_.find_first_not_of(" \t\r\n\\\xC2\xA0\xE3\x80", at), text_.size());
}

std::size_t SourceText::name_end(std::size_t at) const {
    while (at < text_.size() && is_name_character(text_[at])) ++at;
    return at;
}

std::size_t SourceText::after_parentheses(std::size_t open) const {
    int depth = 0;
    for (std::size_t at = open; at < text_.size(); ++at) {
        depth += static_cast<int>(text_[at] == '(') - static_cast<int>(text_[at] == ')');
        if (depth == 0) return at + 1;
    }
    return text_.size();
}

std::vector<std::size_t> SourceText::ends_of(std::string_view prefix, bool whole) const {
    std::vector<std::size_t> ends;
    for (std::size_t at = text_.find(prefix); at != kNowhere; at = text_.find(prefix, at + 1)) {
        const std::size_t end = name_end(at + prefix.size());
        const bool starts_name = at == 0 || !is_name_character(text_[at - 1]);
        if (starts_name && (!whole || end == at + prefix.size())) ends.push_back(end);
    }
    return ends;
}

std::vector<std::string> SourceText::first_arguments(std::string_view prefix) const {
    std::vector<std::string> arguments;
    for (const std::size_t end : ends_of(prefix, false)) {
        if (text_[skip_blanks(end)] != '(') continue;
        std::size_t start = skip_blanks(skip_blanks(end) + 1);
        if (text_[start] == '"') ++start;
        if (name_end(start) != start) arguments.push_back(text_.substr(start, name_end(start) - start));
    }
    return arguments;
}

std::vector<std::string> SourceText::includes() const {
    std::vector<std::string> names;
    for (const std::size_t end : ends_of("include", true)) {
        const std::size_t open = skip_blanks(end);
        const std::size_t close = text_.find_first_of("\">\n", open + 1);
        if ((text_[open] == '"' || text_[open] == '<') && close != kNowhere)
            names.push_back(text_.substr(open + 1, close - open - 1));
    }
    return names;
}

bool SourceText::defines(std::string_view name) const {
    return std::ranges::any_of(ends_of(name, true), [&](std::size_t end) {
        const std::size_t next = skip_blanks(end);
        if (text_[next] != '(') return text_[next] == '{' || (text_[next] == '=' && text_[next + 1] != '=');
        std::size_t after = skip_blanks(after_parentheses(next));
        while (name_end(after) != after) after = skip_blanks(name_end(after));
        return text_[after] == '{' || text_[after] == ':';
    });
}

Paths follow_includes(const Paths& files, const HeaderFinder& find) {
    Paths reached;
    std::set<std::filesystem::path> seen;
    const auto add = [&](const Paths& candidates) {
        std::error_code ignored;
        for (const std::filesystem::path& file : candidates) {
            if (is_regular_file(file, ignored) && seen.insert(canonical(file)).second) reached.push_back(file);
        }
    };
    add(files);
    // The list grows while it is read.
    std::size_t next = 0;
    while (next < reached.size()) {
        const std::filesystem::path file = reached[next++];
        for (const std::string& name : SourceText(file).includes()) add(find(file, name));
    }
    return reached;
}

std::string without_template_arguments(std::string_view entry) {
    return std::string(trim(entry.substr(0, entry.find('<'))));
}

bool same_operator_name(std::string_view a, std::string_view b) {
    const auto plain = [](std::string_view name) {
        std::string letters = to_lower(name);
        std::erase(letters, '_');
        return letters;
    };
    return plain(a) == plain(b);
}

}  // namespace ascsim
