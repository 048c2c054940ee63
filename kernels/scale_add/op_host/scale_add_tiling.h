// What the tiling function tells the kernel.
#pragma once

#include "register/tilingdata_base.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(ScaleAddTiling)
TILING_DATA_FIELD_DEF(uint64_t, totalLength);
// Every core takes this many elements, but for the last, which takes what is left.
TILING_DATA_FIELD_DEF(uint64_t, coreLength);
TILING_DATA_FIELD_DEF(uint32_t, tileLength);
TILING_DATA_FIELD_DEF(float, alpha);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(ScaleAdd, ScaleAddTiling)

}  // namespace optiling
