// Packs the dtype and an attribute into a templated key.
#include "family/pick/op_kernel/pick_tiling_key.h"
#include "helpers.h"
#include "library_limits.h"
#include "log/log.h"
#include "op_host/util/platform_util.h"
#include "register/op_impl_registry.h"
#include "util/math_util.h"

namespace optiling {

ge::graphStatus TileForAnotherChip(gert::TilingContext* context);
int Outside();

struct PickCompileInfo {
    uint32_t cores = 0;
};

static ge::graphStatus PreparePick(gert::TilingParseContext* context) {
    context->GetCompiledInfo<PickCompileInfo>()->cores = Ops::Base::GetAivCoreNum(context);
    return ge::GRAPH_SUCCESS;
}

static ge::graphStatus TilePick(gert::TilingContext* context) {
    const uint32_t cores = context->GetCompileInfo<PickCompileInfo>()->cores;
    if (cores == 0) return TileForAnotherChip(context);
    const int64_t level = *context->GetAttrs()->GetInt(0);
    if (level > kLibraryLimit) {
        OP_LOGE_FOR_INVALID_VALUE(context->GetNodeName(), "level", std::to_string(level), "at most 100");  // @limit
        return ge::GRAPH_FAILED;
    }
    context->GetTilingData<PickTiling>()->number =
        level == 1 ? Outside() : helpers::Twice(Ops::Base::CeilDiv(cores, 5U));
    context->SetBlockDim(1);
    ASCENDC_TPL_SEL_PARAM(context, context->GetInputDesc(0)->GetDataType(), level, level > 5);  // @key
    std::printf("key %lu\n", context->GetTilingKey());
    return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(Pick).Tiling(TilePick).TilingParse<PickCompileInfo>(PreparePick);

}  // namespace optiling
