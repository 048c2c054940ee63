#include "sim/run/launch_plan.h"

#include "sim/base/text.h"
#include "sim/host/operator_project.h"
#include "sim/run/packing.h"

namespace ascsim {
namespace {

LaunchPlan plan_bare_kernel(const RunSpec& run, const RunOptions& options) {
    LaunchPlan plan;
    plan.kernel.build = build_options_of(run, options);
    plan.kernel.build.sources = {run.kernel};
    plan.kernel.entry = run.entry;
    plan.kernel.tiling.fields = tiling_fields_of(run.tiling);
    return plan;
}

LaunchPlan plan_operator(const RunSpec& run, const ChipSpec& chip, const RunOptions& options) {
    OperatorLaunch launch =
        tile_operator(run, chip, build_options_of(run, options), {options.timeout_seconds, options.quiet});
    return {std::move(launch.kernel), launch.block_dim,        std::move(launch.tiling),
            launch.workspace,         std::move(launch.slots), std::move(launch.clues)};
}

}  // namespace

BuildOptions build_options_of(const RunSpec& run, const RunOptions& options) {
    BuildOptions build;
    build.include_dirs = run.include_dirs;
    build.optimise = options.optimise;
    for (const TensorArgument& argument : run.tensors) {
        if (argument.tensors.empty() || !is_identifier(argument.name)) continue;
        build.defines["DTYPE_" + to_upper(argument.name)] = name_of(argument.tensors.front().dtype);
    }
    for (const Define& define : run.defines) build.defines[define.name] = define.value;
    return build;
}

LaunchPlan plan_launch(const RunSpec& run, const ChipSpec& chip, const RunOptions& options) {
    LaunchPlan plan =
        std::filesystem::is_directory(run.kernel) ? plan_operator(run, chip, options) : plan_bare_kernel(run, options);
    plan.kernel.tiling.key = run.tiling_key.value_or(plan.kernel.tiling.key);
    plan.block_dim = run.block_dim.value_or(plan.block_dim);
    plan.workspace = run.workspace.value_or(plan.workspace);
    return plan;
}

}  // namespace ascsim
