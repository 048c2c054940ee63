// The generations that ascsim simulates.
// Kernel headers include this file too, so it is C++17 and needs nothing else of the model.
#pragma once

#include "ascend_310b.h"
#include "ascend_310p.h"
#include "ascend_910a.h"
#include "ascend_950.h"
#include "atlas_a2.h"

namespace ascsim {

/// A kernel's build works these out in turn until it meets its own, so the most used come first.
inline constexpr Generation (*kGenerationTables[])() = {atlas_a2, ascend_950, ascend_310b, ascend_310p, ascend_910a};

}  // namespace ascsim
