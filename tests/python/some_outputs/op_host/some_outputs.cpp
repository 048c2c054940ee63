// An operator that copies as many elements to each of its two outputs as an attribute says.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(Counts)
TILING_DATA_FIELD_DEF(uint32_t, first);
TILING_DATA_FIELD_DEF(uint32_t, second);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(SomeOutputs, Counts)

static ge::graphStatus Tile(gert::TilingContext* context) {
    Counts counts;
    counts.set_first(*context->GetAttrs()->GetInt(0));
    counts.set_second(*context->GetAttrs()->GetInt(1));
    counts.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(counts.GetDataSize());
    context->SetBlockDim(1);
    return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

class SomeOutputs : public OpDef {
public:
    explicit SomeOutputs(const char* name) : OpDef(name) {
        Input("x").DataType({ge::DT_FLOAT}).FormatList({ge::FORMAT_ND});
        Output("y").Follow("x");
        Output("extra").Follow("x");
        Attr("first").Int();
        Attr("second").Int();
        AICore().SetTiling(optiling::Tile).AddConfig("ascend910b");
    }
};

OP_ADD(SomeOutputs);

}  // namespace ops
