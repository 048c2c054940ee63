// What the tiling functions of Scale and Offset tell their kernels.
#pragma once

#include <cstdint>

struct ElementPlan {
    uint32_t count;
    float factor;
};
