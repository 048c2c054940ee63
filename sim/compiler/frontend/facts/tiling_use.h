// How an entry reads its tiling data, and which tiling keys it tests.
#pragma once

#include "sim/compiler/build/entry_outline.h"
#include "sim/compiler/frontend/facts/live_code.h"
#include "sim/compiler/frontend/tiling_struct.h"

namespace ascsim {

/// Sets the outline's tiling structs, members and keys.
void add_tiling_use(EntryOutline& outline, const LiveCode& code, const TilingStructs& tiling);

}  // namespace ascsim
