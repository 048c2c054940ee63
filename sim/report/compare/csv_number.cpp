#include "sim/report/compare/csv_number.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "sim/base/text.h"

namespace ascsim {

std::optional<double> read_csv_number(std::string_view text, char point) {
    std::string digits(text);
    for (const std::string_view space : {"\u00a0", "\u202f", "\u2009", "\u2019", "'"}) {
        for (std::size_t at = digits.find(space); at != std::string::npos; at = digits.find(space))
            digits.replace(at, space.size(), " ");
    }
    digits = std::string(trim(digits));
    const bool percent = digits.ends_with('%');
    if (percent) digits = std::string(trim(digits.substr(0, digits.size() - 1)));
    if (digits.starts_with('+')) digits.erase(0, 1);

    const std::size_t whole_end = std::min(digits.find_first_of(std::string{point, 'e', 'E'}), digits.size());
    std::string whole = digits.substr(0, whole_end);
    std::ranges::replace(whole, point == '.' ? ',' : '.', ' ');
    const std::vector<std::string> groups = split(whole, ' ');
    const auto is_three = [](const std::string& group) { return group.size() == 3; };
    if (groups.size() > 1 && (groups[0].empty() || groups[0].size() > 3 || groups[0][0] == '0' ||
                              !std::all_of(groups.begin() + 1, groups.end(), is_three))) {
        return std::nullopt;
    }
    if (whole_end < digits.size() && digits[whole_end] == point) digits[whole_end] = '.';
    digits.replace(0, whole_end, join(groups, ""));

    double value = 0;
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (failure != std::errc() || end != digits.data() + digits.size() || !std::isfinite(value) || value < 0)
        return std::nullopt;
    return percent ? value / 100 : value;
}

}  // namespace ascsim
