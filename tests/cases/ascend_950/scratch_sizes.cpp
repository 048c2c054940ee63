// Prints the least scratch space that host code is told for some library calls, and a tiling of Transpose.
// It is not linted, since it is host code.
#include <cstdio>

#include "tiling/tiling_api.h"

int main() {
    using namespace AscendC;
    const ge::Shape shape({10, 100});
    uint32_t most = 0, a = 0, b = 0, c = 0;
    GetSortMaxMinTmpSize(shape, ge::DT_FLOAT, ge::DT_UINT32, false, {SortType::RADIX_SORT, false, false, true}, most,
                         a);
    GetSortMaxMinTmpSize(shape, ge::DT_INT8, ge::DT_UINT32, false, {SortType::RADIX_SORT, false, false, true}, most, b);
    GetSortMaxMinTmpSize(shape, ge::DT_FLOAT, ge::DT_UINT32, false, {SortType::MERGE_SORT}, most, c);
    std::printf("sort %u %u %u\n", a, b, c);
    GetTopKMaxMinTmpSize(1024, 1, 8, false, false, TopKMode::TOPK_NORMAL, true, ge::DT_FLOAT, {TopKAlgo::RADIX_SELECT},
                         most, a);
    std::printf("top %u\n", a);
    GetSinMaxMinTmpSize({SinAlgo::POLYNOMIAL_APPROXIMATION}, shape, 4, false, most, a);
    GetSinMaxMinTmpSize({SinAlgo::RADIAN_REDUCTION}, shape, 4, false, most, b);
    std::printf("sine %u %u\n", a, b);
    GetPowerMaxMinTmpSize(shape, shape, false, 2, false, most, a);
    GetPowerTmpBufferFactorSize(true, true, false, 2, b, c);
    std::printf("power %u %u\n", a, b);
    GetLayerNormMaxMinTmpSize(shape, 4, false, true, false, most, a);
    GetNormalizeMaxMinTmpSize(shape, 4, 4, false, true, false, most, b);
    std::printf("norm %u %u\n", a, b);
    ConfusionTransposeTiling tiling;
    GetTransposeTilingInfo(shape, 0, 4, 13, tiling);
    std::printf("transpose %u %u %u\n", tiling.param0, tiling.param1, tiling.param2);
}
