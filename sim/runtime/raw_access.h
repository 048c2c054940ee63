// Loads and stores through raw pointers. Kernels are compiled with -fsanitize=thread, which calls a function before
// each memory access, and the simulator supplies those functions in place of the sanitizer's library.
#pragma once

#include "models/ops/core_state.h"

namespace ascsim {

/// From now on, accesses to this core's UB and to GM are the scalar unit's. Null for none.
void watch_raw_accesses(const CoreState* core);

}  // namespace ascsim
