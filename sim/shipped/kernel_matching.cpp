// Matches the tensors of a case with the OpDef's by their order, and its attributes by name or else by order.
#include <fmt/core.h>

#include <algorithm>

#include "sim/shipped/matching.h"
#include "sim/shipped/name_likeness.h"

namespace ascsim {
namespace {

using Role = StatedArgument::Role;

std::vector<StatedArgument> with_role(const StatedCase& stated, Role role) {
    std::vector<StatedArgument> arguments;
    std::ranges::copy_if(stated.arguments, std::back_inserter(arguments),
                         [&](const StatedArgument& each) { return each.role == role; });
    return arguments;
}

/// The lists share the tensors that the other parameters leave. If there are too few, optional ones were left out.
std::vector<StatedArgument> regrouped(const std::vector<StatedArgument>& flat,
                                      const std::vector<const TensorOutline*>& parameters) {
    const auto lists = std::ranges::count_if(parameters, [](const auto* each) { return each->list; });
    const std::ptrdiff_t spare = std::ssize(flat) - std::ssize(parameters);
    auto optional_given =
        std::ssize(flat) - std::ranges::count_if(parameters, [](const auto* each) { return !each->optional; });
    std::vector<StatedArgument> grouped;
    auto next = flat.begin();
    for (const TensorOutline* parameter : parameters) {
        StatedArgument& argument = grouped.emplace_back();
        if (parameter->optional && optional_given-- <= 0) continue;
        const std::ptrdiff_t length = parameter->list && spare > 0 ? 1 + spare / lists : 1;
        for (std::ptrdiff_t i = 0; i < length && next != flat.end(); ++i, ++next)
            argument.tensors.insert(argument.tensors.end(), next->tensors.begin(), next->tensors.end());
    }
    grouped.insert(grouped.end(), next, flat.end());
    return grouped;
}

/// An output is in the outline's list only once if it has an input's name. A case lists it twice.
std::vector<const TensorOutline*> parameters_with_role(const OperatorOutline& op, Role role) {
    std::vector<const TensorOutline*> parameters;
    for (const TensorOutline& each : op.tensors) {
        if (role == Role::Input ? each.input : each.output) parameters.push_back(&each);
    }
    return parameters;
}

/// Returns the shape of the nested lists.
std::vector<std::int64_t> add_numbers(const Value& value, const std::string& name, std::vector<long double>& numbers) {
    if (!value.is_list()) {
        const auto number = number_in(value);
        if (!number) throw Error(Code::InvalidInput, fmt::format("the values of {} are not numbers", name));
        numbers.push_back(*number);
        return {};
    }
    std::vector<std::int64_t> shape;
    for (const Value& each : value.items) {
        const std::vector<std::int64_t> inner = add_numbers(each, name, numbers);
        if (&each != value.items.data() && inner != shape)
            throw Error(Code::InvalidInput, fmt::format("the rows of {} differ in length", name));
        shape = inner;
    }
    shape.insert(shape.begin(), std::ssize(value.items));
    return shape;
}

bool may_have(const TensorOutline& parameter, DType dtype) {
    return parameter.dtypes.empty() || std::ranges::any_of(parameter.dtypes, [&](const std::vector<DType>& types) {
               return std::ranges::count(types, dtype) != 0 || types == std::vector{DType::None};
           });
}

/// A case gives a constant input, such as a reduction's axes, as an attribute with the input's name. The values outrank
/// the shape and the dtype that it states, which tables often fill in carelessly.
void take_constant(const StatedCase& stated, const OperatorOutline& op, const TensorOutline& parameter,
                   StatedArgument& argument) {
    const auto is_named = [&](const auto& each) { return each.name == parameter.name; };
    const std::vector<StatedArgument> attributes = with_role(stated, Role::Attribute);
    const auto constant = std::ranges::find_if(attributes, is_named);
    if (stated.level != CaseLevel::Kernel || constant == attributes.end() || constant->value.is_null() ||
        parameter.list || std::ranges::any_of(op.attributes, is_named))
        return;
    if (argument.tensors.empty()) argument.tensors.emplace_back();
    StatedTensor& tensor = argument.tensors.front();
    tensor.range.clear();
    tensor.values.clear();
    const std::vector<std::int64_t> shape = add_numbers(constant->value, parameter.name, tensor.values);
    long double elements = 1;
    for (const std::int64_t extent : tensor.shape.value_or(shape)) elements *= extent;
    if (!tensor.shape || (!shape.empty() && elements != tensor.values.size())) tensor.shape = shape;
    if (!may_have(parameter, shipped_tensor({tensor.dtype}).dtype)) tensor.dtype.clear();
}

void match_tensors(const StatedCase& stated, const OperatorOutline& op, Role role, ShippedCase& matched) {
    const std::vector<const TensorOutline*> parameters = parameters_with_role(op, role);
    std::vector<StatedArgument> arguments = with_role(stated, role);
    if (stated.flat) arguments = regrouped(arguments, parameters);
    while (arguments.size() > parameters.size() && (arguments.back().tensors.empty() || role == Role::Output))
        arguments.pop_back();
    if (arguments.size() > parameters.size())
        throw Error(Code::InvalidInput,
                    fmt::format("it has {} inputs, but {} takes {}", arguments.size(), op.type, parameters.size()));
    if (role == Role::Input) arguments.resize(parameters.size());
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const auto named = std::ranges::find(parameters, arguments[i].name, &TensorOutline::name);
        const TensorOutline& parameter = named != parameters.end() ? **named : *parameters[i];
        if (matched.find(parameter.name) != nullptr || (role == Role::Output && parameter.input)) continue;
        if (role == Role::Input) take_constant(stated, op, parameter, arguments[i]);
        if (arguments[i].tensors.empty() && (role == Role::Output || !parameter.optional)) continue;
        ShippedArgument& argument = matched.arguments.emplace_back(ShippedArgument{parameter.name});
        for (StatedTensor tensor : arguments[i].tensors) {
            const bool unknown = tensor.shape && std::ranges::any_of(*tensor.shape, [](auto each) { return each < 0; });
            if (role == Role::Output && unknown) tensor.shape.reset();
            argument.tensors.push_back(shipped_tensor(tensor));
        }
        if (!parameter.list && argument.tensors.size() > 1)
            throw Error(Code::InvalidInput, fmt::format("it gives a list for {}", parameter.name));
    }
}

/// A unit test's attributes reach the host code by position, whatever it calls them.
void match_attributes(const StatedCase& stated, const OperatorOutline& op, ShippedCase& matched) {
    const std::vector<StatedArgument> arguments = with_role(stated, Role::Attribute);
    for (std::size_t i = 0; i < op.attributes.size(); ++i) {
        const AttributeOutline& attribute = op.attributes[i];
        const auto names = [](const StatedArgument& argument, const AttributeOutline& each) {
            return likeness_of(argument.name, each.name) == Likeness::Same;
        };
        auto found = std::ranges::find_if(arguments, [&](const auto& each) { return names(each, attribute); });
        if (found == arguments.end() && stated.level == CaseLevel::Host && i < arguments.size() &&
            std::ranges::none_of(op.attributes, [&](const auto& each) { return names(arguments[i], each); }))
            found = arguments.begin() + static_cast<std::ptrdiff_t>(i);
        if (found == arguments.end() || found->value.is_null()) continue;
        auto value = attribute_value(found->value, attribute.type);
        if (!value && stated.level == CaseLevel::Kernel)
            throw Error(Code::InvalidInput, fmt::format("its attribute {} is not {}", attribute.name, attribute.type));
        if (!value) continue;
        value->name = attribute.name;
        matched.attributes.push_back(*value);
    }
}

/// A misspelt attribute would leave the default in its place. A case may also give an input's values under its name,
/// and one for certain chips may know attributes that only their OpDef has.
void refuse_unknown_attributes(const StatedCase& stated, const OperatorOutline& op) {
    if (stated.level != CaseLevel::Kernel || !stated.chips.empty() || op.attributes.empty()) return;
    for (const StatedArgument& argument : with_role(stated, Role::Attribute)) {
        const auto is_meant = [&](const auto& each) { return likeness_of(argument.name, each.name) == Likeness::Same; };
        if (std::ranges::none_of(op.attributes, is_meant) && std::ranges::none_of(op.tensors, is_meant))
            throw Error(Code::InvalidInput, fmt::format("{} has no attribute {}", op.type, argument.name));
    }
}

}  // namespace

ShippedCase match_kernel_case(const StatedCase& stated, const OperatorOutline& op) {
    ShippedCase matched{
        .name = stated.name, .where = stated.where, .level = stated.level, .reference = stated.reference};
    match_tensors(stated, op, Role::Input, matched);
    match_tensors(stated, op, Role::Output, matched);
    refuse_unknown_attributes(stated, op);
    match_attributes(stated, op, matched);
    return matched;
}

}  // namespace ascsim
