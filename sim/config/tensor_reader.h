// The `tensors` of a run file.
#pragma once

#include <vector>

#include "sim/config/run_spec.h"

namespace ascsim {

/// Parameters must be expanded, and paths absolute.
std::vector<TensorArgument> read_tensors(const Value& tensors);

/// An open tensor with these for what it leaves out.
TensorSpec completed_tensor(const TensorSpec& tensor, DType dtype, const std::vector<std::int64_t>& shape);

/// Lets a key from the command line replace the file's rival key, as `file` replaces `init`.
void drop_overridden_rivals(Value& tensor);

}  // namespace ascsim
