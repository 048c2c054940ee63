// The Ascend C API, as ascsim provides it. Each part is a thin layer over the functions of abi.h.
// It is precompiled and comes before the first line of a device source, so nothing here may depend on a user's macros.
#pragma once

#include "dialect.h"

#include "core/builtins.h"
#include "core/cache.h"
#include "core/control.h"
#include "core/copy.h"
#include "core/custom_pool.h"
#include "core/debug.h"
#include "core/layout.h"
#include "core/layout_copy.h"
#include "core/pipe.h"
#include "core/pointer_calls.h"
#include "core/polling.h"
#include "core/queue.h"
#include "core/standard_library.h"
#include "core/sync.h"
#include "core/system.h"
#include "core/tensor.h"
#include "core/tensor_list.h"
#include "cube.h"
#include "library.h"
#include "vector.h"
#include "vector/intrinsics.h"
