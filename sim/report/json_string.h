// Quoting for writers that stream JSON without the library.
#pragma once

#include <string>
#include <string_view>

namespace ascsim {

/// A JSON string with its quotes, from any bytes.
std::string json_string(std::string_view text);

}  // namespace ascsim
