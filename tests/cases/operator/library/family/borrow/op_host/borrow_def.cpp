// An operator whose tiling function is in a project that its build files do not name.
#include "register/op_def_registry.h"

namespace ops {

class Borrow : public OpDef {
public:
    explicit Borrow(const char* name) : OpDef(name) {
        Input("x").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        AICore().AddConfig("ascend950");
    }
};
OP_ADD(Borrow);

}  // namespace ops
