// The JSON library, for the few source files that need it. Include it in no header.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace ascsim {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 become U+FFFD. Without an indent the text is one line.
std::string json_text(const Json& value, int indent = -1);

/// Rounded to six decimals, so that files read and diff well. JSON has no infinity or NaN: they become the largest
/// number, which fails any tolerance.
double json_number(double value);

}  // namespace ascsim
