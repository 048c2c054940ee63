// What we know of the names and headers of the vendor's toolkit, from the lists beside our headers.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/base/diagnostic.h"

namespace ascsim {

/// Whether a header or a name belongs to the toolkit. A member is asked for as `Class::member`.
bool is_vendor_name(std::string_view name);

/// The header of ours that has the contents of one of the vendor's.
std::optional<std::string> stand_in_for(const std::string& header);

/// The diagnostic for a part of the toolkit that we lack.
Diagnostic not_supported(std::string_view what);

}  // namespace ascsim
