// The `tensors` of a run file.
#pragma once

#include <vector>

#include "sim/config/run_spec.h"

namespace ascsim {

/// Parameters must be expanded, and paths absolute.
std::vector<TensorArgument> read_tensors(const Value& tensors);

/// Lets a key from the command line replace the file's rival key, as `file` replaces `init`.
void drop_overridden_rivals(Value& tensor);

}  // namespace ascsim
