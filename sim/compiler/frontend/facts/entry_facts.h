// All that a parsed source says of its entries.
#pragma once

#include "sim/compiler/frontend/parsed_source.h"
#include "sim/compiler/frontend/tiling_struct.h"
#include "sim/compiler/frontend/unit.h"

namespace ascsim {

/// One for each entry, and for each instance of a template that the build can start. Throws Error.
std::vector<EntryFacts> read_entry_facts(const ParsedSource& source, const BuildRequest& request,
                                         const TilingStructs& tiling, bool has_errors);

}  // namespace ascsim
