// The source with which a shared library exports the aclnn functions of its operator projects.
#include "aclnn_exports.h"
