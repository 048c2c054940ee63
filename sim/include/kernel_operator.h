// The Ascend C API, as ascsim provides it. Each part is a thin layer over the functions of ascsim/abi.h.
#pragma once

#include "ascsim/dialect.h"

#include "ascsim/cache.h"
#include "ascsim/control.h"
#include "ascsim/copy.h"
#include "ascsim/cube.h"
#include "ascsim/custom_pool.h"
#include "ascsim/debug.h"
#include "ascsim/layout.h"
#include "ascsim/layout_copy.h"
#include "ascsim/library.h"
#include "ascsim/pipe.h"
#include "ascsim/pointer_calls.h"
#include "ascsim/polling.h"
#include "ascsim/queue.h"
#include "ascsim/sync.h"
#include "ascsim/system.h"
#include "ascsim/tensor.h"
#include "ascsim/tensor_list.h"
#include "ascsim/vector.h"
