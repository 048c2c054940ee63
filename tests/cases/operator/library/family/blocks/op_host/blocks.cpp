// An operator that declares no attributes but reads three, and that asks the closed library for a matmul's tiling.
#include "../op_kernel/blocks_key.h"
#include "hccl/hcom.h"
#include "hcom/hcom_topo_info.h"
#include "op_cache_tiling.h"
#include "register/tuning_tiling_registry.h"

namespace RuntimeKb {
uint32_t QueryBank(const void* key, size_t size, const std::string& type, const std::string& soc, uint32_t cores,
                   std::shared_ptr<tuningtiling::TuningTilingDef>& found);
}

namespace {

ge::graphStatus TileBlocks(gert::TilingContext* context) {
    int64_t cards = 0;
    static_assert(HCCL_SUCCESS == 0);
    if (ge::HcomTopoInfo::Instance().GetGroupRankSize("world", cards) == ge::GRAPH_SUCCESS) return ge::GRAPH_FAILED;
    std::shared_ptr<tuningtiling::TuningTilingDef> tuned;
    if (RuntimeKb::QueryBank(&cards, sizeof(cards), "Blocks", "Ascend910B1", 24, tuned) == 0) return ge::GRAPH_FAILED;
    const gert::RuntimeAttrs& attrs = *context->GetAttrs();
    const int64_t side = *attrs.GetInt(0) / 16;
    optiling::BatchmatmulRunParas run{side, side, side, false, true};
    optiling::CacheTilingData t{};
    if (!GenTiling("Blocks", {}, run, t, context)) return ge::GRAPH_FAILED;
    // A fractal takes 512 bytes of L0A and L0B, which hold 64 KiB each, and of L1, which holds 512 KiB.
    const bool fits = 2 * std::max(t.m_l0, t.n_l0) * t.k_l0 <= 128 && t.k_l0 > 0 && t.m_dim * t.n_dim <= 24 &&
                      t.m_l0 * t.kal1_16 * t.db_al1 + t.n_l0 * t.kbl1_16 * t.db_bl1 <= 1024;
    std::cout << (fits ? "fits" : "does not fit") << ", " << *attrs.GetFloat(1) << ' ' << attrs.GetStr(2) << '\n';
    context->SetTilingKey(GET_TPL_TILING_KEY(2, ));
    context->SetBlockDim(1);
    return context->GetRawTilingData()->Append(0U);
}

}  // namespace

namespace ops {

class Blocks : public OpDef {
public:
    explicit Blocks(const char* name) : OpDef(name) {
        Input("x").DataType({ge::DT_FLOAT16});
        AICore().SetTiling(TileBlocks).AddConfig("ascend910b");
    }
};
OP_ADD(Blocks);

}  // namespace ops
