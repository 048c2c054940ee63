// The options of the high-level API that both a kernel and its host code name.
#pragma once

#include "../core/data_format.h"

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

/// A is an axis that stays, and R one that is reduced. Only the first two are of Atlas A2.
// clang-format off
#define ASCSIM_REDUCE_PATTERNS(X)                                                                   \
    X(AR) X(RA) X(R) X(ARA) X(ARAR) X(ARARA) X(ARARAR) X(ARARARA) X(ARARARAR) X(ARARARARA) X(RAR)   \
    X(RARA) X(RARAR) X(RARARA) X(RARARAR) X(RARARARA)
// clang-format on
#define ASCSIM_ENUMERATOR(name) name,
enum class ReducePattern : uint32_t { ASCSIM_REDUCE_PATTERNS(ASCSIM_ENUMERATOR) };
#undef ASCSIM_ENUMERATOR

enum class TopKMode { TOPK_NORMAL, TOPK_NSMALL };
enum class TopKAlgo { RADIX_SELECT, MERGE_SORT };
enum class TopKOrder { UNSET, LARGEST, SMALLEST };
struct TopKConfig {
    TopKAlgo algo = TopKAlgo::MERGE_SORT;
    TopKOrder order = TopKOrder::UNSET;
    bool sorted = true;
};

enum class SortType { RADIX_SORT, MERGE_SORT };
struct SortConfig {
    SortType type = SortType::RADIX_SORT;
    bool isDescend = false;
    bool hasSrcIndex = false;
    bool hasDstIndex = false;
};

struct TransDataConfig {
    DataFormat srcFormat;
    DataFormat dstFormat;
};

}  // namespace AscendC
