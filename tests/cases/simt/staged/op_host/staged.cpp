// An operator whose attribute is the size of dynamic UB that its tiling function asks for.
#include "register/op_def_registry.h"

namespace {

ge::graphStatus TileStaged(gert::TilingContext* context) {
    context->SetBlockDim(1);
    return context->SetLocalMemorySize(static_cast<uint32_t>(*context->GetAttrs()->GetInt(0)));
}

}  // namespace

namespace ops {

class Staged : public OpDef {
public:
    explicit Staged(const char* name) : OpDef(name) {
        Input("x").DataType({ge::DT_INT32});
        Output("z").DataType({ge::DT_INT32});
        Attr("bytes").Int();
        AICore().SetTiling(TileStaged).AddConfig("ascend950");
    }
};
OP_ADD(Staged);

}  // namespace ops
