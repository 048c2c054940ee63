#include "sim/init/search/project_hints.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/host/aclnn/operator_library.h"
#include "sim/host/source_text.h"
#include "sim/init/search/name_rules.h"

namespace ascsim {
namespace {

using Texts = std::vector<std::string>;

Paths hint_files(const std::filesystem::path& folder, std::initializer_list<std::string_view> extensions) {
    Paths files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(
             folder, std::filesystem::directory_options::skip_permission_denied, ignored)) {
        if (entry.is_regular_file(ignored) && std::ranges::count(extensions, entry.path().extension().string()) != 0)
            files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
}

/// The rows of its tables, in Markdown or HTML, and the items of its lists, each as one line of plain text.
Texts rows_in(std::string text) {
    for (const auto& [from, to] : std::initializer_list<std::pair<const char*, const char*>>{{"（", "("},
                                                                                             {"）", ")"},
                                                                                             {"，", ","},
                                                                                             {"“", "\""},
                                                                                             {"”", "\""},
                                                                                             {"\\", ""},
                                                                                             {"**", ""},
                                                                                             {"`", ""},
                                                                                             {"$", ""}})
        replace_all(text, from, to);
    std::string plain;
    bool in_row = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = std::string_view(text).substr(at);
        const bool is_tag = rest.size() > 1 && rest[0] == '<' &&
                            (std::isalpha(static_cast<unsigned char>(rest[1])) != 0 || rest[1] == '/');
        if (!is_tag) {
            plain += in_row && rest[0] == '\n' ? ' ' : rest[0];
            continue;
        }
        if (rest.starts_with("<tr") || rest.starts_with("</tr")) in_row = rest[1] != '/';
        plain += rest.starts_with("<tr") ? '\n' : ' ';
        at += std::min(rest.find('>'), rest.size());
    }
    return split(plain, '\n');
}

/// What follows the name, in the rows that start with it.
Texts rows_about(const Texts& rows, const std::string& name) {
    Texts found;
    for (const std::string& row : rows) {
        const std::size_t start = std::min(row.find_first_not_of(" \t\r|-*"), row.size());
        std::size_t end = start;
        while (end < row.size() && (std::isalnum(static_cast<unsigned char>(row[end])) != 0 || row[end] == '_')) ++end;
        const std::string first = row.substr(start, end - start);
        const auto is_first = [&](const char* suffix) { return same_operator_name(first, name + suffix); };
        if (std::ranges::any_of(std::array{"", "Optional", "Out", "Ref"}, is_first)) found.push_back(row.substr(end));
    }
    return found;
}

/// Gives each letter of the documents an extent of its own, so that a comparison in the host code tells them apart.
class Letters {
public:
    /// From the first list in brackets whose items are all letters, numbers and arithmetic.
    std::optional<Extents> shape_in(const std::string& row) {
        for (std::size_t open = row.find_first_of("(["); open != std::string::npos;
             open = row.find_first_of("([", open + 1)) {
            const std::size_t close = row.find_first_of(")]", open);
            if (close == std::string::npos) break;
            Texts items = split(row.substr(open + 1, close - open - 1), ',');
            for (std::string& item : items) std::erase(item, ' ');
            if (items.size() > 1 && items.back().empty()) items.pop_back();
            if (!is_shape(items, row[open] == '[' || row[close - 1] == ',')) continue;
            Extents shape;
            for (const std::string& item : items)
                shape.push_back(
                    value_of_item(item, shape.size() + 1 == items.size(), shape.empty() && items.size() > 2));
            return shape;
        }
        return std::nullopt;
    }

private:
    static bool is_shape(const Texts& items, bool surely_list) {
        constexpr std::size_t kMostAxes = 6;
        const auto is_extent = [](const std::string& item) {
            const auto is_allowed = [](unsigned char c) {
                return std::isalnum(c) != 0 || std::string_view("_*/+").find(static_cast<char>(c)) != std::string::npos;
            };
            return !item.empty() && std::isalnum(static_cast<unsigned char>(item[0])) != 0 && item[0] != '0' &&
                   std::ranges::all_of(item, is_allowed) && !item.starts_with("acl") && !item.starts_with("FLOAT") &&
                   !item.starts_with("INT") && item != "Tensor";
        };
        // Two numbers are more often a range, and one word in round brackets a remark.
        const auto is_number = [](const std::string& item) {
            return item.find_first_not_of("0123456789") == std::string::npos;
        };
        return items.size() <= kMostAxes && std::ranges::all_of(items, is_extent) &&
               (items.size() > 1 ? !std::ranges::all_of(items, is_number) : surely_list || items[0].size() < 3);
    }

    std::int64_t value_of_item(const std::string& item, bool is_last, bool is_batch) {
        constexpr std::int64_t kLargest = 1 << 16;
        std::int64_t value = 1;
        char operation = '*';
        for (std::size_t at = 0; at < item.size();) {
            const std::size_t end = std::min(item.find_first_of("*/+", at), item.size());
            const std::string term = item.substr(at, end - at);
            const std::size_t digits = std::min(term.find_first_not_of("0123456789"), term.size());
            std::int64_t factor = digits == 0 ? 1 : std::stol(term.substr(0, std::min<std::size_t>(digits, 6)));
            if (digits < term.size()) factor *= extent_of(to_lower(term.substr(digits)), is_last, is_batch);
            value = operation == '+'   ? value + factor
                    : operation == '*' ? value * factor
                                       : value / std::max<std::int64_t>(factor, 1);
            value = std::clamp<std::int64_t>(value, 1, kLargest);
            if (!term.empty() && end < item.size()) operation = item[end];
            at = end + 1;
        }
        return value;
    }

    std::int64_t extent_of(const std::string& letter, bool is_last, bool is_batch) {
        static const std::array<Extents, 3> kChoices{{{32, 16, 8, 48, 24, 12}, {128, 64, 256, 192, 96}, {2, 4, 3, 6}}};
        const std::size_t kind = is_batch || letter == "b" || letter.starts_with("batch") ? 2 : is_last ? 1 : 0;
        if (!extents_.contains(letter)) extents_[letter] = kChoices[kind][used_[kind]++ % kChoices[kind].size()];
        return extents_[letter];
    }

    std::map<std::string, std::int64_t> extents_;
    std::array<std::size_t, 3> used_{};
};

void add_quoted_words(const std::string& line, Texts& words) {
    constexpr std::size_t kLongest = 20;
    const Texts pieces = split(line, '"');
    for (std::size_t i = 1; i + 1 < pieces.size(); i += 2) {
        if (is_identifier(pieces[i]) && pieces[i].size() <= kLongest && std::ranges::count(words, pieces[i]) == 0)
            words.push_back(pieces[i]);
    }
}

/// The short strings that its host code compares with something, or keeps in a constant or a table.
Texts words_in_sources(const std::filesystem::path& project) {
    Texts words;
    for (const std::filesystem::path& file : hint_files(project / "op_host", {".cpp", ".cc", ".h"})) {
        for (const std::string& line : split(read_file(file), '\n')) {
            const auto has = [&](const char* part) { return line.find(part) != std::string::npos; };
            if (!has("LOG") && std::ranges::any_of(std::array{"= \"", "cmp(", "compare(", "{\""}, has))
                add_quoted_words(line, words);
        }
    }
    return words;
}

}  // namespace

ProjectHints read_hints(const std::filesystem::path& project, const OperatorOutline& outline) {
    constexpr std::size_t kMostWords = 40;
    Paths documents = hint_files(project / "docs", {".md"});
    if (std::error_code ignored; is_regular_file(project / "README.md", ignored))
        documents.insert(documents.begin(), project / "README.md");
    Texts rows;
    for (const std::filesystem::path& file : documents)
        std::ranges::move(rows_in(read_file(file)), std::back_inserter(rows));

    ProjectHints hints{.has_generated_interface = !OperatorLibrary::has_own_interface(project)};
    Letters letters;
    for (const TensorOutline& tensor : outline.tensors) {
        std::optional<Extents>& shape = hints.shapes.emplace_back();
        for (const std::string& row : rows_about(rows, tensor.name)) {
            if (!shape) shape = letters.shape_in(row);
        }
    }
    for (const AttributeOutline& attribute : outline.attributes) {
        Texts& words = hints.words.emplace_back();
        if (attribute.kind != AttributeType::String) continue;
        for (const std::string& row : rows_about(rows, attribute.name)) add_quoted_words(row, words);
        for (const std::string& word : words_in_sources(project)) add_quoted_words('"' + word + '"', words);
        words.resize(std::min(words.size(), kMostWords));
    }
    return hints;
}

}  // namespace ascsim
