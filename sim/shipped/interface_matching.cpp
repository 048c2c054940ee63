// Matches the arguments of an aclnn call with the OpDef's tensors and attributes.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>

#include "sim/base/text.h"
#include "sim/host/source_text.h"
#include "sim/shipped/matching.h"
#include "sim/shipped/name_likeness.h"

namespace ascsim {
namespace {

/// What an argument may become.
struct Slot {
    std::string name;
    StatedArgument::Role role;
    const TensorOutline* tensor = nullptr;
    const AttributeOutline* attribute = nullptr;
    const StatedArgument* argument = nullptr;

    bool required() const { return tensor != nullptr ? !tensor->optional : !attribute->has_default; }
};

/// A number or an array, as the contents of a tensor.
std::optional<StatedTensor> tensor_of_value(const Value& value) {
    StatedTensor tensor;
    for (const Value& each : value.is_list() ? value.items : std::vector{value}) {
        const auto number = number_in(each);
        if (!number) return std::nullopt;
        tensor.values.push_back(*number);
    }
    tensor.shape = std::vector{std::ssize(tensor.values)};
    return tensor;
}

/// An interface takes a loss's reduction as PyTorch numbers it, and its kernel often by name.
std::optional<Value> interface_attribute(const Value& value, const AttributeOutline& attribute) {
    const std::array<const char*, 3> reductions{"none", "mean", "sum"};
    const auto number = static_cast<std::size_t>(value.integer().value_or(-1));
    if (attribute.name == "reduction" && attribute.type == "a string" && number < reductions.size())
        return scalar_value(reductions[number], true);
    return attribute_value(value, attribute.type);
}

class InterfaceMatcher {
    using Role = StatedArgument::Role;
    using Kind = StatedArgument::Kind;

public:
    /// In the order of a generated interface: inputs, attributes, outputs.
    InterfaceMatcher(std::vector<StatedArgument> arguments, const OperatorOutline& op)
        : arguments_(std::move(arguments)) {
        for (const TensorOutline& each : op.tensors) {
            if (each.input) slots_.push_back({each.name, Role::Input, &each});
        }
        for (const AttributeOutline& each : op.attributes)
            slots_.push_back({each.name, Role::Attribute, nullptr, &each});
        for (const TensorOutline& each : op.tensors) {
            if (!each.input) slots_.push_back({each.name, Role::Output, &each});
        }
    }

    /// False unless every argument fits the slot in its place. A case may end before the outputs.
    bool match_in_order() {
        const auto inputs = std::ranges::count_if(slots_, [](const Slot& each) { return each.role != Role::Output; });
        if (arguments_.size() != slots_.size() && std::ssize(arguments_) != inputs) return false;
        for (std::size_t i = 0; i < arguments_.size(); ++i) {
            const auto names_other = [&](const Slot& each) {
                return each.role == slots_[i].role && each.name != slots_[i].name &&
                       likeness_of(arguments_[i].name, each.name) == Likeness::Same;
            };
            if (!fits(arguments_[i], slots_[i]) || std::ranges::any_of(slots_, names_other)) return false;
        }
        for (std::size_t i = 0; i < arguments_.size(); ++i) slots_[i].argument = &arguments_[i];
        return true;
    }

    /// False if a tensor is left over.
    bool match_by_likeness(bool loosely) {
        for (Slot& each : slots_) each.argument = nullptr;
        const auto is_any = [](const StatedArgument&) { return true; };
        match_names(Likeness::Same, is_any);
        mark_outputs();
        for (const Likeness likeness : {Likeness::Synonym, Likeness::Part}) {
            match_names(likeness, [&](const StatedArgument& each) {
                return each.kind == Kind::Absent ? likeness == Likeness::Synonym : loosely || !each.has_tensors();
            });
        }
        const auto is_tensor = [](const StatedArgument& each) { return each.has_tensors(); };
        const auto is_value = [](const StatedArgument& each) { return each.kind == Kind::Value; };
        match_rest(Role::Output, false, [](const StatedArgument& each) { return each.role == Role::Output; });
        match_rest(Role::Input, true, is_tensor);
        match_rest(Role::Input, true, is_value);
        match_rest(Role::Attribute, true, is_value);
        if (unmatched(is_tensor) != 0) match_rest(Role::Input, false, is_any, true);
        // An attribute with a default is given a value without a name only if nothing else could be meant.
        const auto is_free = [](const Slot& each) { return each.role == Role::Attribute && each.argument == nullptr; };
        if (unmatched(is_value) == std::ranges::count_if(slots_, is_free)) match_rest(Role::Attribute, false, is_value);
        return unmatched(is_tensor) == 0;
    }

    void add_to(ShippedCase& matched) const {
        for (const Slot& slot : slots_) add_slot(slot, matched);
        std::vector<std::string> extra;
        for (const StatedArgument& each : arguments_) {
            const Slot* slot = slot_of(each);
            if (each.role == Role::Output || (slot != nullptr && slot->role == Role::Output)) continue;
            if (slot == nullptr && each.kind != Kind::Absent)
                extra.push_back(each.name.empty() ? "an argument" : each.name);
            const bool is_input = slot != nullptr && slot->role == Role::Input && each.kind != Kind::Absent;
            matched.reference.arguments.push_back(
                {each.name, is_input ? slot->name : "", each.value, each.kind == Kind::List});
            // The reference cannot be called without a tensor that the kernel does not take.
            if (slot == nullptr && each.has_tensors()) matched.reference.kind = ShippedReference::Kind::None;
        }
        matched.has_extra_arguments = !extra.empty();
        if (!extra.empty()) matched.interface_work = fmt::format("takes {}, which the kernel does not", join(extra));
    }

private:
    static bool fits(const StatedArgument& argument, const Slot& slot) {
        if (slot.role == Role::Input && slot.tensor->output && argument.role == Role::Output &&
            likeness_of(argument.name, slot.name) == Likeness::Same)
            return true;
        if (argument.role == Role::Output || slot.role == Role::Output) {
            const bool may_be_output = argument.role == Role::Output || argument.role == Role::Unknown;
            return may_be_output && slot.role == Role::Output && argument.kind != Kind::Value;
        }
        if (argument.kind == Kind::Absent) return true;
        if (argument.kind != Kind::Value)
            return slot.tensor != nullptr && (slot.tensor->list || argument.tensors.size() == 1);
        if (argument.value.is_null()) return true;
        if (slot.tensor != nullptr) return tensor_of_value(argument.value).has_value();
        return interface_attribute(argument.value, *slot.attribute).has_value();
    }

    const Slot* slot_of(const StatedArgument& argument) const {
        const auto found = std::ranges::find(slots_, &argument, &Slot::argument);
        return found == slots_.end() ? nullptr : &*found;
    }

    using Filter = std::function<bool(const StatedArgument&)>;

    std::ptrdiff_t unmatched(const Filter& filter) const {
        return std::ranges::count_if(arguments_, [&](const StatedArgument& each) {
            return each.role != Role::Output && slot_of(each) == nullptr && filter(each);
        });
    }

    void match_names(Likeness likeness, const Filter& filter) {
        for (const StatedArgument& argument : arguments_) {
            for (Slot& slot : slots_) {
                // The `output` that a gradient's interface takes is an input, so only its place can make it an output.
                const bool allowed = filter(argument) && (slot.role != Role::Output || argument.role == Role::Output);
                if (slot.argument == nullptr && slot_of(argument) == nullptr && allowed && fits(argument, slot) &&
                    likeness_of(output_stem(argument, slot), slot.name) == likeness)
                    slot.argument = &argument;
            }
        }
    }

    static std::string output_stem(const StatedArgument& argument, const Slot& slot) {
        const std::size_t suffix = argument.name.rfind("Out");
        const bool has_own = to_lower(slot.name).ends_with("out") || to_lower(slot.name).ends_with("output");
        return slot.role == Role::Output && !has_own ? argument.name.substr(0, suffix) : argument.name;
    }

    /// The outputs come last. They are as many as the OpDef has, if that leaves enough for its inputs.
    void mark_outputs() {
        const auto wanted = [&](Role role, bool only_required) {
            return std::ranges::count_if(slots_, [&](const Slot& each) {
                return each.role == role && each.argument == nullptr && (!only_required || each.required());
            });
        };
        auto outputs =
            wanted(Role::Output, false) - std::ranges::count(arguments_, Role::Output, &StatedArgument::role);
        auto spare = unmatched([](const StatedArgument& each) { return each.role == Role::Unknown; }) -
                     wanted(Role::Input, true);
        bool seen = false;
        for (auto each = arguments_.rbegin(); each != arguments_.rend() && outputs > 0 && spare > 0; ++each) {
            if (each->kind == Kind::Value && seen) break;
            if (each->kind == Kind::Value || each->role != Role::Unknown || slot_of(*each) != nullptr) continue;
            each->role = Role::Output;
            seen = true;
            --outputs;
            --spare;
        }
    }

    /// In order. With `only_tensors`, absent arguments hold their places, and values take none.
    void match_rest(Role role, bool only_required, const Filter& filter, bool only_tensors = false) {
        for (const StatedArgument& argument : arguments_) {
            if (slot_of(argument) != nullptr || !filter(argument) || (only_tensors && argument.kind == Kind::Value))
                continue;
            const auto slot = std::ranges::find_if(slots_, [&](const Slot& each) {
                return each.role == role && each.argument == nullptr && (!only_required || each.required()) &&
                       fits(argument, each);
            });
            if (slot != slots_.end()) slot->argument = &argument;
        }
    }

    static void add_slot(const Slot& slot, ShippedCase& matched) {
        const StatedArgument absent;
        const StatedArgument& argument = slot.argument != nullptr ? *slot.argument : absent;
        if (slot.attribute != nullptr) {
            auto value = interface_attribute(argument.value, *slot.attribute);
            if (!value) return;
            value->name = slot.name;
            matched.attributes.push_back(*value);
            return;
        }
        ShippedArgument tensors{slot.name};
        for (StatedTensor each : argument.tensors) {
            if (slot.role == Role::Output) each.values = each.range = {};
            tensors.tensors.push_back(shipped_tensor(each));
        }
        if (argument.kind == Kind::Value) {
            const auto tensor = tensor_of_value(argument.value);
            if (!tensor) return;
            if (!tensor->values.empty() || slot.required()) tensors.tensors.push_back(shipped_tensor(*tensor));
        }
        const bool left_out = slot.role == Role::Input && (slot.tensor->optional || slot.tensor->list);
        if (!tensors.tensors.empty() || (left_out && (slot.argument != nullptr || slot.tensor->optional)))
            matched.arguments.push_back(tensors);
    }

    std::vector<StatedArgument> arguments_;
    std::vector<Slot> slots_;
};

/// Takes from the function's declaration the names that the case lacks, and which tensors are outputs.
void apply_prototype(const std::vector<PrototypeParameter>& parameters, std::vector<StatedArgument>& arguments) {
    if (parameters.size() != arguments.size()) return;
    bool trailing = true;
    // Where outputs are declared without const, a constant `output` is the input of a gradient.
    bool writable_seen = false;
    for (std::size_t i = arguments.size(); i-- > 0;) {
        StatedArgument& argument = arguments[i];
        if (argument.role != StatedArgument::Role::Unknown) continue;
        argument.name = parameters[i].name;
        if (!parameters[i].tensor && argument.kind != StatedArgument::Kind::Value && !argument.has_tensors())
            argument.role = StatedArgument::Role::Attribute;
        const std::string name = to_lower(argument.name);
        const bool named_so = name.ends_with("out") || name.ends_with("outoptional") || name.ends_with("output");
        const bool in_place = name.ends_with("ref");
        trailing = trailing && i != 0 && parameters[i].tensor && !in_place &&
                   (!parameters[i].constant || (named_so && !writable_seen));
        writable_seen = writable_seen || !parameters[i].constant;
        if (trailing && (named_so || parameters[0].constant)) argument.role = StatedArgument::Role::Output;
    }
}

}  // namespace

ShippedCase match_interface_case(StatedCase stated, const OperatorOutline& op, const ShippedInterface& interface) {
    const auto is_empty = [](const StatedTensor& each) {
        return each.shape && std::ranges::count(*each.shape, 0) != 0;
    };
    if (!stated.arguments.empty() && !stated.arguments[0].tensors.empty() &&
        std::ranges::all_of(stated.arguments[0].tensors, is_empty))
        throw Error(Code::InvalidInput, "the interface launches no kernel for an empty tensor");
    apply_prototype(interface.parameters, stated.arguments);
    InterfaceMatcher matcher(stated.arguments, op);
    const bool in_order = same_operator_name(stated.subject, "aclnn" + op.type) && matcher.match_in_order();
    // A gradient's interface may take `self` for its shape alone. The kernel's `x` is then the tensor before it.
    if (!in_order && !matcher.match_by_likeness(true)) matcher.match_by_likeness(false);
    ShippedCase matched{
        .name = stated.name, .where = stated.where, .level = stated.level, .reference = stated.reference};
    matcher.add_to(matched);
    if (matched.interface_work.empty() && !interface.other_operators.empty())
        matched.interface_work = "may also launch " + join(interface.other_operators);
    if (!matched.interface_work.empty()) matched.interface_work = stated.subject + " " + matched.interface_work;
    return matched;
}

}  // namespace ascsim
