// y = factor * x. With `extra`, the kernel goes past the end of both.
#include "../op_kernel/plan.h"
#include "register/op_def_registry.h"

namespace {

ge::graphStatus Tile(gert::TilingContext* context) {
    auto* plan = context->GetTilingData<ElementPlan>();
    plan->count = context->GetOutputShape(0)->GetStorageShape().GetShapeSize() + *context->GetAttrs()->GetInt(1);
    plan->factor = *context->GetAttrs()->GetFloat(0);
    context->SetBlockDim(1);
    return plan->factor == 0 ? ge::GRAPH_FAILED : ge::GRAPH_SUCCESS;  // @zero
}

ge::graphStatus Infer(gert::InferShapeContext* context) {
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    return ge::GRAPH_SUCCESS;
}

}  // namespace

namespace ops {

class Scale : public OpDef {
public:
    explicit Scale(const char* name) : OpDef(name) {
        Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
        Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
        Attr("factor").AttrType(REQUIRED).Float();
        Attr("extra").AttrType(OPTIONAL).Int(0);
        SetInferShape(Infer);
        AICore().SetTiling(Tile).AddConfig("ascend910b");
    }
};

OP_ADD(Scale);

}  // namespace ops
