#include "sim/host/operator/tiling/tiling_run.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/host/operator/operator_outline.h"
#include "sim/host/operator/process/host_calls.h"
#include "sim/host/operator/sources/kernel_source.h"
#include "sim/host/operator/tiling/key_templates.h"
#include "sim/host/operator/tiling/tiling_structs.h"

namespace ascsim {
namespace {

/// A kernel reports a shape as its rank and eight extents.
constexpr std::int64_t kReportedShapeBytes = 9 * sizeof(std::uint64_t);

class TilingRun {
public:
    TilingRun(const RunSpec& run, const Operator& op, const ProjectLayout& layout, const ChipSpec& chip,
              double timeout_seconds)
        : run_(run),
          op_(op),
          always_presets_(layout.has_own_interface()),
          source_(run, op, layout, chip),
          call_(bind_run(run, op, layout, chip)),
          entry_(source_.entry(call_.macros())),
          tiling_(run, call_, {op, timeout_seconds}),
          answers_(tiling_.answers()) {}

    HostReply run() {
        if (key_gives_arguments() && !has_key_template()) {
            const Diagnostic undeclared{Code::InvalidInput,
                                        "the entry is a template, but nothing declares its arguments",
                                        "use ASCENDC_TPL_ARGS_DECL, or give them as in `entry: name<half>`",
                                        {entry_ ? entry_->location : Location{source_.file()}}};
            return {undeclared, HostWish::KeyHeader};
        }
        if (std::optional<HostReply> failure = tiling_.run()) return *failure;
        TilingResult result = answers();
        if (key_gives_arguments()) {
            const std::optional<KeyInstance> instance = instantiate_key(op_.type, result.key);
            if (!instance)
                return tiling_failure(fmt::format("no kernel is declared for the tiling key {:#x}", result.key),
                                      definition_of(op_.implementation.tiling));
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

    std::vector<OperatorSlot> slots() const {
        std::vector<OperatorSlot> slots;
        std::int64_t reported_shapes = 0;
        for (const CallArgument& argument : call_.arguments) {
            OperatorSlot& slot =
                slots.emplace_back(OperatorSlot{argument.given == nullptr ? "" : argument.given->name});
            const std::vector<long double>& presets = argument.parameter->presets;
            if ((answers_.needAtomic || always_presets_) && !presets.empty()) {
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
                .data = tiling_.data(),
                .workspace = answers_.workspaces[0],
                .slots = slots(),
                .batch_mode = answers_.scheduleMode == 1,
                .dynamic_ub = answers_.localMemory,
                .attributes = attribute_outlines(op_)};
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
    /// The toolkit's launcher for a hand-written interface applies InitValue whatever the tiling function says.
    bool always_presets_;
    KernelSource source_;
    OperatorCall call_;
    std::optional<EntryOutline> entry_;
    TilingCall tiling_;
    const ascsim_host::TilingAnswers& answers_;
};

}  // namespace

OperatorCall bind_run(const RunSpec& run, const Operator& op, const ProjectLayout& layout, const ChipSpec& chip) {
    return bind_call(run, op, [&] {
        std::vector<std::string> names;
        if (const std::optional<EntryOutline> entry = KernelSource(run, op, layout, chip).entry()) {
            for (const ParameterOutline& parameter : entry->parameters) names.push_back(parameter.name);
        }
        return names;
    });
}

HostReply run_tiling(const RunSpec& run, const Operator& op, const ProjectLayout& layout, const ChipSpec& chip,
                     double timeout_seconds) {
    return TilingRun(run, op, layout, chip, timeout_seconds).run();
}

}  // namespace ascsim
