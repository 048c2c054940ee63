#include "aclnn_scale.h"

#include "aclnn_kernels/cast.h"
#include "aclnn_kernels/common/op_error_check.h"
#include "aclnn_kernels/contiguous.h"
#include "opdev/aicpu/aicpu_task.h"
#include "opdev/make_op_executor.h"
#include "opdev/op_dfx.h"

extern "C" aclnnStatus aclnnInnerScaleGetWorkspaceSize(const aclTensor*, double, int64_t, const aclTensor*, uint64_t*,
                                                       aclOpExecutor**);

namespace l0op {

const aclTensor* Offset(const aclTensor* x, double shift, aclOpExecutor* executor);
const aclTensor* Nowhere(const aclTensor* x, aclOpExecutor* executor);

static const aclTensor* Scale(const aclTensor* x, float factor, const string& way, aclOpExecutor* executor) {
    const aclTensor* y = executor->AllocTensor(x->GetDataType(), op::Format::FORMAT_ND, op::Format::FORMAT_ND);
    CHECK_RET(INFER_SHAPE(Scale, OP_INPUT(x), OP_OUTPUT(y), OP_ATTR(factor)) == ACLNN_SUCCESS, nullptr);
    if (way == "aicpu") ADD_TO_LAUNCHER_LIST_AICPU(Scale, OP_ATTR_NAMES(), OP_INPUT(x), OP_OUTPUT(y));  // @aicpu
    if (way == "no-kernel") ADD_TO_LAUNCHER_LIST_AICORE(Cube, OP_INPUT(x), OP_OUTPUT(y));               // @cube
    if (way == "no-function") return Nowhere(x, executor);                                              // @nowhere
    if (way == "unwritten") return y;
    ADD_TO_LAUNCHER_LIST_AICORE(Scale, OP_INPUT(x), OP_OUTPUT(y), OP_ATTR(factor, way == "overrun" ? 500 : 0));
    return y;
}

}  // namespace l0op

aclnnStatus aclnnScaleGetWorkspaceSize(const aclTensor* x, const aclScalar* factor, double shift, const char* way,
                                       aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor) {
    L2_DFX_PHASE_1(aclnnScale, DFX_IN(x, factor, shift), DFX_OUT(out));
    OP_CHECK_NULL(factor, return ACLNN_ERR_PARAM_NULLPTR);             // @null
    OP_CHECK_SHAPE_NOT_EQUAL(out, x, return ACLNN_ERR_PARAM_INVALID);  // @shape
    if (string(way) == "inner")
        return aclnnInnerScaleGetWorkspaceSize(x, factor->ToDouble(), 0, out, workspaceSize, executor);

    auto made = CREATE_EXECUTOR();
    const aclTensor* result = l0op::Cast(l0op::Contiguous(x, made.get()), op::DataType::DT_FLOAT, made.get());
    CHECK_RET(result != nullptr, ACLNN_ERR_INNER_NULLPTR);
    result = l0op::Scale(result, factor->ToFloat(), way, made.get());
    if (shift != 0) result = l0op::Offset(result, shift, made.get());
    result = l0op::ViewCopy(l0op::Cast(result, out->GetDataType(), made.get()), out, made.get());
    CHECK_RET(result != nullptr, ACLNN_ERR_INNER_NULLPTR);
    *workspaceSize = made->GetWorkspaceSize();
    made.ReleaseTo(executor);
    return ACLNN_SUCCESS;
}

aclnnStatus aclnnScale(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream) {
    L2_DFX_PHASE_2(aclnnScale);
    return CommonOpExecutorRun(workspace, workspaceSize, executor, stream);
}
