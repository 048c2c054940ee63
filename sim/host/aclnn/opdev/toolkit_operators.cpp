// The toolkit's own aclnn operators with which programs prepare the tensors for another.
#include "sim/host/aclnn/opdev/helpers.h"
#include "sim/include/vendor/aclnn_kernels/cast.h"
#include "sim/include/vendor/aclnn_kernels/contiguous.h"
#include "sim/include/vendor/aclnn_kernels/transdata.h"
#include "sim/include/vendor/aclnn_kernels/transpose.h"
#include "sim/include/vendor/aclnnop/aclnn_cast.h"
#include "sim/include/vendor/aclnnop/aclnn_permute.h"

namespace ascsim {
namespace {

/// `change` gets the input once it is contiguous, and gives null if it refuses it.
template <class Change>
aclnnStatus list_toolkit_operator(const char* name, const aclTensor* self, const aclTensor* out, uint64_t* workspace,
                                  aclOpExecutor** executor, const Change& change) {
    const aclnnStatus status = as_aclnn_call(name, [&] {
        if (self == nullptr || out == nullptr || workspace == nullptr || executor == nullptr)
            throw AclnnRefusal{ACLNN_ERR_PARAM_NULLPTR, "an argument is a null pointer"};
        require_of_helper(aclnn_object(self) && aclnn_object(out), "a tensor was destroyed or never created");
    });
    if (status != ACLNN_SUCCESS) return status;
    UniqueExecutor made(name);
    const aclTensor* const result = change(l0op::Contiguous(self, made.get()), made.get());
    if (l0op::ViewCopy(l0op::ReFormat(result, ge::FORMAT_ND, made.get()), out, made.get()) == nullptr)
        return ACLNN_ERR_PARAM_INVALID;
    *workspace = made->GetWorkspaceSize();
    made.ReleaseTo(executor);
    return ACLNN_SUCCESS;
}

}  // namespace
}  // namespace ascsim

aclnnStatus aclnnCastGetWorkspaceSize(const aclTensor* self, aclDataType dtype, aclTensor* out, uint64_t* workspaceSize,
                                      aclOpExecutor** executor) {
    return ascsim::list_toolkit_operator(
        __func__, self, out, workspaceSize, executor,
        [&](const aclTensor* x, aclOpExecutor* made) { return l0op::Cast(x, op::ToOpDataType(dtype), made); });
}

aclnnStatus aclnnPermuteGetWorkspaceSize(const aclTensor* self, const aclIntArray* dims, aclTensor* out,
                                         uint64_t* workspaceSize, aclOpExecutor** executor) {
    return ascsim::list_toolkit_operator(
        __func__, dims == nullptr ? nullptr : self, out, workspaceSize, executor,
        [&](const aclTensor* x, aclOpExecutor* made) { return l0op::Transpose(x, dims, made); });
}

aclnnStatus aclnnCast(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream) {
    return CommonOpExecutorRun(workspace, workspaceSize, executor, stream);
}

aclnnStatus aclnnPermute(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream) {
    return CommonOpExecutorRun(workspace, workspaceSize, executor, stream);
}
