// What an entry does with each of its pointers: the elements that it takes it for, and whether it writes through it.
#pragma once

#include "sim/compiler/build/entry_outline.h"
#include "sim/compiler/frontend/facts/live_code.h"

namespace ascsim {

/// Sets `element` and `written` of the outline's parameters.
void add_tensor_use(EntryOutline& outline, const LiveCode& code);

}  // namespace ascsim
