// Numbers as spreadsheets write them in any country: 1234.5, 1,234.5, 1.234,5, 1 234,5 and 40%.
#pragma once

#include <optional>
#include <string_view>

namespace ascsim {

/// The value if `point`, a full stop or a comma, is the decimal point. Nothing unless that gives a finite number that
/// is not negative and whose digits are grouped in threes, if at all.
std::optional<double> read_csv_number(std::string_view text, char point);

}  // namespace ascsim
