#include "sim/report/csv_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "sim/base/files.h"
#include "sim/base/text.h"

namespace ascsim {
namespace {

std::string column_key(std::string_view name) {
    std::string key = to_lower(name);
    std::erase(key, ' ');
    return key;
}

char separator_of(std::string_view header) {
    const auto rarer = [&](char a, char b) {
        return std::count(header.begin(), header.end(), a) < std::count(header.begin(), header.end(), b);
    };
    return std::max({',', ';', '\t'}, rarer);
}

}  // namespace

CsvTable::CsvTable(const std::filesystem::path& path) : path_(path.string()) {
    const std::string text = to_utf8(read_file(path));
    const std::string_view content = trim(text);
    separator_ = separator_of(content.substr(0, content.find_first_of("\r\n")));
    parse(text);
}

void CsvTable::parse(std::string_view text) {
    int line = 1;
    Row row{line, {""}};
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char character = text[at];
        const char next = at + 1 < text.size() ? text[at + 1] : '\0';
        const bool ends_line = character == '\n' || (character == '\r' && next != '\n');
        if (ends_line) ++line;
        if (character == '"' && quoted && next == '"') {
            row.cells.back() += text[++at];
        } else if (character == '"') {
            quoted = !quoted;
        } else if (character == separator_ && !quoted) {
            row.cells.emplace_back();
        } else if (ends_line && !quoted) {
            add(std::exchange(row, {line, {""}}));
        } else {
            row.cells.back() += character;
        }
    }
    if (quoted) throw Error(Code::InvalidInput, "a quoted field never ends", {{path_, row.line}});
    add(std::move(row));
}

void CsvTable::add(Row row) {
    for (std::string& cell : row.cells) cell = std::string(trim(cell));
    if (std::all_of(row.cells.begin(), row.cells.end(), [](const std::string& cell) { return cell.empty(); })) return;
    if (header_.empty()) {
        for (const std::string& name : row.cells) header_.push_back(column_key(name));
    } else if (header_[0].empty() || column_key(row.cells[0]) != header_[0]) {
        // The header comes again where files were joined with cat.
        rows_.push_back(std::move(row));
    }
}

std::optional<std::size_t> CsvTable::find(std::string_view column) const {
    const auto found = std::find(header_.begin(), header_.end(), column_key(column));
    if (found == header_.end()) return std::nullopt;
    return found - header_.begin();
}

std::string CsvTable::text(std::size_t row, std::string_view column) const {
    const std::optional<std::size_t> index = find(column);
    return index && *index < rows_[row].cells.size() ? rows_[row].cells[*index] : "";
}

std::optional<double> CsvTable::number(std::size_t row, std::string_view column) const {
    const std::string cell = text(row, column);
    std::string digits = to_lower(cell);
    if (digits.empty() || digits == "na" || digits == "n/a" || digits == "nan" || digits == "-") return std::nullopt;
    // Spreadsheets separate fields with semicolons where the comma is the decimal point.
    if (separator_ != ',' && digits.find('.') == std::string::npos)
        std::replace(digits.begin(), digits.end(), ',', '.');
    std::erase(digits, ',');
    const bool percent = digits.ends_with('%');
    if (percent) digits.pop_back();

    double value = 0;
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (failure != std::errc() || end != digits.data() + digits.size() || !std::isfinite(value) || value < 0) {
        throw Error(Code::InvalidInput, fmt::format("the column {} needs a number or NA, not '{:.40}'", column, cell),
                    {{path_, rows_[row].line}});
    }
    return percent ? value / 100 : value;
}

}  // namespace ascsim
