// The tiling function of another project's operator.
#include "register/op_impl_registry.h"

int& Registered();

namespace {

ge::graphStatus Tile(gert::TilingContext* context) {
    *context->GetTilingData<int>() = Registered();
    return context->SetBlockDim(1);
}

}  // namespace

IMPL_OP_OPTILING(Borrow).Tiling(Tile);
