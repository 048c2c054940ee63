// Source text that the device compiler reads well and the host's preprocessor does not.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ascsim {

/// The same lines with these mended, or nothing if the source has none of them:
/// - UTF-16;
/// - a GBK character whose second byte is a backslash, which would join the next line to its comment;
/// - a no-break, zero-width or ideographic space in code.
std::optional<std::string> mend_encoding(std::string_view source);

}  // namespace ascsim
