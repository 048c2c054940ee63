// Source text that Clang would read otherwise than its author's editor shows it.
#pragma once

#include <optional>
#include <string_view>

#include "sim/base/diagnostic.h"

namespace ascsim {

/// An error for UTF-16, and for a // comment that hides the next line of code because the second byte of its last
/// character is a backslash, as in GBK or Big5. Any other bytes are Clang's to read.
std::optional<Diagnostic> check_encoding(std::string_view path, std::string_view bytes);

}  // namespace ascsim
