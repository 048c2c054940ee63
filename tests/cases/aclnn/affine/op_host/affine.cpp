// y[i] = factor * (the sum of xs[k][first + step * i]) + bias[i] + shift. It takes every kind of aclnn argument.
#include <cstring>

#include "../op_kernel/plan.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace {

ge::graphStatus Tile(gert::TilingContext* context) {
    auto* plan = context->GetTilingData<AffinePlan>();
    const gert::RuntimeAttrs* attrs = context->GetAttrs();
    const int64_t* window = context->GetRequiredInputTensor(2)->GetData<int64_t>();
    if (window[1] < 1) return ge::GRAPH_FAILED;
    plan->rows = context->GetIrInputInstanceInfo(0)->GetInstanceNum();
    plan->count = context->GetOutputShape(0)->GetStorageShape().GetShapeSize();
    plan->first = window[0];
    plan->step = window[1];
    plan->shift = *attrs->GetFloat(0) * (std::strcmp(attrs->GetStr(1), "down") == 0 ? -1 : 1);
    plan->hasBias = context->GetOptionalInputShape(3) != nullptr;
    // Under a generated interface, the bias has a plain index even when it is absent.
    if (context->GetComputeNodeInputNum() != plan->rows + 3) return ge::GRAPH_FAILED;
    context->SetBlockDim(1);
    context->GetWorkspaceSizes(1)[0] =
        platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetLibApiWorkSpaceSize() + 64;
    return ge::GRAPH_SUCCESS;
}

}  // namespace

namespace ops {

class Affine : public OpDef {
public:
    explicit Affine(const char* name) : OpDef(name) {
        Input("xs").ParamType(DYNAMIC).DataType({ge::DT_FLOAT});
        Input("factor").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Scalar();
        Input("window").ParamType(REQUIRED).DataType({ge::DT_INT64}).ValueDepend(REQUIRED);
        Input("bias").ParamType(OPTIONAL).DataType({ge::DT_FLOAT}).AutoContiguous();
        Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
        Attr("shift").AttrType(REQUIRED).Float();
        Attr("direction").AttrType(OPTIONAL).String("up");
        AICore().SetTiling(Tile).AddConfig("ascend910b");
    }
};

OP_ADD(Affine);

}  // namespace ops
