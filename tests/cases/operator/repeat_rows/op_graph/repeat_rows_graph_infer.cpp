// The type of RepeatRows' output, which depends on an attribute.
#include "register/op_impl_registry.h"

static ge::graphStatus InferType(gert::InferDataTypeContext* context) {
    return context->SetOutputDataType(0, *context->GetAttrs()->GetBool(1) ? ge::DT_INT32 : ge::DT_FLOAT);
}

IMPL_OP(RepeatRows).InferDataType(InferType);
