// The hand-written interface of Scale.
#pragma once

#include "aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {
/// out = factor * x + shift, in float. `way` names a variation.
ACLNN_API aclnnStatus aclnnScaleGetWorkspaceSize(const aclTensor* x, const aclScalar* factor, double shift,
                                                 const char* way, aclTensor* out, uint64_t* workspaceSize,
                                                 aclOpExecutor** executor);
ACLNN_API aclnnStatus aclnnScale(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

/// Applies the helper operator that `way` names to a matrix, and copies what lies in the result's memory to `out`.
ACLNN_API aclnnStatus aclnnMoveGetWorkspaceSize(const aclTensor* x, const char* way, aclTensor* out,
                                                uint64_t* workspaceSize, aclOpExecutor** executor);
/// Prints what the rules for types and shapes give.
ACLNN_API void aclnnShowRules();
}
