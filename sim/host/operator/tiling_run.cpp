#include "sim/host/operator/tiling_run.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/compiler/loader/source_lines.h"
#include "sim/host/host_guard.h"
#include "sim/host/host_log.h"
#include "sim/host/operator/call_node.h"
#include "sim/host/operator/kernel_source.h"
#include "sim/host/operator/key_templates.h"
#include "sim/host/operator/tiling_structs.h"

namespace ascsim {
namespace {

/// The framework sizes the buffer for the operator's largest struct. This is more than any needs.
constexpr std::size_t kTilingCapacity = std::size_t{128} << 10;
/// A kernel reports a shape as its rank and eight extents.
constexpr std::int64_t kReportedShapeBytes = 9 * sizeof(std::uint64_t);

template <class Function>
Location definition_of(Function* function) {
    const std::optional<CodeAddress> address = code_address_of(reinterpret_cast<const void*>(function));
    const std::vector<SourceFrame> frames = address ? user_frames_at(*address) : std::vector<SourceFrame>{};
    return frames.empty() ? Location{} : Location{frames.back().file, frames.back().line};
}

std::string status_name(ge::graphStatus status) {
    if (status == ge::GRAPH_FAILED) return "GRAPH_FAILED";
    return status == ge::GRAPH_PARAM_INVALID ? "GRAPH_PARAM_INVALID" : fmt::format("the status {}", status);
}

/// At the first error that the code logged; or else where it last named a failure; or else at the function.
HostReply tiling_failure(std::string message, const Location& function, std::string hint = {}) {
    Diagnostic diagnostic{Code::TilingFailed, std::move(message), std::move(hint), logged_errors()};
    std::vector<Location>& locations = diagnostic.locations;
    if (!locations.empty()) {
        diagnostic.message += ": " + std::exchange(locations.front().note, "");
        return {diagnostic};
    }
    for (const Location& line : failure_lines()) {
        const Location next{line.file, line.line, locations.empty() ? "" : "then here"};
        if (locations.empty() || locations.back().line != line.line) locations.push_back(next);
    }
    if (locations.empty()) locations = {function};
    return {diagnostic};
}

class TilingRun {
public:
    TilingRun(const RunSpec& run, const Operator& op, const ProjectLayout& layout, const ChipSpec& chip,
              double timeout_seconds)
        : run_(run),
          op_(op),
          timeout_seconds_(timeout_seconds),
          source_(run, op, layout, chip),
          call_(bind_call(run, op, [&] { return entry_parameter_names(); })),
          entry_(source_.entry(call_.macros())),
          node_(run, op, call_),
          buffer_(std::max(kTilingCapacity, op.implementation.tiling_capacity)),
          answers_{{buffer_.data(), buffer_.size()}} {}

    HostReply run() {
        if (op_.implementation.tiling == nullptr) {
            throw Error(Code::InvalidInput, fmt::format("{} has no tiling function for this chip", op_.type),
                        {op_.where},
                        "attach one with AICore().SetTiling or IMPL_OP_OPTILING; if it lies outside op_host/, name its "
                        "file in `host_sources`");
        }
        if (key_gives_arguments() && !has_key_template()) {
            const Diagnostic undeclared{Code::InvalidInput,
                                        "the entry is a template, but nothing declares its arguments",
                                        "use ASCENDC_TPL_ARGS_DECL, or give them as in `entry: name<half>`",
                                        {entry_ ? entry_->location : Location{source_.file()}}};
            return {undeclared, HostWish::KeyHeader};
        }
        if (std::optional<HostReply> failure = call_functions()) return *failure;
        const Location function = definition_of(op_.implementation.tiling);
        if (const auto [problem, hint] = problem_with_answers(); !problem.empty()) {
            return {Diagnostic{Code::TilingFailed, "the tiling function " + problem, hint, {function}}};
        }
        TilingResult result = answers();
        if (key_gives_arguments()) {
            const std::optional<KeyInstance> instance = instantiate_key(op_.type, result.key);
            if (!instance)
                return tiling_failure(fmt::format("no kernel is declared for the tiling key {:#x}", result.key),
                                      function);
            apply(*instance, result);
        }
        return {.tiling = std::move(result)};
    }

private:
    bool gives_template_arguments() const { return run_.entry.find('<') != std::string::npos; }
    std::string entry_name() const { return entry_ ? entry_->scope + entry_->name : source_.entry_asked_for(); }

    /// Whether the tiling key stands for the entry's template arguments.
    bool key_gives_arguments() const {
        return !gives_template_arguments() && (entry_ ? !entry_->template_head.empty() : has_key_template());
    }

    std::vector<std::string> entry_parameter_names() const {
        std::vector<std::string> names;
        if (const std::optional<EntryOutline> entry = source_.entry()) {
            for (const ParameterOutline& parameter : entry->parameters) names.push_back(parameter.name);
        }
        return names;
    }

    template <class Context>
    std::optional<HostReply> call(ge::graphStatus (*function)(Context*), Context context, std::string_view what) {
        ge::graphStatus status = ge::GRAPH_SUCCESS;
        call_host_function(
            fmt::format("the {} function", what), [&] { status = function(&context); }, timeout_seconds_);
        if (status == ge::GRAPH_SUCCESS) return std::nullopt;
        HostReply reply =
            tiling_failure(fmt::format("the {} function of {} returned {}", what, op_.type, status_name(status)),
                           definition_of(function), "check the run file's shapes, dtypes and `attrs`");
        if (logged_errors().empty()) reply.wish = HostWish::FailureLines;
        return reply;
    }

    std::optional<HostReply> call_functions() {
        const Implementation& code = op_.implementation;
        void* compile_info = nullptr;
        if (code.create_compile_info != nullptr) {
            call_host_function(
                "the host code", [&] { compile_info = code.create_compile_info(); }, timeout_seconds_);
        }
        if (code.parse != nullptr) {
            auto failure =
                call(code.parse, gert::TilingParseContext(node_.info(), platform_, "{}", compile_info), "TilingParse");
            if (failure) return failure;
        }
        auto failure =
            call(code.tiling, gert::TilingContext(node_.info(), platform_, compile_info, answers_), "tiling");
        flush_mirrored_tilings();
        return failure;
    }

    /// With a hint. Empty if there is none.
    std::pair<std::string, std::string> problem_with_answers() const {
        const std::size_t size = answers_.data.GetDataSize();
        if (size > buffer_.size())
            return {fmt::format("set a data size of {} bytes, but the buffer has {}", size, buffer_.size()), ""};
        if (size == 0 && std::ranges::any_of(buffer_, [](std::byte each) { return each != std::byte{0}; })) {
            return {"wrote tiling data but left its size at zero, so the kernel would get none",
                    "call GetRawTilingData()->SetDataSize(tiling.GetDataSize())"};
        }
        if (!run_.block_dim && (answers_.blocks == 0 || answers_.blocks > kMaxBlockDim)) {
            return {fmt::format("asks for {} blocks", answers_.blocks),
                    fmt::format("call SetBlockDim with 1 to {}", kMaxBlockDim)};
        }
        if (!run_.workspace && answers_.workspaces[0] > static_cast<std::size_t>(kMaxTensorBytes)) {
            return {fmt::format("asks for a workspace of {} bytes", answers_.workspaces[0]),
                    fmt::format("a workspace has at most {} bytes", kMaxTensorBytes)};
        }
        return {};
    }

    std::vector<OperatorSlot> slots() const {
        std::vector<OperatorSlot> slots;
        std::int64_t reported_shapes = 0;
        for (const CallArgument& argument : call_.arguments) {
            OperatorSlot& slot =
                slots.emplace_back(OperatorSlot{argument.given == nullptr ? "" : argument.given->name});
            const std::vector<long double>& presets = argument.parameter->presets;
            if (answers_.needAtomic && !presets.empty()) {
                slot.preset = fmt::format("{}", presets[std::min(call_.combination, presets.size() - 1)]);
            }
            if (argument.parameter->shaped_by_kernel) ++reported_shapes;
        }
        if (reported_shapes != 0) slots.push_back({.scratch_bytes = reported_shapes * kReportedShapeBytes});
        return slots;
    }

    TilingResult answers() const {
        const std::uint64_t key = run_.tiling_key.value_or(answers_.key);
        const KernelStructs structs =
            kernel_structs(op_.type, key, entry_ ? entry_->global_structs : std::vector<std::string>());
        return {.operator_type = op_.type,
                .kernel_source = source_.file(),
                .entry = gives_template_arguments() ? run_.entry : entry_name(),
                .macros = call_.macros(),
                .prelude = common_prelude() + structs.declarations,
                .tiling_struct = structs.chosen,
                .key = key,
                .block_dim = answers_.blocks,
                .data = {buffer_.begin(), buffer_.begin() + static_cast<std::ptrdiff_t>(answers_.data.GetDataSize())},
                .workspace = answers_.workspaces[0],
                .slots = slots(),
                .batch_mode = answers_.scheduleMode == 1};
    }

    static void apply(const KeyInstance& instance, TilingResult& result) {
        result.entry += fmt::format("<{}>", join(instance.arguments));
        result.type = instance.type;
        if (instance.deterministic) result.macros["DETERMINISTIC_MODE"] = "1";
        if (instance.tiling_struct.empty()) return;
        // The selected struct outranks the one that the kernel registers as its default.
        result.prelude += fmt::format(
            "#undef GET_TILING_DATA\n#define GET_TILING_DATA(data, from) GET_TILING_DATA_WITH_STRUCT({}, data, from)\n",
            instance.tiling_struct);
    }

    const RunSpec& run_;
    const Operator& op_;
    double timeout_seconds_;
    KernelSource source_;
    OperatorCall call_;
    std::optional<EntryOutline> entry_;
    CallNode node_;
    fe::PlatFormInfos platform_;
    std::vector<std::byte> buffer_;
    ascsim_host::TilingAnswers answers_;
};

}  // namespace

HostReply run_tiling(const RunSpec& run, const Operator& op, const ProjectLayout& layout, const ChipSpec& chip,
                     double timeout_seconds) {
    return TilingRun(run, op, layout, chip, timeout_seconds).run();
}

}  // namespace ascsim
