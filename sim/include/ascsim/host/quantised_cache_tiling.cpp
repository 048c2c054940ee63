// The part of the stand-in in cache_tiling.cpp that is for quantised products. Not every library declares its types.
// It is not linted, since it needs their header.
#include "ascsim/host/cache_tiling_declarations.h"

namespace ASCSIM_CACHE_TILING_NAMESPACE {

// There is no store of tuned tilings here, so no shape is found in it.
bool CheckSupportConditionQbmm(optiling::QbmmType, optiling::QuantBatchMatmulRunParas&, uint64_t, bool) {
    return false;
}
bool GenWqbmmTiling(const std::string&, const optiling::WeightQuantBatchMatmulCacheTilingParas&,
                    optiling::WeightQuantBatchMatmulCacheTilingData&) {
    return false;
}

}  // namespace ASCSIM_CACHE_TILING_NAMESPACE
