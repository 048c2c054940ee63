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

#include "buffers/custom_pool.h"
#include "buffers/layout.h"
#include "buffers/pipe.h"
#include "buffers/queue.h"
#include "buffers/tensor.h"
#include "buffers/tensor_list.h"
#include "buffers/ub_pointers.h"
#include "copy/copy.h"
#include "copy/layout_copy.h"
#include "copy/nd_copy.h"
#include "copy/pointer_calls.h"
#include "core/standard_library.h"
#include "cube.h"
#include "debug/debug.h"
#include "debug/pointer_debug.h"
#include "library.h"
#include "scalar/builtins.h"
#include "scalar/cache.h"
#include "scalar/control.h"
#include "scalar/other_chips.h"
#include "scalar/system.h"
#include "sync/collectives.h"
#include "sync/polling.h"
#include "sync/sync.h"
#include "vector.h"
#include "vector/intrinsics.h"
#include "vector/raw/arithmetic.h"
#include "vector/raw/conversion.h"
#include "vector/raw/impl_calls.h"
#include "vector/raw/movement.h"
#include "vector/raw/selection.h"

#ifdef ASCSIM_VECTOR_FUNCTIONS
#include "copy/padded_bursts.h"
#include "library/ascend_950.h"
#include "library/quantisers.h"
#include "register.h"
#include "scalar/ascend_950.h"
#include "simt/constants.h"
#include "simt/older_names.h"
#include "vector/ascend_950.h"
#endif

#undef bfloat16_t
