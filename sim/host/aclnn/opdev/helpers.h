// The helper operators that only move or convert elements. The host runs each as transfers between strided views.
#pragma once

#include <functional>
#include <string>

#include "sim/host/aclnn/executor.h"

namespace ascsim {

/// Lists a launch as the host's work, if its operator is such a helper. Throws AclnnRefusal.
bool add_helper_launch(const std::string& type, Executor& executor, const op::OpArgContext& args);

/// For a function of l0op. A refusal is logged, as the interface's own are, and gives null.
const aclTensor* as_helper(const char* name, std::initializer_list<const void*> required,
                           const std::function<const aclTensor*()>& work);
/// Throws AclnnRefusal with the reason.
void require_of_helper(bool condition, const std::string& reason);

/// A kernel ignores strides, so an interface that forgets Contiguous gets the same wrong values here as on the chip.
aclTensor as_kernel_sees(const aclTensor& tensor);
/// The part of a view that starts at `offsets`.
aclTensor box_of(aclTensor view, const op::ShapeVector& offsets, const op::Shape& shape);
void add_fill(Executor& executor, const std::string& helper, std::int64_t value, const aclTensor& to);

}  // namespace ascsim
