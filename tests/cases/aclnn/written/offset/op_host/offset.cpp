// y = x + shift[0]. No program names this project, so it must be found beside Scale.
#include <cstdio>

#include "../../scale/op_kernel/plan.h"
#include "register/op_def_registry.h"

namespace {

ge::graphStatus Tile(gert::TilingContext* context) {
    context->GetTilingData<ElementPlan>()->count = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
    const gert::Shape& origin = context->GetInputShape(0)->GetOriginShape();
    std::printf("x was %s with %d axes\n", ge::GetFormatName(context->GetInputDesc(0)->GetOriginFormat()),
                int(origin.GetDimNum()));
    if (context->GetAttrs()->GetAttrNum() > 0) std::printf("undeclared %d\n", int(*context->GetAttrs()->GetInt(0)));
    context->SetBlockDim(1);
    return ge::GRAPH_SUCCESS;
}

}  // namespace

namespace ops {

class Offset : public OpDef {
public:
    explicit Offset(const char* name) : OpDef(name) {
        Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
        Input("shift").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
        Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
        AICore().SetTiling(Tile).AddConfig("ascend910b");
    }
};

OP_ADD(Offset);

}  // namespace ops
