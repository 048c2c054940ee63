// A whole build: every source for each kind of core that its entries run on, and the libraries that they link into.
#pragma once

#include "sim/compiler/build/build_request.h"

namespace ascsim {

/// Its files go into `folder`. A failed build has an error, and the files that it read.
BuiltLibraries build(BuildRequest request, const std::filesystem::path& folder);

}  // namespace ascsim
