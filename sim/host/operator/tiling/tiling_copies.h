// The copies that host code makes of its tiling structs, as when it passes one by value or assigns it.
//
// In the toolkit a struct keeps each field twice: in itself for get_NAME, and in a buffer for SaveToBuffer. A copy
// shares that buffer. So set_NAME on a copy changes what the original saves, but not what its get_NAME returns.
#pragma once

#include <cstddef>
#include <string_view>

namespace ascsim {

/// What SaveToBuffer gives for the field that lies at these bytes.
std::string_view saved_value(std::string_view field);

void forget_tiling_copies();

}  // namespace ascsim
