#include "sim/driver/aclnn/operator_launches.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "sim/base/text.h"
#include "sim/config/yaml.h"
#include "sim/driver/aclnn/placed_tensors.h"
#include "sim/driver/pipeline/device_arguments.h"
#include "sim/host/acl/program_host.h"
#include "sim/host/aclnn/executor.h"
#include "sim/host/aclnn/transfer.h"
#include "sim/host/operator/inference/infer_outputs.h"
#include "sim/host/operator/operator_project.h"

namespace ascsim {
namespace {

void give_shape(aclTensor& tensor, const std::int64_t* extents, std::size_t rank) {
    op::Shape shape;
    op::ToShape(extents, rank, shape);
    tensor = with_shape(tensor, shape);
}

/// A kernel reports each shape that depends on its data as the rank, and then eight extents.
void take_reported_shapes(const AclnnCall& call, std::span<const std::byte> reported) {
    constexpr std::size_t kWords = 9;
    constexpr std::uint64_t kRankMask = 0x7f;
    for (const AclnnOperand& operand : call.operands) {
        std::array<std::int64_t, kWords> words{};
        if (!operand.outline.shaped_by_kernel || reported.size() < sizeof words) continue;
        std::memcpy(words.data(), reported.data(), sizeof words);
        reported = reported.subspan(sizeof words);
        const std::size_t rank = std::min(static_cast<std::size_t>(words[0]) & kRankMask, kWords - 1);
        if (!operand.originals.empty()) give_shape(*operand.originals.front(), &words[1], rank);
    }
}

}  // namespace

struct OperatorLaunches::Prepared {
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

OperatorLaunches::OperatorLaunches(const RunSpec& settings, const ChipSpec& chip, RunOptions options, bool calls_any)
    : settings_(settings), chip_(chip), options_(std::move(options)) {
    if (calls_any) values_.emplace();
}

OperatorLaunches::~OperatorLaunches() = default;

RunSpec OperatorLaunches::run_of(const std::filesystem::path& project, const std::string& type,
                                 std::vector<Value> keys) const {
    keys.push_back({.kind = Value::Kind::Scalar, .name = "kernel", .text = escape_dollars(project)});
    if (!type.empty()) keys.push_back({.kind = Value::Kind::Scalar, .name = "entry", .text = type});
    for (const char* key : {"defines", "auto_sync"}) {
        if (const Value* given = settings_.document.given(key)) keys.push_back(*given);
    }
    RunSpec run = read_run({.kind = Value::Kind::Map, .items = std::move(keys)}, kAclnnRunFile);
    run.include_dirs = settings_.include_dirs;
    return run;
}

OperatorLaunches::Known& OperatorLaunches::known(const std::filesystem::path& project, const std::string& type) {
    if (const auto found = known_.find({project, type}); found != known_.end()) return found->second;
    auto host = std::make_unique<OperatorHost>(run_of(project, type), chip_);
    const OperatorOutline outline = host->outline();
    return known_.try_emplace({project, outline.type}, Known{project, std::move(host), outline}).first->second;
}

AclnnCall OperatorLaunches::describe(Known& op, const op::OpArgContext& args) {
    const auto list_outputs = [](const Operator& defined) {
        HostReply reply;
        for (const ParameterDef& each : defined.parameters) reply.answer += each.output ? each.name + '\n' : "";
        return reply;
    };
    if (!op.outputs) {
        op.outputs = split(op.host->ask(list_outputs).answer, '\n');
        std::erase(*op.outputs, "");
    }
    return describe_launch(op.outline, *op.outputs, args);
}

OperatorLaunches::Prepared& OperatorLaunches::prepare(const Known& op, const AclnnCall& call, AddressSpace& memory) {
    const Value counts{
        .kind = Value::Kind::Scalar, .name = "count_absent", .text = call.counts_absent ? "true" : "false"};
    RunSpec run =
        run_of(op.project, op.outline.type, {call.attrs, call.tensors(memory, values_.value().path()), counts});
    std::unique_ptr<Prepared>& known = prepared_[format_yaml(run.document)];
    if (!known) known = std::make_unique<Prepared>(std::move(run), chip_, options_);
    return *known;
}

void OperatorLaunches::add_step(Executor& executor, const Known& op, AclnnCall call) {
    ExecutorStep step;
    bool has_outputs = false;
    bool has_work = false;
    bool tiles_later = false;
    for (const AclnnOperand& operand : call.operands) {
        for (const std::shared_ptr<aclTensor>& tensor : operand.tensors.value_or(TensorHandles{})) {
            step.tensors.push_back(*tensor);
            has_outputs = has_outputs || operand.outline.output;
            has_work = has_work || (operand.outline.output && !tensor->IsEmpty());
            // The tiling function reads what an earlier step has yet to compute.
            tiles_later = tiles_later || (operand.outline.read_by_host && tensor->IsFromWorkspace());
        }
    }
    if (has_outputs && !has_work) return;
    Prepared* const prepared = tiles_later ? nullptr : &prepare(op, call, ProgramHost::Access()->memory());
    if (prepared != nullptr) step.workspace = prepared->workspace(chip_);
    step.run = [this, &op, prepared, call = std::move(call), uses_workspace = step.workspace > Bytes(0)](
                   ProgramHost& host, void* workspace, const void* stream) {
        launch(host, prepared != nullptr ? *prepared : prepare(op, call, host.memory()), call,
               uses_workspace ? workspace : nullptr, stream);
    };
    executor.steps.push_back(std::move(step));
}

void OperatorLaunches::infer_shapes(Known& op, const AclnnCall& call) {
    const RunSpec run =
        run_of(op.project, op.outline.type,
               {call.attrs, call.tensors(ProgramHost::Access()->memory(), values_.value().path(), true)});
    const HostReply reply = op.host->ask([&](const Operator& defined) {
        const OperatorCall bound = bind_call(run, defined, [] { return std::vector<std::string>(); });
        return infer_outputs(run, bound, {defined, options_.timeout_seconds});
    });
    for (const AclnnOperand& operand : call.operands) {
        for (std::size_t member = 0; !operand.outline.input && member < operand.originals.size(); ++member) {
            const std::string name = AclnnCall::name_of(operand, member);
            const auto found = std::ranges::find(reply.inferred, name, &InferredOutput::tensor);
            if (found != reply.inferred.end() && found->shape) {
                give_shape(*operand.originals[member], found->shape->data(), found->shape->size());
            } else if (reply.wish == HostWish::GraphSources) {
                throw Error(
                    Code::Unsupported,
                    fmt::format("the shape inference of {} is not supported: its project has none", op.outline.type));
            }
        }
    }
}

void OperatorLaunches::launch(ProgramHost& host, Prepared& prepared, const AclnnCall& call, void* workspace,
                              const void* stream) {
    const LaunchPlan& plan = prepared.plan;
    const EntryOutline& entry = prepared.kernel.entry();
    PlacedTensors tensors(call, host.memory());
    host.configure_launch(plan.block_dim, stream);
    for (const Diagnostic& refusal : entry.refusals) host.fail(ACLNN_SUCCESS, refusal);
    notes_.insert(plan.notes.begin(), plan.notes.end());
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
                        .auto_sync = plan.auto_sync,
                        .threads = {.dynamic_ub = plan.dynamic_ub}},
                       !plan.lacks_batch_mode);
    tensors.finish();
    take_reported_shapes(call, arguments.reported_shapes());
    arguments.release();
}

}  // namespace ascsim
