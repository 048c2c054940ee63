// What the generated aclnn functions call.
#pragma once

#include "../../vendor/aclnn/acl_meta.h"

extern "C" {
/// `arguments` has the address of each parameter of the interface that has this number.
ASCSIM_EXPORT aclnnStatus ascsim_aclnn_prepare(size_t interface, const void* const* arguments, uint64_t* workspaceSize,
                                               aclOpExecutor** executor);
ASCSIM_EXPORT aclnnStatus ascsim_aclnn_launch(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                              aclrtStream stream);
}
