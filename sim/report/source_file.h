// The user's source, for reports that quote it.
#pragma once

#include <string>
#include <vector>

namespace ascsim {

/// The lines of a text file as printable UTF-8. None if it is missing, is no regular file or is too large to quote.
std::vector<std::string> source_lines(const std::string& path);

}  // namespace ascsim
