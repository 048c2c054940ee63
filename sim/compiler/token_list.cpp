// Splits preprocessed source into tokens, follows its line markers, and puts it together again after edits.
#include "sim/compiler/token_list.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <set>

namespace ascsim {
namespace {

/// Template arguments longer than this are taken for a comparison, which keeps the search linear.
constexpr std::size_t kLongestTemplateArguments = 2000;

bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }
bool is_name_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_decimal_digit(c) || c == '_' || c == '$' ||
           static_cast<unsigned char>(c) >= 0x80;
}

/// `# 12 "file.h" 1 3`
struct LineMarker {
    int line = 0;
    std::string path;
    bool enters = false;
    bool system = false;
};

std::optional<LineMarker> parse_line_marker(std::string_view line) {
    const std::size_t open = line.find('"');
    const std::size_t close = line.rfind('"');
    if (!line.starts_with("# ") || open == close || !is_decimal_digit(line[2])) return std::nullopt;
    LineMarker marker;
    std::from_chars(line.data() + 2, line.data() + open, marker.line);
    for (std::size_t i = open + 1; i < close; ++i) {
        if (line[i] != '\\') {
            marker.path += line[i];
        } else if (++i + 2 < close && is_decimal_digit(line[i])) {
            marker.path += static_cast<char>((line[i] - '0') * 64 + (line[i + 1] - '0') * 8 + (line[i + 2] - '0'));
            i += 2;
        } else {
            marker.path += line[i] == 't' ? '\t' : line[i];
        }
    }
    marker.enters = line.substr(close + 1).starts_with(" 1");
    marker.system = line.find('3', close) != std::string_view::npos;
    return marker;
}

/// Judged where a file is first named: later markers also flag a user's line that expands a system macro.
FileOrigin origin_of(const LineMarker& marker, const OwnFolders& ours) {
    if (ours.contain(marker.path)) return FileOrigin::Ours;
    return marker.system || marker.path.starts_with('<') ? FileOrigin::System : FileOrigin::User;
}

std::string_view line_from(std::string_view text, std::size_t at) { return text.substr(at, text.find('\n', at) - at); }

std::size_t quoted_length(std::string_view rest) {
    std::size_t i = 1;
    for (; i < rest.size() && rest[i] != rest[0] && rest[i] != '\n'; ++i) {
        if (rest[i] == '\\') ++i;
    }
    return i < rest.size() && rest[i] == rest[0] ? i + 1 : 1;
}

std::size_t raw_string_length(std::string_view rest, std::size_t quote) {
    constexpr std::size_t kLongestDelimiter = 16;
    const std::size_t open = rest.substr(0, quote + kLongestDelimiter + 2).find('(', quote);
    if (open == std::string_view::npos) return quote;
    std::string terminator(rest.substr(quote, open - quote));
    terminator[0] = ')';
    terminator += '"';
    const std::size_t close = rest.find(terminator, open);
    return close == std::string_view::npos ? rest.size() : close + terminator.size();
}

std::size_t word_length(std::string_view rest) {
    const bool number = is_decimal_digit(rest[0]);
    std::size_t length = 1;
    while (length < rest.size() &&
           (is_name_character(rest[length]) || (number && (rest[length] == '.' || rest[length] == '\'')))) {
        ++length;
    }
    if (!rest.substr(length).starts_with('"')) return length;
    const std::string_view word = rest.substr(0, length);
    const bool raw = word == "R" || word == "u8R" || word == "uR" || word == "UR" || word == "LR";
    return raw ? raw_string_length(rest, length) : length;
}

std::size_t token_length(std::string_view rest) {
    if (is_name_character(rest[0])) return word_length(rest);
    if (rest[0] == '"' || rest[0] == '\'') return quoted_length(rest);
    if (rest[0] == '#') return line_from(rest, 0).size();
    if (rest.starts_with("::") || rest.starts_with("->")) return 2;
    return rest.starts_with("...") ? 3 : 1;
}

}  // namespace

bool OwnFolders::contain(std::string_view path) const {
    return std::any_of(prefixes.begin(), prefixes.end(), [&](const std::string& own) { return path.starts_with(own); });
}

bool OwnFolders::contain_optional(std::string_view path) const {
    constexpr std::string_view kFolders[] = {"/ascsim/cube/", "/ascsim/library/", "/ascsim/vector/"};
    return contain(path) && std::any_of(std::begin(kFolders), std::end(kFolders), [&](std::string_view folder) {
               return path.substr(0, path.rfind('/') + 1).ends_with(folder);
           });
}

std::vector<IncludedFile> included_files(std::string_view text, const OwnFolders& ours) {
    std::vector<IncludedFile> files;
    std::set<std::string> seen;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view line = line_from(text, at);
        const std::optional<LineMarker> marker = line.starts_with('#') ? parse_line_marker(line) : std::nullopt;
        if (marker && (marker->enters || at == 0) && !marker->path.starts_with('<') &&
            seen.insert(marker->path).second) {
            files.push_back({marker->path, origin_of(*marker, ours)});
        }
        at += line.size() + 1;
    }
    return files;
}

TokenList::TokenList(std::string text, const OwnFolders& ours) : text_(std::move(text)), files_(1), optional_files_(1) {
    const std::string_view all = text_;
    std::map<std::string, std::size_t> numbers;
    std::vector<FileOrigin> origins{FileOrigin::User};
    std::size_t file = 0;
    std::int64_t line = 1;
    for (std::size_t at = 0; at < all.size();) {
        if (static_cast<unsigned char>(all[at]) <= ' ') {
            line += all[at++] == '\n' ? 1 : 0;
        } else if (const auto marker = all[at] == '#' ? parse_line_marker(line_from(all, at)) : std::nullopt) {
            file = numbers.try_emplace(marker->path, files_.size()).first->second;
            if (file == files_.size()) {
                files_.push_back(marker->path);
                optional_files_.push_back(ours.contain_optional(marker->path));
                origins.push_back(origin_of(*marker, ours));
            }
            line = marker->line - 1;
            at += line_from(all, at).size();
        } else if (origins[file] == FileOrigin::System) {
            at += line_from(all, at).size();
        } else {
            const std::string_view token = all.substr(at, token_length(all.substr(at)));
            const bool users = origins[file] == FileOrigin::User;
            tokens_.push_back({at, token.size(), tokens_.size(), file, static_cast<int>(line), users, false});
            if (token.back() == '"') line += std::count(token.begin(), token.end(), '\n');
            at += token.size();
        }
    }
    pair_brackets();
}

void TokenList::pair_brackets() {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < size(); ++i) {
        const char c = text_[tokens_[i].offset];
        if (c == '(' || c == '[' || c == '{') {
            open.push_back(i);
        } else if (const std::size_t kind = std::string_view(")]}").find(c); kind != std::string_view::npos) {
            if (open.empty() || text_[tokens_[open.back()].offset] != "([{"[kind]) continue;
            tokens_[i].partner = open.back();
            tokens_[open.back()].partner = i;
            open.pop_back();
        }
    }
}

std::string_view TokenList::operator[](std::size_t index) const {
    return index < size() ? std::string_view(text_.data() + tokens_[index].offset, tokens_[index].length) : "";
}

bool TokenList::is_name(std::size_t index) const {
    const std::string_view word = (*this)[index];
    return !word.empty() && is_name_character(word[0]) && !is_decimal_digit(word[0]) && word.back() != '"';
}

bool TokenList::is_any_of(std::size_t index, std::initializer_list<std::string_view> words) const {
    return std::find(words.begin(), words.end(), (*this)[index]) != words.end();
}

bool TokenList::matches(std::size_t index, std::initializer_list<std::string_view> sequence) const {
    return std::all_of(sequence.begin(), sequence.end(),
                       [&](std::string_view word) { return (*this)[index++] == word; });
}

Location TokenList::location(std::size_t index) const {
    return index < size() ? Location{files_[tokens_[index].file], tokens_[index].line} : Location{};
}

std::size_t TokenList::skip(std::size_t index) const { return std::max(index, partner(index)) + 1; }

std::size_t TokenList::closing_angle(std::size_t index) const {
    if ((*this)[index] != "<") return kNone;
    int depth = 1;
    const std::size_t end = std::min(size(), index + kLongestTemplateArguments);
    for (std::size_t i = index + 1; i < end && !is_any_of(i, {";", ")", "]", "}"}); i = skip(i)) {
        if ((*this)[i] == "<" && is_name(i - 1) && !is_any_of(i + 1, {"<", "="})) ++depth;
        if ((*this)[i] == ">" && --depth == 0) return i;
    }
    return kNone;
}

std::size_t TokenList::opening_angle(std::size_t index) const {
    if ((*this)[index] != ">") return kNone;
    for (std::size_t i = index - 1; i < index && index - i < kLongestTemplateArguments; i = partner(i) - 1) {
        if (is_any_of(i, {";", "(", "[", "{"})) break;
        if (is_name(i - 1) && closing_angle(i) == index) return i;
    }
    return kNone;
}

std::vector<TokenRange> TokenList::split_at_commas(TokenRange range) const {
    std::vector<TokenRange> parts;
    std::size_t begin = range.begin;
    for (std::size_t i = range.begin; i < range.end; i = skip(i)) {
        if (const std::size_t close = closing_angle(i); close < range.end) i = close;
        if ((*this)[i] != ",") continue;
        parts.push_back({begin, i});
        begin = i + 1;
    }
    if (begin < range.end) parts.push_back({begin, range.end});
    return parts;
}

std::optional<std::uint64_t> TokenList::integer(TokenRange range) const {
    while ((*this)[range.begin] == "(" && range.end > range.begin + 1 && skip(range.begin) == range.end) {
        range = {range.begin + 1, range.end - 1};
    }
    std::string digits((*this)[range.begin]);
    if (range.begin + 1 != range.end || digits.empty() || !is_decimal_digit(digits[0])) return std::nullopt;
    std::erase(digits, '\'');
    char* suffix = nullptr;
    const std::uint64_t value = std::strtoull(digits.c_str(), &suffix, 0);
    if (std::string_view(suffix).find_first_not_of("uUlL") != std::string_view::npos) return std::nullopt;
    return value;
}

void TokenList::replace(std::size_t index, std::string text) { edits_[index].replacement = std::move(text); }
void TokenList::insert_before(std::size_t index, std::string_view text) { edits_[index].before += text; }
void TokenList::insert_after(std::size_t index, std::string_view text) { edits_[index].after += text; }

void TokenList::erase(TokenRange range) {
    for (std::size_t i = range.begin; i < std::min(range.end, size()); ++i) {
        tokens_[i].erased = true;
        edits_.erase(i);
    }
}

void TokenList::append_edited(std::string& out, std::size_t index) const {
    const auto edit = edits_.find(index);
    if (edit != edits_.end()) out += edit->second.before;
    const std::string_view token = (*this)[index];
    if (edit != edits_.end() && edit->second.replacement) {
        out += *edit->second.replacement;
    } else if (erased(index)) {
        out += ' ';
        out.append(static_cast<std::size_t>(std::count(token.begin(), token.end(), '\n')), '\n');
    } else {
        out += token;
    }
    if (edit != edits_.end()) out += edit->second.after;
}

std::string TokenList::spelling(TokenRange range) const {
    std::string out;
    for (std::size_t i = range.begin; i < std::min(range.end, size()); ++i) {
        if (i > range.begin && tokens_[i].offset > tokens_[i - 1].offset + tokens_[i - 1].length) out += ' ';
        append_edited(out, i);
    }
    return out;
}

std::string TokenList::text() const {
    std::string out;
    out.reserve(text_.size());
    std::size_t copied = 0;
    auto edit = edits_.begin();
    for (std::size_t i = 0; i < size(); ++i) {
        const bool edited = edit != edits_.end() && edit->first == i;
        if (edited) ++edit;
        if (!edited && !tokens_[i].erased) continue;
        out.append(text_, copied, tokens_[i].offset - copied);
        append_edited(out, i);
        copied = tokens_[i].offset + tokens_[i].length;
    }
    return out.append(text_, copied);
}

}  // namespace ascsim
