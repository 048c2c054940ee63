// A kernel as the device compiler would leave it: inlined into one function, optimised, and with a stand-in for each
// API call. It is only costed, never run.
//
// It is made before any hook goes in, in a module of its own that has no target, so that neither the checks nor the
// host can change it.
#pragma once

#include <functional>

#include "sim/compiler/passes/cost/step_plan.h"

namespace ascsim {

/// Calls `visit` with the view of each function of the user's that is not always inlined, and its first step.
void visit_device_views(llvm::Module& module, const Roles& roles, const StepPlan& plan, ApiEffectsTable& effects,
                        const std::function<void(llvm::Function&, std::uint32_t)>& visit);

}  // namespace ascsim
