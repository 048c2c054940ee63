// What a caller must pass to a kernel or an operator, for front doors that take arguments rather than a run file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/config/run_spec.h"

namespace ascsim {

struct CallParameter {
    enum class Kind : std::uint8_t { Tensor, Value, Struct, Workspace, Tiling };

    std::string name;
    Kind kind = Kind::Tensor;
    /// What a kernel's pointer is declared to point to, and what the kernel reads through it. None if unknown.
    DType declared = DType::None;
    DType used = DType::None;
    /// These describe an operator's tensors and attributes.
    bool input = false;
    bool output = false;
    bool optional = false;
    bool list = false;
    /// Of an attribute: `bool`, `int`, `float`, `str`, or a list such as `int[]`; and its default, as YAML.
    std::string type;
    std::optional<std::string> default_value;
};

struct CallOutline {
    /// The entry's signature, or the operator's type.
    std::string title;
    bool is_operator = false;
    /// In the entry's order; or the OpDef's tensors, and then its attributes.
    std::vector<CallParameter> parameters;
    /// Whether programs reach the operator through a generated aclnn interface.
    bool has_generated_interface = false;
};

/// Of the run only the kernel, the entry, the chip and the build's settings count. Throws Error.
CallOutline outline_call(const RunSpec& run);

}  // namespace ascsim
