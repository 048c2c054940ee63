// The kernel type that a source declares for an entry.
#pragma once

#include <optional>

#include "sim/compiler/frontend/facts/live_code.h"
#include "sim/runtime/launch.h"

namespace ascsim {

/// From its qualifiers, or else KERNEL_TASK_TYPE in its code or among the source's declarations. Throws Error.
std::optional<KernelType> declared_type(const LiveCode& code, const std::vector<clang::Decl*>& declarations);

}  // namespace ascsim
