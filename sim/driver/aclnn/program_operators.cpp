#include "sim/driver/aclnn/program_operators.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "sim/base/text.h"
#include "sim/config/yaml.h"
#include "sim/driver/aclnn/placed_tensors.h"
#include "sim/driver/pipeline/device_arguments.h"
#include "sim/host/acl/program_host.h"
#include "sim/host/host_guard.h"
#include "sim/host/operator/operator_project.h"
#include "sim/include/ascsim/host/aclnn_call.h"

namespace ascsim {
namespace {

ProgramOperators* running_operators = nullptr;
constexpr const char* kNoRunFile = "<aclnn>";

void refuse_hand_written(const std::filesystem::path& project) {
    std::error_code ignored;
    for (const char* folder : {"op_api", "op_host/op_api"}) {
        for (const auto& entry : std::filesystem::directory_iterator(project / folder, ignored)) {
            if (!entry.path().filename().string().starts_with("aclnn_") || entry.path().extension() != ".cpp") continue;
            throw Error(Code::Unsupported, "ascsim lacks the opdev library that a hand-written aclnn interface needs",
                        {{entry.path()}}, "run the operator from its folder, from a run file or from Python");
        }
    }
}

/// A kernel reports each shape that depends on its data as the rank, and then eight extents.
void take_reported_shapes(const AclnnInterface& interface, const AclnnCall& call, std::span<const std::byte> reported) {
    constexpr std::size_t kWords = 9;
    constexpr std::uint64_t kRankMask = 0xff;
    for (const AclnnParameter& parameter : interface.parameters) {
        std::array<std::int64_t, kWords> words{};
        if (!parameter.tensor || !parameter.tensor->shaped_by_kernel || reported.size() < sizeof words) continue;
        std::memcpy(words.data(), reported.data(), sizeof words);
        reported = reported.subspan(sizeof words);
        const std::size_t rank = std::min(static_cast<std::size_t>(words[0]) & kRankMask, kWords - 1);
        if (const auto found = call.placed.find(parameter.name()); found != call.placed.end())
            found->second->tensor.reshape({&words[1], &words[1] + rank});
    }
}

/// What the runtime would refuse becomes a warning and an error code. Any other error ends the program.
template <class Work>
int as_aclnn_call(const std::string& call, const Work& work) {
    AclnnRefusal refusal;
    Diagnostic diagnostic;
    try {
        work();
        return ACLNN_SUCCESS;
    } catch (const AclnnRefusal& thrown) {
        refusal = thrown;
        diagnostic = {Code::BadParameter, thrown.message};
    } catch (const Error& error) {
        diagnostic = error.diagnostic;
        // The keys of a run file are nothing that a program's author has written.
        std::erase_if(diagnostic.locations,
                      [](const Location& each) { return each.file.empty() || each.file.ends_with(kNoRunFile); });
        if (diagnostic.code == Code::TilingFailed) refusal.code = ACLNN_ERR_INNER_TILING_ERROR;
        if (diagnostic.code != Code::TilingFailed && diagnostic.code != Code::InvalidInput)
            refusal.code = ACLNN_SUCCESS;
    }
    const ProgramHost::Access host;
    if (refusal.code == ACLNN_SUCCESS) host->stop(std::move(diagnostic));
    if (diagnostic.code == Code::InvalidInput) diagnostic.code = Code::BadParameter;
    diagnostic.message = fmt::format("{} returns {}: {}", call, refusal.code, diagnostic.message);
    diagnostic.severity = Severity::Warning;
    diagnostic.hint.clear();
    return host->fail(refusal.code, std::move(diagnostic));
}

}  // namespace

struct ProgramOperators::Prepared {
    Prepared(RunSpec given, const ChipSpec& chip, const RunOptions& options)
        : run(std::move(given)),
          plan(plan_launch(run, chip, options)),
          kernel(plan.kernel, chip),
          binding(bind_parameters(run, plan, {kernel.entry(), kernel.tiling_layout()})) {
        check_tiling_key(run, plan, kernel.entry());
    }

    /// With the system's part, which comes first.
    Bytes workspace(const ChipSpec& chip) const {
        return plan.workspace == Bytes(0) ? Bytes(0) : plan.workspace + chip.system_workspace;
    }

    RunSpec run;
    LaunchPlan plan;
    CompiledKernel kernel;
    Binding binding;
};

ProgramOperators::ProgramOperators(const std::vector<std::filesystem::path>& projects, const RunSpec& settings,
                                   const ChipSpec& chip, RunOptions options)
    : settings_(settings), chip_(chip), options_(std::move(options)) {
    for (const std::filesystem::path& project : projects) {
        refuse_hand_written(project);
        const OperatorOutline first = OperatorHost(run_of(project, ""), chip).outline();
        for (const std::string& type : first.project_types) {
            const OperatorOutline op = type == first.type ? first : OperatorHost(run_of(project, type), chip).outline();
            // The program may change its folder.
            std::ranges::copy(aclnn_interfaces(absolute(project), op), std::back_inserter(interfaces_));
        }
    }
    if (!projects.empty()) values_.emplace();
    running_operators = this;
}

ProgramOperators::~ProgramOperators() { running_operators = nullptr; }

RunSpec ProgramOperators::run_of(const std::filesystem::path& project, const std::string& type,
                                 std::vector<Value> keys) const {
    keys.push_back({.kind = Value::Kind::Scalar, .name = "kernel", .text = escape_dollars(absolute(project))});
    if (!type.empty()) keys.push_back({.kind = Value::Kind::Scalar, .name = "entry", .text = type});
    for (const char* key : {"defines", "auto_sync"}) {
        if (const Value* given = settings_.document.given(key)) keys.push_back(*given);
    }
    RunSpec run = read_run({.kind = Value::Kind::Map, .items = std::move(keys)}, kNoRunFile);
    run.include_dirs = settings_.include_dirs;
    return run;
}

int ProgramOperators::prepare(std::size_t interface, const void* const* arguments, std::uint64_t* workspace,
                              aclOpExecutor** made) {
    const AclnnInterface& called = interfaces_.at(interface);
    return as_aclnn_call(called.preparing_name(), [&] {
        const ProgramHost::Access host;
        if (workspace == nullptr || made == nullptr)
            throw AclnnRefusal{ACLNN_ERR_PARAM_NULLPTR, "'workspaceSize' or 'executor' is a null pointer"};
        Executor executor{called, describe_call(called, arguments, host->memory(), values_.value().path())};
        RunSpec run = run_of(called.project, called.type, {executor.call.attrs, executor.call.tensors});
        const auto has_work = [](const TensorSpec* tensor) { return tensor->output && tensor->elements() > 0; };
        if (std::ranges::none_of(run.tensors, &TensorArgument::output) ||
            std::ranges::any_of(run.all_tensors(), has_work)) {
            std::unique_ptr<Prepared>& known = prepared_[format_yaml(run.document)];
            if (!known) known = std::make_unique<Prepared>(std::move(run), chip_, options_);
            executor.prepared = known.get();
        }
        *workspace = executor.prepared ? static_cast<std::uint64_t>(executor.prepared->workspace(chip_).value) : 0;
        *made = reinterpret_cast<aclOpExecutor*>(handles_ += alignof(std::max_align_t));
        executors_.emplace(*made, std::move(executor));
    });
}

int ProgramOperators::launch(void* workspace, std::uint64_t workspace_bytes, const aclOpExecutor* handle,
                             const void* stream) {
    const ProgramHost::Access host;
    const auto found = executors_.find(handle);
    return as_aclnn_call(found == executors_.end() ? "the aclnn call" : found->second.interface.name, [&] {
        if (handle == nullptr) throw AclnnRefusal{ACLNN_ERR_PARAM_NULLPTR, "'executor' is a null pointer"};
        if (found == executors_.end()) {
            throw Error(Code::BadParameter, "this executor has been used, or was never made", {},
                        "call GetWorkspaceSize before each launch, or aclSetAclOpExecutorRepeatable after it");
        }
        const Executor& executor = found->second;
        if (executor.prepared != nullptr) {
            const auto needed = static_cast<std::uint64_t>(executor.prepared->workspace(chip_).value);
            if (needed > 0 &&
                (workspace_bytes < needed || !host->memory().covers(host->memory().storage().address_of(workspace))))
                throw AclnnRefusal{.message = fmt::format("the workspace must be {} bytes of device memory", needed)};
            run(*host, executor, needed > 0 ? workspace : nullptr, stream);
        }
        if (!executor.repeatable) executors_.erase(found);
    });
}

void ProgramOperators::run(ProgramHost& host, const Executor& executor, void* workspace, const void* stream) {
    Prepared& prepared = *executor.prepared;
    const LaunchPlan& plan = prepared.plan;
    const EntryOutline& entry = prepared.kernel.entry();
    host.configure_launch(plan.block_dim, stream);
    for (const Diagnostic& refusal : entry.refusals) host.fail(ACLNN_SUCCESS, refusal);
    notes_.insert(plan.notes.begin(), plan.notes.end());

    PlacedTensors tensors(prepared.run, executor.call, host.memory());
    if (tensors.has_copies())
        notes_.insert("Tensors that are not contiguous were copied by the host, which took no simulated time.");
    DeviceArguments::Settings settings{true, 1, chip_.system_workspace, plan.workspace, tensors.addresses()};
    if (workspace != nullptr)
        settings.placed_workspace = host.memory().storage().address_of(workspace) + chip_.system_workspace;
    DeviceArguments arguments(host.memory(), prepared.binding, settings);
    host.run_on_stream({.kernel = entry.name,
                        .block_dim = plan.block_dim,
                        .type = entry.type,
                        .code = &prepared.kernel,
                        .arguments = arguments.pointers(),
                        .system_workspace = arguments.system_workspace(),
                        .workspace_is_user_part = true,
                        .type_deduced = !entry.type_declared,
                        .auto_sync = plan.auto_sync},
                       !plan.lacks_batch_mode);
    tensors.finish();
    take_reported_shapes(executor.interface, executor.call, arguments.reported_shapes());
    arguments.release();
}

int ProgramOperators::make_repeatable(const aclOpExecutor* handle) {
    return as_aclnn_call("aclSetAclOpExecutorRepeatable", [&] {
        const auto found = executors_.find(handle);
        if (found == executors_.end()) throw AclnnRefusal{.message = "this executor has been used, or was never made"};
        found->second.repeatable = true;
    });
}

}  // namespace ascsim

using ascsim::running_operators;

aclnnStatus ascsim_aclnn_prepare(size_t interface, const void* const* arguments, uint64_t* workspaceSize,
                                 aclOpExecutor** executor) {
    return running_operators->prepare(interface, arguments, workspaceSize, executor);
}

aclnnStatus ascsim_aclnn_launch(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream) {
    return running_operators->launch(workspace, workspaceSize, executor, stream);
}

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* executor) {
    const ascsim::ProgramHost::Access host;
    return running_operators->make_repeatable(executor);
}

/// The manual's own example destroys an executor that has been used, so that is no fault.
aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor) {
    const ascsim::ProgramHost::Access host;
    running_operators->destroy(executor);
    return ACLNN_SUCCESS;
}
