#include "opdev/make_op_executor.h"
#include "opdev/op_dfx.h"

namespace l0op {

OP_TYPE_REGISTER(Offset);

const aclTensor* Offset(const aclTensor* x, double shift, aclOpExecutor* executor) {
    L0_DFX(Offset, x, shift);
    const aclTensor* added = executor->ConvertToTensor(executor->AllocScalar(shift), x->GetDataType());
    const aclTensor* y = executor->AllocTensor(x->GetViewShape(), x->GetDataType());
    CHECK_RET(ADD_TO_LAUNCHER_LIST_AICORE(Offset, OP_INPUT(x, added), OP_OUTPUT(y), OP_ATTR(7)) == ACLNN_SUCCESS,
              nullptr);
    return y;
}

}  // namespace l0op
