// What the tiling function of Affine tells its kernel.
#pragma once

#include <cstdint>

struct AffinePlan {
    uint32_t rows, count;
    int32_t first, step;
    float shift;
    bool hasBias;
};
