// An operator as the production libraries declare one, apart from its tiling.
#include "register/op_def_registry.h"

namespace ops {

class Pick : public OpDef {
public:
    explicit Pick(const char* name) : OpDef(name) {
        Input("x").DataType({ge::DT_INT8}).Format({ge::FORMAT_ND});
        Attr("level").Int();
        OpAICoreConfig config;
        config.Input("x").DataType({ge::DT_FLOAT16, ge::DT_FLOAT}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
        AICore().AddConfig("ascend910b", config);
    }
};
OP_ADD(Pick);

}  // namespace ops
