// The options of the high-level API that both a kernel and its host code name.
#pragma once

#include <stdint.h>

namespace AscendC {

// On Atlas A2 each function has one algorithm, whichever is named.
enum class SinAlgo { POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION };
enum class CosAlgo { POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION };
struct SinConfig {
    SinAlgo algo = SinAlgo::POLYNOMIAL_APPROXIMATION;
};
struct CosConfig {
    CosAlgo algo = CosAlgo::POLYNOMIAL_APPROXIMATION;
};

enum class ReducePattern : uint32_t { AR, RA };

}  // namespace AscendC
