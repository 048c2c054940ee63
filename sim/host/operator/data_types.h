// Between the framework's codes for element types and ours.
#pragma once

#include <string>

#include "models/isa/dtype.h"
#include "sim/include/vendor/graph/utils/type_utils.h"

namespace ascsim {

ge::DataType framework_type(DType type);
/// None for a type that the simulator lacks.
DType simulator_type(ge::DataType type);

/// As a run file spells it, or else as the framework does.
std::string type_text(ge::DataType type);

/// As a kernel spells it: bfloat16_t.
std::string kernel_type_name(ge::DataType type);

/// The lines that define DT_FLOAT, FORMAT_ND and the rest as macros, which kernels test in #if.
std::string type_code_macros();

}  // namespace ascsim
