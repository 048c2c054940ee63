// The tiling data of RepeatRows.
#pragma once

#include <cstdint>

struct RepeatPlan {
    int64_t rows;
    int64_t columns;
    int32_t times;
    float factor;
};
