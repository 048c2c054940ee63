// From addresses in any library that this process has built to lines of the user's source.
#pragma once

#include <optional>
#include <vector>

#include "sim/base/sites.h"

namespace ascsim {

/// The SiteTable::Resolver. It reads a library's debug information when first asked about it.
std::vector<SourceFrame> user_frames_at(CodeAddress address);

/// Nothing if the address is in no loaded copy of such a library. It is safe in a signal handler.
std::optional<CodeAddress> code_address_of(const void* pointer);

}  // namespace ascsim
