#include "sim/report/compare/csv_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/report/compare/csv_number.h"

namespace ascsim {
namespace {

constexpr std::array<std::pair<std::string_view, double>, 5> kTimeUnits{
    {{"(ns)", 1e-3}, {"(\u00b5s)", 1}, {"(\u03bcs)", 1}, {"(ms)", 1e3}, {"(s)", 1e6}}};

/// With the factor that turns its times into microseconds.
std::pair<std::string, double> column_key(std::string_view name) {
    std::string key = to_lower(name);
    // A Chinese keyboard gives full-width brackets.
    for (const auto& [wide, plain] : {std::pair<std::string_view, const char*>{"\uff08", "("}, {"\uff09", ")"}}) {
        if (const std::size_t at = key.find(wide); at != std::string::npos) key.replace(at, wide.size(), plain);
    }
    std::erase_if(key, [](char character) { return std::string_view(" _\r\n").find(character) != std::string::npos; });
    for (const auto& [unit, scale] : kTimeUnits) {
        if (key.ends_with(unit)) return {key.substr(0, key.size() - unit.size()) + "(us)", scale};
    }
    return {key, 1};
}

}  // namespace

CsvTable::CsvTable(const std::filesystem::path& path, const std::vector<std::string>& landmarks)
    : path_(path.string()) {
    const std::string text = read_text_file(path);
    std::set<std::string> keys;
    for (const std::string& landmark : landmarks) keys.insert(column_key(landmark).first);
    const auto is_header = [&](const Row& row) {
        return std::ranges::any_of(row.cells, [&](const auto& cell) { return keys.contains(column_key(cell).first); });
    };
    for (const char separator : {',', ';', '\t'}) {
        constexpr std::size_t kHeaderWithin = 1 << 16;
        if (std::ranges::none_of(parse(std::string_view(text).substr(0, kHeaderWithin), separator), is_header))
            continue;
        separator_ = separator;
        for (Row& row : parse(text, separator)) {
            // The header comes again where files were joined with cat.
            if (row.cells == header_.cells) continue;
            if (!columns_.empty()) {
                add(std::move(row));
            } else if (is_header(row)) {
                read_header(row);
            }
        }
        note_decimal_points();
        return;
    }
}

std::vector<CsvTable::Row> CsvTable::parse(std::string_view text, char separator) {
    int line = 1;
    std::vector<Row> rows{{line, {""}}};
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char character = text[at];
        const char next = at + 1 < text.size() ? text[at + 1] : '\0';
        const bool ends_line = character == '\n' || (character == '\r' && next != '\n');
        if (ends_line) ++line;
        Row& row = rows.back();
        std::string& cell = row.cells.back();
        if (character == '"' && row.unclosed && next == '"') {
            cell += text[++at];
        } else if (character == '"' && row.unclosed) {
            row.unclosed = false;
        } else if (character == '"' && (trim(cell).empty() || cell == "=")) {
            // Excel keeps a cell as text if it is written as ="007".
            cell.clear();
            row.unclosed = true;
        } else if (character == separator && !row.unclosed) {
            row.cells.emplace_back();
        } else if (ends_line && !row.unclosed) {
            rows.push_back({line, {""}});
        } else {
            cell += character;
        }
    }
    for (Row& row : rows) {
        for (std::string& cell : row.cells) cell = std::string(trim(cell));
        while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    }
    return rows;
}

void CsvTable::read_header(const Row& header) {
    header_ = header;
    for (std::size_t i = 0; i < header.cells.size(); ++i) {
        const auto [key, scale] = column_key(header.cells[i]);
        // Its unit is then unknown, and its times must not pass for absent.
        if (!is_utf8(key) && (key.find("time") != std::string::npos || key.find("duration") != std::string::npos)) {
            throw Error(Code::InvalidInput, fmt::format("the column name '{}' is not UTF-8", to_utf8(header.cells[i])),
                        {{path_, header.line}}, "save the file as UTF-8");
        }
        const auto [column, is_new] = columns_.try_emplace(key, Column{i, scale});
        column->second.repeated = !is_new;
    }
}

void CsvTable::add(Row row) {
    if (row.unclosed) throw Error(Code::InvalidInput, "a quoted field has no closing quote", {{path_, row.line}});
    if (row.cells.size() > header_.cells.size()) {
        throw Error(
            Code::InvalidInput,
            fmt::format("this row has {} fields, but the header has {}", row.cells.size(), header_.cells.size()),
            {{path_, row.line}}, "put a field in quotes if it contains the separator, and give every column a name");
    }
    // A row with one field is a remark.
    if (std::ssize(row.cells) - std::ranges::count(row.cells, "") > 1 && !row.cells[0].starts_with('#'))
        rows_.push_back(std::move(row));
}

void CsvTable::note_decimal_points() {
    for (const auto& [key, column] : columns_) {
        if (!key.ends_with("(us)") && !key.ends_with("ratio")) continue;
        for (const Row& row : rows_) {
            if (column.index >= row.cells.size()) continue;
            const std::string& cell = row.cells[column.index];
            const std::size_t last = cell.find_last_of(".,");
            if (last == std::string::npos || !read_csv_number(cell, cell[last])) continue;
            if (!read_csv_number(cell, cell[last] == '.' ? ',' : '.')) points_.insert(cell[last]);
        }
    }
}

bool CsvTable::has(std::string_view column) const { return columns_.contains(column_key(column).first); }

bool CsvTable::has_prefix(std::string_view prefix) const {
    return std::ranges::any_of(header_.cells,
                               [&](const std::string& name) { return to_lower(name).starts_with(prefix); });
}

std::string CsvTable::text(std::size_t row, std::string_view column) const {
    const auto found = columns_.find(column_key(column).first);
    if (found == columns_.end()) return {};
    if (found->second.repeated)
        throw Error(Code::InvalidInput, fmt::format("two columns are named {}", column), {{path_, header_.line}});
    return found->second.index < rows_[row].cells.size() ? rows_[row].cells[found->second.index] : "";
}

bool CsvTable::is_missing(const std::string& cell) {
    static const std::set<std::string> spellings{"", "na", "n/a", "#n/a", "nan", "null", "none", "-"};
    return spellings.contains(to_lower(cell));
}

std::optional<double> CsvTable::number(std::size_t row, std::string_view column) const {
    const std::string cell = text(row, column);
    if (is_missing(cell)) return std::nullopt;
    const auto refuse = [&](const std::string& problem, const std::string& hint) {
        return Error(Code::InvalidInput, fmt::format("the column {} {}", column, problem), {{path_, rows_[row].line}},
                     hint);
    };
    const std::optional<double> with_stop = read_csv_number(cell, '.');
    const std::optional<double> with_comma = read_csv_number(cell, ',');
    if (!with_stop && !with_comma) throw refuse(fmt::format("needs a number or NA, not '{:.40}'", cell), "");
    const double scale = columns_.at(column_key(column).first).scale;
    // 1.234.567 is what a spreadsheet with decimal commas makes of the profiler's 1.234567.
    const bool damaged = std::ranges::count(cell, '.') > 1 && cell.find(',') == std::string::npos;
    if (!damaged && (!with_stop || !with_comma || with_stop == with_comma))
        return (with_stop ? *with_stop : with_comma.value_or(0)) * scale;

    // Where no other number tells: the profiler writes full stops, and semicolons go with decimal commas.
    std::set<char> points = points_;
    const bool has_comma = cell.find(',') != std::string::npos;
    if (points.empty() && has_comma == (separator_ == ';')) points = {has_comma ? ',' : '.'};
    const std::optional<double> value = points == std::set{'.'} ? with_stop : with_comma;
    if (points.size() == 1 && value && !damaged) return *value * scale;
    throw refuse(fmt::format("has '{:.40}', and the file does not show whether that mark is a decimal point", cell),
                 "use the profiler's own file, or save this one without thousands separators and with six decimals");
}

}  // namespace ascsim
