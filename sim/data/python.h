// Runs one of ascsim's Python scripts, and gives it a run file's values.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/process.h"
#include "sim/config/value.h"

namespace ascsim {

/// $ASCSIM_PYTHON, or else the usual ones.
std::vector<std::string> python_interpreters();

/// The arguments start with the script, which must exit with 86 if it lacks NumPy. Nothing if no interpreter has it.
std::optional<ProcessResult> run_python(const ProcessSpec& script);

/// JSON has no infinity or NaN, so a real number travels as {"$float": TEXT}.
nlohmann::ordered_json python_value(const Value& value);

}  // namespace ascsim
