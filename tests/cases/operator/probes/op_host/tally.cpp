// An operator with a list, an input that it changes in place, a preset output and a reported shape.
#include "register/op_def_registry.h"

namespace {

ge::graphStatus TileTally(gert::TilingContext* context) {
    size_t count = 0;
    while (context->GetDynamicInputShape(0, count) != nullptr) ++count;
    std::cout << count << " parts, total at plain index " << context->GetIrInputInstanceInfo(1)->GetInstanceStart()
              << '\n';
    context->SetNeedAtomic(true);
    context->SetBlockDim(1);
    return context->GetRawTilingData()->Append(static_cast<uint32_t>(*context->GetAttrs()->GetInt(0)));
}

}  // namespace

namespace ops {

class Tally : public OpDef {
public:
    explicit Tally(const char* name) : OpDef(name) {
        Input("parts").ParamType(DYNAMIC).DataType({ge::DT_INT32});
        Input("total").DataType({ge::DT_INT32});
        Output("total").DataType({ge::DT_INT32});
        Output("sizes").DataType({ge::DT_INT32}).InitValue({ScalarType::INT32, -7}).OutputShapeDependOnCompute();
        Attr("extra").Int();
        OpAICoreConfig config;
        config.ExtendCfgInfo("opFile.value", "counting").ExtendCfgInfo("opInterface.value", "count_up");
        AICore().SetTiling(TileTally).AddConfig("ascend910b", config);
        config.ExtendCfgInfo("opFile.value", "for_another_chip");
        AICore().AddConfig("ascend950", config);
    }
};
OP_ADD(Tally);

}  // namespace ops
