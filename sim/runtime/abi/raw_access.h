// Loads and stores through raw pointers. A kernel calls a hook before each that may reach UB or GM.
#pragma once

#include "models/ops/core_state.h"

namespace ascsim {

/// From now on, accesses to this core's UB and to GM are the scalar unit's. Null for none.
void watch_raw_accesses(const CoreState* core);

/// Whether it points into those.
bool is_simulated_memory(const void* pointer);

}  // namespace ascsim
