// The host side of the high-level API: tiling and scratch sizes for its calls.
#pragma once

#include <algorithm>
#include <cmath>

#include "../graph/tensor.h"
#include "../kernel_tiling/kernel_tiling.h"
#include "../register/tilingdata_base.h"
#include "library_tiling.h"
#include "platform/platform_ascendc.h"
