// Matches a run file's tensors to an operator's inputs and outputs, and to one of the OpDef's combinations of types.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "sim/config/run_spec.h"
#include "sim/host/operator/operator_def.h"

namespace ascsim {

struct CallArgument {
    const ParameterDef* parameter = nullptr;
    /// Null if it is optional and absent. It still has a type then, for the kernel's macros.
    const TensorArgument* given = nullptr;
    ge::DataType type = ge::DT_UNDEFINED;
    ge::Format format = ge::FORMAT_ND;
};

struct OperatorCall {
    /// One for each of the operator's parameters.
    std::vector<CallArgument> arguments;
    std::size_t combination = 0;
    /// Whether the combinations that fit disagree on an output whose dtype the run file leaves out.
    bool types_ambiguous = false;

    /// DTYPE_X, ORIG_DTYPE_X and FORMAT_X, for each parameter x.
    std::map<std::string, std::string> macros() const;
};

/// `entry_names` gives the names of the entry's parameters, and is called only if the operator's do not match.
/// The result points into the run and the operator. Throws `invalid-input`.
OperatorCall bind_call(const RunSpec& run, const Operator& op,
                       const std::function<std::vector<std::string>()>& entry_names);

/// The types that a parameter can have in one combination, with Follow resolved. Empty for any.
std::vector<ge::DataType> types_in(const Operator& op, const ParameterDef& parameter, std::size_t combination);

/// ND if the combination allows that for the parameter, and else the first format that it allows.
ge::Format plain_format_in(const Operator& op, const ParameterDef& parameter, std::size_t combination);

/// One line for each distinct combination: "x: half, y: float".
std::vector<std::string> describe_combinations(const Operator& op);

}  // namespace ascsim
