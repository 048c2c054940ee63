// Shortens the names of templates for a reader. A library such as CATLASS makes them thousands of characters long.
#pragma once

#include <string>
#include <string_view>

namespace ascsim {

/// Replaces the innermost template arguments by `...`, level by level, until the name fits on a line or has none left.
std::string brief_name(std::string_view name);

}  // namespace ascsim
