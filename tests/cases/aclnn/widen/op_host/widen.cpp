// An operator on 64 floats of 8 or 4 bits. It gives their values, and a copy of them.
#include "register/op_def_registry.h"

namespace {

ge::graphStatus TileWiden(gert::TilingContext* context) {
    context->SetBlockDim(1);
    return context->GetInputShape(0)->GetStorageShape().GetShapeSize() == 64 ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

ge::graphStatus InferWiden(gert::InferShapeContext* context) {
    *context->GetOutputShape(0) = *context->GetOutputShape(1) = *context->GetInputShape(0);
    return ge::GRAPH_SUCCESS;
}

}  // namespace

namespace ops {

class Widen : public OpDef {
public:
    explicit Widen(const char* name) : OpDef(name) {
        const std::vector<ge::DataType> narrow{ge::DT_FLOAT8_E4M3FN, ge::DT_FLOAT8_E5M2, ge::DT_FLOAT4_E2M1};
        Input("x").DataType(narrow);
        Output("values").DataType({ge::DT_FLOAT, ge::DT_FLOAT, ge::DT_FLOAT});
        Output("same").DataType(narrow);
        SetInferShape(InferWiden);
        AICore().SetTiling(TileWiden).AddConfig("ascend950");
    }
};
OP_ADD(Widen);

}  // namespace ops
