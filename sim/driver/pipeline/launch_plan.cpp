#include "sim/driver/pipeline/launch_plan.h"

#include <fmt/core.h>

#include <set>

#include "sim/base/text.h"
#include "sim/compiler/build/kernel_types.h"
#include "sim/driver/pipeline/packing.h"
#include "sim/host/operator/build_files/build_settings.h"
#include "sim/host/operator/operator_project.h"
#include "sim/host/platform.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

LaunchPlan plan_bare_kernel(const RunSpec& run, const RunOptions& options) {
    if (run.attrs.is_list())
        throw run.attrs.error("only an operator project takes attributes by position", "write {name: value}");
    LaunchPlan plan;
    plan.kernel.build = build_options_of(run, options);
    plan.kernel.build.sources = {run.kernel};
    plan.kernel.entry = run.entry;
    plan.auto_sync = run.auto_sync;
    plan.kernel.tiling.fields = tiling_fields_of(run.tiling);
    return plan;
}

LaunchPlan plan_operator(RunSpec& run, const ChipSpec& chip, const RunOptions& options) {
    OperatorLaunch launch =
        tile_operator(run, chip, build_options_of(run, options), {options.timeout_seconds, options.quiet});
    LaunchPlan plan{.kernel = std::move(launch.kernel),
                    .block_dim = launch.block_dim,
                    .tiling = std::move(launch.tiling),
                    .workspace = launch.workspace,
                    .operator_slots = std::move(launch.slots),
                    .auto_sync = run.auto_sync,
                    .notes = std::move(launch.notes),
                    .clues = std::move(launch.clues),
                    .lacks_batch_mode = !launch.batch_mode};
    if (launch.dynamic_ub > Bytes(0)) plan.dynamic_ub = launch.dynamic_ub;
    const KernelSettings settings = read_build_settings(run.kernel, launch.type, soc_of(chip));
    const bool follows_project = run.document.given("auto_sync") == nullptr;
    if (settings.problem) {
        if (follows_project) throw Error(*settings.problem);
        plan.notes.push_back(
            fmt::format("Some of the project's build files were not read: {}.", settings.problem->message));
    }
    for (const Location& place : settings.unevaluated) plan.notes.push_back(unevaluated_text(place, run.kernel));
    if (follows_project && settings.auto_sync_off) {
        plan.auto_sync = false;
        plan.notes.push_back(auto_sync_off_text(*settings.auto_sync_off, run.kernel));
    }
    return plan;
}

}  // namespace

BuildOptions build_options_of(const RunSpec& run, const RunOptions& options) {
    BuildOptions build;
    build.include_dirs = run.include_dirs;
    build.debug = options.in_process;
    for (const TensorArgument& argument : run.tensors) {
        if (argument.tensors.empty() || argument.tensors.front().dtype == DType::None) continue;
        if (!is_identifier(argument.name)) continue;
        build.defines["DTYPE_" + to_upper(argument.name)] = name_of(argument.tensors.front().dtype);
    }
    for (const Define& define : run.defines) build.defines[define.name] = define.value;
    return build;
}

LaunchPlan plan_launch(RunSpec& run, const ChipSpec& chip, const RunOptions& options) {
    LaunchPlan plan =
        std::filesystem::is_directory(run.kernel) ? plan_operator(run, chip, options) : plan_bare_kernel(run, options);
    plan.kernel.tiling.key = run.tiling_key.value_or(plan.kernel.tiling.key);
    if (!run.kernel_type.empty()) plan.kernel.type = kernel_type_named(run.kernel_type, run.where("kernel_type"));
    plan.block_dim = run.block_dim.value_or(plan.block_dim);
    plan.workspace = run.workspace.value_or(plan.workspace);
    if (run.dynamic_ub) plan.dynamic_ub = run.dynamic_ub;
    return plan;
}

ThreadLaunch thread_launch_of(const RunSpec& run, const LaunchPlan& plan, const EntryOutline& entry) {
    if (entry.pure_simt && !run.threads) {
        throw Error(Code::InvalidInput,
                    fmt::format("{} is a SIMT kernel, and the run file gives no `threads`", entry.name),
                    {entry.location}, "give the threads of each block, as in `threads: 1024`");
    }
    if (!entry.pure_simt && run.threads) {
        throw Error(Code::InvalidInput,
                    fmt::format("`threads` applies only to a SIMT kernel, and {} is not one", entry.name),
                    {run.where("threads")}, "a kernel that calls asc_vf_call gives the number of threads there");
    }
    return {.block = run.threads, .dynamic_ub = entry.pure_simt ? plan.dynamic_ub.value_or(Bytes(0)) : plan.dynamic_ub};
}

void check_tiling_key(const RunSpec& run, const LaunchPlan& plan, const EntryOutline& entry) {
    const std::set<std::uint64_t> keys(entry.tiling_keys.begin(), entry.tiling_keys.end());
    const std::uint64_t key = plan.kernel.tiling.key;
    // The keys of an operator's template are those that its header selects.
    const bool templated = plan.operator_slots && !entry.template_head.empty();
    if (keys.empty() || keys.contains(key) || templated) return;
    std::vector<std::string> named;
    named.reserve(keys.size());
    for (const std::uint64_t each : keys) named.push_back(std::to_string(each));
    const bool from_host = plan.operator_slots && !run.tiling_key;
    throw Error(from_host ? Code::TilingFailed : Code::InvalidInput,
                fmt::format("there is no kernel for the tiling key {}: {} has TILING_KEY_IS only for {}", key,
                            entry.name, some_names(named)),
                {entry.location},
                from_host ? "the device compiler builds one kernel for each key that the source names; add a branch, "
                            "or change the key that the tiling function sets"
                          : "set `tiling_key` to one of those keys");
}

}  // namespace ascsim
