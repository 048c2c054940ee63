// y is x with each row `times` times. Its inference is in files of its own, as in the vendor's libraries.
#include "../op_kernel/repeat_plan.h"
#include "log/log.h"
#include "register/op_def_registry.h"

namespace {

ge::graphStatus Tile(gert::TilingContext* context) {
    const gert::Shape& x = context->GetInputShape(0)->GetStorageShape();
    const int32_t times = *context->GetInputTensor(1)->GetData<int32_t>();
    OP_CHECK_IF(x.GetDimNum() != 2, OP_LOGE(context, "x must have 2 dimensions, not %zu", x.GetDimNum()),
                return ge::GRAPH_FAILED);
    OP_CHECK_IF(x.GetDim(1) != 24, OP_LOGE(context, "a row of x must have 24 elements"), return ge::GRAPH_FAILED);
    *context->GetTilingData<RepeatPlan>() = {x.GetDim(0), x.GetDim(1), times,
                                             static_cast<float>(*context->GetAttrs()->GetAttrPointer<double>(0))};
    context->SetBlockDim(1);
    return ge::GRAPH_SUCCESS;
}

}  // namespace

IMPL_OP_OPTILING(RepeatRows).Tiling(Tile);

namespace ops {

class RepeatRows : public OpDef {
public:
    explicit RepeatRows(const char* name) : OpDef(name) {
        Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT});
        Input("times").ParamType(REQUIRED).DataType({ge::DT_INT32, ge::DT_INT32}).ValueDepend(REQUIRED);
        Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_INT32});
        Attr("factor").AttrType(OPTIONAL).Float(2.5);
        Attr("whole").AttrType(OPTIONAL).Bool(false);
        AICore().AddConfig("ascend910b");
    }
};
OP_ADD(RepeatRows);

}  // namespace ops
