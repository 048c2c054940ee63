#include "sim/driver/pipeline/binding.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/data/formula.h"
#include "sim/driver/pipeline/packing.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

bool name_mentions(const std::string& name, std::string_view word) {
    return to_lower(name).find(word) != std::string::npos;
}

bool is_among(const std::vector<std::string>& names, const std::string& name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

class Binder {
public:
    Binder(const RunSpec& run, const LaunchPlan& plan, const EntryTypes& entry)
        : run_(run), plan_(plan), entry_(entry) {}

    Binding bind() {
        assign_roles();
        bind_tensors();
        bind_tiling();
        bind_values();
        refuse_idle_keys();
        if (run_.workspace.value_or(Bytes(0)) > Bytes(0) && positions_of(ParameterRole::Workspace).empty())
            binding_.notes.emplace_back("No parameter takes the workspace, so `workspace` has no effect.");
        return std::move(binding_);
    }

private:
    const std::string& name_at(std::size_t position) const { return entry_.outline.parameters[position].name; }
    const TypeLayout& layout_at(std::size_t position) const { return entry_.outline.parameters[position].layout; }

    std::vector<std::size_t> positions_of(ParameterRole role) const {
        std::vector<std::size_t> positions;
        for (std::size_t i = 0; i < binding_.parameters.size(); ++i) {
            if (binding_.parameters[i].role == role) positions.push_back(i);
        }
        return positions;
    }

    std::vector<std::string> names_of(ParameterRole role) const {
        std::vector<std::string> names;
        for (const std::size_t position : positions_of(role)) names.push_back(name_at(position));
        return names;
    }

    const TensorArgument* tensor_named(const std::string& name) const {
        const auto found = std::ranges::find(run_.tensors, name, &TensorArgument::name);
        return found == run_.tensors.end() ? nullptr : &*found;
    }

    Error misfit(const Location& where, std::string_view problem, std::string hint) const {
        Location declared = entry_.outline.location;
        declared.note = "the entry is declared here";
        return {Code::InvalidInput,
                fmt::format("{}; the entry is {}", problem, entry_.outline.signature()),
                {where, declared},
                std::move(hint)};
    }

    void assign_roles() {
        for (std::size_t i = 0; i < entry_.outline.parameters.size(); ++i) {
            const bool is_pointer = layout_at(i).kind == TypeLayout::Kind::Pointer;
            const bool is_tensor = is_pointer && (plan_.operator_slots || tensor_named(name_at(i)) != nullptr);
            binding_.parameters.push_back({is_tensor ? ParameterRole::Tensor : role_by_name(name_at(i), is_pointer)});
        }
        if (!plan_.operator_slots) return;
        const std::vector<std::size_t> pointers = positions_of(ParameterRole::Tensor);
        if (pointers.size() < 2) {
            throw misfit(run_.where("kernel"), "an operator's entry must end with the workspace and the tiling data",
                         {});
        }
        binding_.parameters[pointers[pointers.size() - 2]].role = ParameterRole::Workspace;
        binding_.parameters[pointers.back()].role = ParameterRole::Tiling;
    }

    bool all_tensors_among(const std::vector<std::string>& names) const {
        return std::ranges::all_of(run_.tensors,
                                   [&](const TensorArgument& each) { return is_among(names, each.name); });
    }

    void bind_tensors() {
        const std::vector<std::size_t> positions = positions_of(ParameterRole::Tensor);
        if (plan_.operator_slots) return bind_slots(positions, *plan_.operator_slots);
        if (!all_tensors_among(names_of(ParameterRole::Tensor))) return bind_tensors_by_order(positions);
        for (const std::size_t position : positions) {
            binding_.parameters[position].tensor = tensor_named(name_at(position));
            if (tensor_named(name_at(position)) == nullptr) throw no_tensor_for(position);
        }
    }

    void bind_slots(const std::vector<std::size_t>& positions, const std::vector<OperatorSlot>& slots) {
        if (slots.size() != positions.size()) {
            throw misfit(run_.where("kernel"),
                         fmt::format("the OpDef requires {} before the workspace and the tiling data, not {}",
                                     counted(std::ssize(slots), "pointer"), positions.size()),
                         "an operator's entry takes its inputs, then its outputs, in the OpDef's order");
        }
        for (std::size_t i = 0; i < slots.size(); ++i) {
            BoundParameter& parameter = binding_.parameters[positions[i]];
            parameter.tensor = tensor_named(slots[i].tensor);
            parameter.preset = slots[i].preset;
            parameter.bytes.resize(static_cast<std::size_t>(slots[i].scratch_bytes));
            if (!parameter.bytes.empty()) parameter.role = ParameterRole::ReportedShapes;
        }
    }

    Error no_tensor_for(std::size_t position) const {
        return misfit(run_.where("tensors"),
                      fmt::format("no tensor is given for the parameter '{}'", name_at(position)),
                      fmt::format("add it under `tensors`, or write `{}: null` if it is absent", name_at(position)));
    }

    void bind_tensors_by_order(const std::vector<std::size_t>& positions) {
        if (run_.tensors.size() < positions.size()) throw no_tensor_for(positions[run_.tensors.size()]);
        if (run_.tensors.size() > positions.size()) {
            throw misfit(run_.tensors[positions.size()].where,
                         fmt::format("the run file has {}, but only {} can be bound",
                                     counted(std::ssize(run_.tensors), "tensor"), positions.size()),
                         "ascsim supplies the workspace and the tiling data itself");
        }
        const std::vector<std::string> names = names_of(ParameterRole::Tensor);
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const TensorArgument& tensor = run_.tensors[i];
            binding_.parameters[positions[i]].tensor = &tensor;
            if (tensor.name != names[i] && is_among(names, tensor.name)) {
                binding_.notes.push_back(
                    fmt::format("Some tensors are not named after a parameter, so all are bound in order: '{}' goes to "
                                "the parameter '{}'.",
                                tensor.name, names[i]));
            }
        }
    }

    /// Without a pointer to the tiling data, `tiling` sets the struct that the entry takes by value.
    std::optional<std::size_t> tiling_by_value() const {
        if (!positions_of(ParameterRole::Tiling).empty() || run_.tiling.is_null()) return std::nullopt;
        std::optional<std::size_t> chosen;
        for (const std::size_t position : positions_of(ParameterRole::ByValue)) {
            const bool open =
                layout_at(position).kind == TypeLayout::Kind::Struct && run_.args.find(name_at(position)) == nullptr;
            if (open && (!chosen || name_mentions(name_at(position), "tiling"))) chosen = position;
        }
        return chosen;
    }

    void bind_tiling() {
        const std::vector<std::size_t> positions = positions_of(ParameterRole::Tiling);
        const bool sets_fields = !run_.tiling.as_map().empty();
        if (positions.empty()) {
            if (!sets_fields || tiling_by_value()) return;
            throw misfit(run_.where("tiling"), "`tiling` is given, but no parameter takes it",
                         "`tiling` is passed to a struct, or to a pointer with `tiling` in its name; use `args` for "
                         "other values");
        }
        if (sets_fields && !entry_.tiling) {
            throw misfit(run_.where("tiling"), "`tiling` is given, but the struct that it sets is unknown",
                         "read it with GET_TILING_DATA, or give its bytes as a tensor named after the parameter");
        }
        std::vector<std::byte> bytes = plan_.tiling;
        if (entry_.tiling) {
            bytes.resize(std::max(bytes.size(), entry_.tiling->size));
            pack_value(run_.tiling, *entry_.tiling, bytes.data());
            if (!plan_.operator_slots) note_unset_fields(*entry_.tiling);
        }
        for (const std::size_t position : positions) binding_.parameters[position].bytes = bytes;
    }

    void note_unset_fields(const TypeLayout& tiling) {
        std::vector<std::string> unset;
        for (const MemberLayout& member : tiling.members) {
            if (run_.tiling.find(member.name) == nullptr) unset.push_back(member.name);
        }
        if (!unset.empty())
            binding_.notes.push_back(
                fmt::format("`tiling` does not set these fields, so they are zero: {}.", join(unset)));
    }

    void bind_values() {
        const std::vector<std::string> names = names_of(ParameterRole::ByValue);
        for (const Value& given : run_.args.as_map()) {
            if (is_among(names, given.name)) continue;
            throw misfit(given.where, fmt::format("args.{}: no by-value parameter has that name", given.name),
                         names.empty() ? "" : suggest_name(given.name, names));
        }
        for (const std::size_t position : positions_of(ParameterRole::ByValue)) {
            const Value* value = position == tiling_by_value() ? &run_.tiling : run_.args.find(name_at(position));
            if (value == nullptr && !name_at(position).empty()) {
                throw misfit(run_.where("args"),
                             fmt::format("no value is given for the parameter '{}'", name_at(position)),
                             fmt::format("add `args: {{{}: VALUE}}`", name_at(position)));
            }
            std::vector<std::byte>& bytes = binding_.parameters[position].bytes;
            bytes.resize(std::max<std::size_t>(layout_at(position).size, 1));
            if (value != nullptr) pack_value(*value, layout_at(position), bytes.data());
            if (value == &run_.tiling) note_unset_fields(layout_at(position));
        }
    }

    /// A key that reaches nothing means that the launch is not the one that the run file's author has in mind.
    void refuse_idle_keys() const {
        if (plan_.operator_slots) return;
        if (!run_.host_sources.empty()) {
            throw misfit(run_.where("host_sources"),
                         "`host_sources` is given, but only an operator project has host code",
                         "for a project, `kernel` names the folder that holds op_host and op_kernel");
        }
        for (const Value& attribute : run_.attrs.as_map()) {
            if (!run_.reference.empty() || formulas_use(run_, attribute.name)) continue;
            throw misfit(attribute.where, fmt::format("{}: only an operator project takes attributes", attribute.path),
                         "a kernel gets its values from `args` and `tiling`");
        }
    }

    const RunSpec& run_;
    const LaunchPlan& plan_;
    const EntryTypes& entry_;
    Binding binding_;
};

}  // namespace

ParameterRole role_by_name(const std::string& name, bool is_pointer) {
    if (!is_pointer) return ParameterRole::ByValue;
    if (name_mentions(name, "workspace")) return ParameterRole::Workspace;
    return name_mentions(name, "tiling") ? ParameterRole::Tiling : ParameterRole::Tensor;
}

Binding bind_parameters(const RunSpec& run, const LaunchPlan& plan, const EntryTypes& entry) {
    return Binder(run, plan, entry).bind();
}

}  // namespace ascsim
