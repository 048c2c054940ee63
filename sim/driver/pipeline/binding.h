// Decides what each parameter of an entry gets: a tensor, the workspace, the tiling data or a value from `args`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/driver/pipeline/launch_plan.h"

namespace ascsim {

enum class ParameterRole : std::uint8_t { Tensor, Workspace, Tiling, ByValue, ReportedShapes };

struct BoundParameter {
    ParameterRole role = ParameterRole::Tensor;
    /// Null for an operator's optional input that the run file leaves out.
    const TensorArgument* tensor = nullptr;
    /// The tiling data, or the value itself.
    std::vector<std::byte> bytes;
    /// The number that the framework fills an operator's output with before the launch, if it does.
    std::string preset;
};

struct Binding {
    std::vector<BoundParameter> parameters;
    /// What is legal but may surprise.
    std::vector<std::string> notes;
};

/// A compiled entry's parameters and tiling struct.
struct EntryTypes {
    const EntryOutline& outline;
    const std::optional<TypeLayout>& tiling;
};

/// The role of a bare kernel's parameter, unless the run file has a tensor of that name.
ParameterRole role_by_name(const std::string& name, bool is_pointer);

/// The result points into the run. Throws `invalid-input`, with the entry's signature.
Binding bind_parameters(const RunSpec& run, const LaunchPlan& plan, const EntryTypes& entry);

}  // namespace ascsim
