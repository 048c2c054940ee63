// What we know of the names and headers of the vendor's toolkit, from the lists beside our headers.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ascsim {

/// Whether a name or a header belongs to the toolkit.
bool is_vendor_name(std::string_view name);

/// Whether any of our headers uses the name, outside its comments.
bool is_in_our_headers(std::string_view name);

/// The header of ours that has the contents of one of the vendor's.
std::optional<std::string> stand_in_for(const std::string& header);

}  // namespace ascsim
