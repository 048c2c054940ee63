// The Ascend C API, as ascsim provides it. Each part is a thin layer over the functions of abi.h.
// It is precompiled and comes before the first line of a device source, so nothing here may depend on a user's macros.
#pragma once

#include "dialect.h"

// Kernels for a chip without bfloat16_t may define their own. Ours is there for those that do not.
#ifdef ASCSIM_NO_BFLOAT16
namespace ascsim_implied {
using bfloat16_t = __bf16;
}  // namespace ascsim_implied
#define bfloat16_t __bf16
#endif

#include "core/builtins.h"
#include "core/cache.h"
#include "core/collectives.h"
#include "core/control.h"
#include "core/copy.h"
#include "core/custom_pool.h"
#include "core/debug.h"
#include "core/layout.h"
#include "core/layout_copy.h"
#include "core/nd_copy.h"
#include "core/other_chips.h"
#include "core/pipe.h"
#include "core/pointer_calls.h"
#include "core/pointer_debug.h"
#include "core/polling.h"
#include "core/queue.h"
#include "core/standard_library.h"
#include "core/sync.h"
#include "core/system.h"
#include "core/tensor.h"
#include "core/tensor_list.h"
#include "core/ub_pointers.h"
#include "cube.h"
#include "library.h"
#include "vector.h"
#include "vector/intrinsics.h"
#include "vector/raw/arithmetic.h"
#include "vector/raw/conversion.h"
#include "vector/raw/impl_calls.h"
#include "vector/raw/movement.h"
#include "vector/raw/selection.h"

#ifdef ASCSIM_VECTOR_FUNCTIONS
#include "core/ascend_950.h"
#include "library/ascend_950.h"
#include "library/quantisers.h"
#include "register.h"
#include "simt/constants.h"
#include "simt/older_names.h"
#include "vector/ascend_950.h"
#endif

#undef bfloat16_t
