// Text as users bring it: with any bytes, in any letter case, and sometimes misspelt.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ascsim {

/// Bytes that are not UTF-8 become U+FFFD, and the rest stay as they are.
std::string to_utf8(std::string_view bytes);
bool is_utf8(std::string_view bytes);
/// From an encoding that iconv knows, into UTF-8. Nothing if the bytes are not valid in it.
std::optional<std::string> decode_text(std::string_view bytes, const char* encoding);

/// ASCII letters only.
std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

/// Without white space at either end.
std::string_view trim(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator = ", ");
/// A name as C allows it.
bool is_identifier(std::string_view text);

/// The candidate that `name` is most likely a misspelling of, if any is near.
std::optional<std::string> nearest_name(std::string_view name, const std::vector<std::string>& candidates);
/// A hint for a name that is not among the candidates: "did you mean 'x'?", or else "choose from a, b, c".
std::string suggest_name(std::string_view name, const std::vector<std::string>& candidates);

}  // namespace ascsim
