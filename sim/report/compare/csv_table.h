// A CSV file as profilers and spreadsheets leave it: split by commas, semicolons or tabs, perhaps under a title.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ascsim {

class CsvTable {
public:
    /// The header is the first row that has one of the `landmarks` as a column. Without one the table is empty.
    /// Throws Error for a row that does not fit the header.
    CsvTable(const std::filesystem::path& path, const std::vector<std::string>& landmarks);

    const std::string& path() const { return path_; }
    /// Rows, without the header and blank lines.
    std::size_t size() const { return rows_.size(); }
    int line(std::size_t row) const { return rows_[row].line; }

    /// Columns are found by name, whatever its letter case, spaces and underscores. `time(us)` also finds `time(ms)`
    /// and `time(ns)`, whose numbers are then converted.
    bool has(std::string_view column) const;
    bool has_prefix(std::string_view prefix) const;
    /// Empty if there is no such column.
    std::string text(std::size_t row, std::string_view column) const;
    /// Nothing for a missing column or value. Throws Error for other text that is no number, or could be two.
    std::optional<double> number(std::size_t row, std::string_view column) const;

    /// An empty cell, or one of the spellings of NA.
    static bool is_missing(const std::string& cell);

private:
    struct Row {
        int line = 0;
        std::vector<std::string> cells;
        bool unclosed = false;
    };
    struct Column {
        std::size_t index = 0;
        double scale = 1;
        bool repeated = false;
    };

    static std::vector<Row> parse(std::string_view text, char separator);
    void read_header(const Row& header);
    void add(Row row);
    void note_decimal_points();

    std::string path_;
    char separator_ = ',';
    Row header_;
    std::map<std::string, Column, std::less<>> columns_;
    std::vector<Row> rows_;
    /// The decimal points that the file's times and ratios show beyond doubt.
    std::set<char> points_;
};

}  // namespace ascsim
