// JSON files, and the Python literals in the cells of a table, as trees of values.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sim/config/value.h"

namespace ascsim {

/// It may have comments, text in GBK, and the NaN and Infinity that Python writes. Throws Error.
Value load_json_file(const std::filesystem::path& file);

/// Tuples, lists, dicts, strings, numbers, True, False and None. Empty text is null. Throws Error.
Value parse_python_literal(std::string_view text);

/// A map's member as text. Empty if it is absent, null or no scalar.
std::string text_at(const Value& map, std::string_view key);
/// A map's member, or a null value.
const Value& member_at(const Value& map, std::string_view key);

}  // namespace ascsim
