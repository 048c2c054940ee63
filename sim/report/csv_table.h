// A CSV file as profilers and spreadsheets leave it: in any encoding, split by commas, semicolons or tabs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ascsim {

class CsvTable {
public:
    explicit CsvTable(const std::filesystem::path& path);

    const std::string& path() const { return path_; }
    /// Rows, without the header and blank lines.
    std::size_t size() const { return rows_.size(); }

    /// Columns are found by name, whatever its letter case and spaces.
    bool has(std::string_view column) const { return find(column).has_value(); }
    /// Empty if there is no such column.
    std::string text(std::size_t row, std::string_view column) const;
    /// Nothing for a missing column, an empty cell or NA. Throws Error for any other text that is no number.
    std::optional<double> number(std::size_t row, std::string_view column) const;

private:
    struct Row {
        int line = 0;
        std::vector<std::string> cells;
    };

    std::optional<std::size_t> find(std::string_view column) const;
    void parse(std::string_view text);
    void add(Row row);

    std::string path_;
    char separator_ = ',';
    std::vector<std::string> header_;
    std::vector<Row> rows_;
};

}  // namespace ascsim
