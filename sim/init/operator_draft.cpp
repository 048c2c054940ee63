#include "sim/init/operator_draft.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/config/run_spec.h"
#include "sim/init/search/contents.h"

namespace ascsim {
namespace {

constexpr std::size_t kRemarkedCombinations = 8;

std::string contents_yaml(const GuessedTensor& tensor) {
    if (tensor.arange) return "init: arange";
    if (tensor.values.size() == 1) return "init: " + tensor.values.front();
    if (!tensor.values.empty()) return fmt::format("init: [{}]", join(tensor.values));
    return tensor.range.empty() ? "init: random" : fmt::format("init: random, range: [{}]", join(tensor.range));
}

class CallWriter {
public:
    CallWriter(const CallSpace& space, const GuessedCall& call) : space_(space), call_(with_contents(space, call)) {
        // A length can be a parameter if the tensors have no other.
        for (const GuessedArgument& argument : call_.arguments) {
            for (const GuessedTensor& tensor : argument.tensors) {
                const bool is_plain = tensor.shape == Extents{kDraftLength} && tensor.values.size() <= 1;
                has_other_lengths_ = has_other_lengths_ || (!is_plain && count_of(tensor.shape) != 1);
            }
        }
    }

    RunFileDraft draft() const {
        RunFileDraft draft{.has_length = !has_other_lengths_};
        if (space_.counts_absent(call_))
            draft.settings.push_back(
                {"count_absent", "true", "an absent input keeps its index, as it does under aclnn"});
        for (std::size_t i = 0; i < call_.arguments.size(); ++i)
            draft.tensors.push_back(line_for(space_.outline().tensors[i], call_.arguments[i]));
        for (std::size_t i = 0; i < call_.attributes.size(); ++i) {
            const AttributeOutline& each = space_.outline().attributes[i];
            const auto [key, value] = space_.written_attribute(call_, i);
            const std::string remark = !each.has_default     ? ""
                                       : value == each.value ? "; this is its default"
                                                             : "; its default is " + each.value;
            const std::string comment = (key.empty() ? each.name + ": " : "") + each.type + remark;
            draft.attrs.push_back({key, escape_dollars(value), comment});
        }
        return draft;
    }

private:
    bool uses_length(const GuessedTensor& tensor) const { return !has_other_lengths_ && count_of(tensor.shape) != 1; }

    std::string map_for(const TensorOutline& outline, const GuessedArgument& argument,
                        const GuessedTensor& tensor) const {
        std::vector<std::string> keys{fmt::format("dtype: {}", run_file_name(tensor.dtype))};
        if (uses_length(tensor)) {
            keys.emplace_back("shape: [$N]");
        } else if (outline.input || argument.source != ShapeSource::Inferred) {
            keys.push_back("shape: " + yaml_list(tensor.shape));
        }
        if (!tensor.format.empty()) keys.push_back("format: " + yaml_scalar(escape_dollars(tensor.format)));
        if (outline.input) keys.push_back(contents_yaml(tensor));
        if (!outline.input && (outline.shaped_by_kernel || argument.start != OutputStart::Unwritten))
            keys.emplace_back("init: zeros");
        if (outline.output) keys.emplace_back("output: true");
        return "{" + join(keys) + "}";
    }

    DraftValue line_for(const TensorOutline& outline, const GuessedArgument& argument) const {
        std::vector<std::string> maps;
        for (const GuessedTensor& tensor : argument.tensors) maps.push_back(map_for(outline, argument, tensor));
        std::string value = outline.list ? "[" + join(maps) + "]" : join(maps);
        if (maps.empty() && outline.optional) value = "null";
        if (!argument.same_as.empty()) value = fmt::format("{{same_as: {}, output: true}}", argument.same_as);

        std::vector<std::string> comments;
        if (outline.optional) comments.emplace_back(maps.empty() ? "optional" : "optional: write null to leave it out");
        if (outline.read_by_host) comments.emplace_back("the tiling function reads its values");
        if ((outline.input && outline.output) || !argument.same_as.empty()) comments.emplace_back("changed in place");
        if (outline.shaped_by_kernel) comments.emplace_back("the kernel decides how much of it is used");
        if (argument.start == OutputStart::Cleared) comments.emplace_back("the kernel adds to it");
        if (argument.start == OutputStart::Idle) comments.emplace_back("the kernel does not write it in this mode");
        if (!outline.input && !maps.empty() && argument.source == ShapeSource::Inferred &&
            !uses_length(argument.tensors.front()))
            comments.push_back("the operator infers the shape " + yaml_list(argument.tensors.front().shape));
        return {outline.name, value, join(comments, "; ")};
    }

    const CallSpace& space_;
    GuessedCall call_;
    bool has_other_lengths_ = false;
};

}  // namespace

RunFileDraft draft_for_call(const CallSpace& space, const GuessedCall& call) { return CallWriter(space, call).draft(); }

std::vector<std::string> describe_operator(const OperatorOutline& op) {
    std::vector<std::string> lines{fmt::format(
        "The operator {}. Its tiling function chooses the blocks, the tiling data and the workspace. Its dtypes:",
        op.type)};
    for (std::size_t i = 0; i < std::min(op.combinations.size(), kRemarkedCombinations); ++i)
        lines.push_back("  " + op.combinations[i]);
    if (op.combinations.size() > kRemarkedCombinations)
        lines.push_back(fmt::format("  and {} more", op.combinations.size() - kRemarkedCombinations));
    if (!op.socs.empty()) lines.push_back(fmt::format("It is declared for {}.", join(op.socs)));
    return lines;
}

}  // namespace ascsim
