// Users' text inside XML, for JUnit files and SVG plots.
#pragma once

#include <string>
#include <string_view>

namespace ascsim {

/// Safe as an element's content and as an attribute's value, whatever its encoding.
std::string xml_text(std::string_view text);

}  // namespace ascsim
