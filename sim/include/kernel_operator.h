// The Ascend C API, as ascsim provides it. Each part is a thin layer over the functions of ascsim/abi.h.
#pragma once

#include "ascsim/dialect.h"

#include "ascsim/cache.h"
#include "ascsim/copy.h"
#include "ascsim/debug.h"
#include "ascsim/pipe.h"
#include "ascsim/queue.h"
#include "ascsim/sync.h"
#include "ascsim/system.h"
#include "ascsim/tensor.h"
#include "ascsim/vector.h"
