#include "sim/host/operator/operator_call.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/host/operator/data_types.h"

namespace ascsim {
namespace {

constexpr std::size_t kShownCombinations = 12;

template <class T>
bool holds(const std::vector<T>& values, const T& value) {
    return std::ranges::find(values, value) != values.end();
}

/// The position of the input that a chain of Follow calls ends at; the parameter's own if it follows none.
template <class T>
std::size_t leader_of(const Operator& op, const ParameterDef& parameter, Choices<T> ParameterDef::*choices) {
    auto position = static_cast<std::size_t>(&parameter - op.parameters.data());
    for (std::size_t step = 0; step < op.parameters.size(); ++step) {
        const auto next =
            std::ranges::find(op.parameters, (op.parameters[position].*choices).follows, &ParameterDef::name);
        if (next != op.parameters.end()) position = static_cast<std::size_t>(next - op.parameters.begin());
    }
    return position;
}

class CallBinder {
public:
    CallBinder(const RunSpec& run, const Operator& op) : run_(run), op_(op) {
        for (const ParameterDef& parameter : op.parameters) {
            call_.arguments.push_back({&parameter});
            names_.push_back(parameter.name);
        }
    }

    OperatorCall bind(const std::function<std::vector<std::string>()>& entry_names) {
        if (!bind_by(names_) && !bind_by(entry_names())) bind_by_order();
        for (CallArgument& argument : call_.arguments) check_presence(argument);
        choose_combination();
        return std::move(call_);
    }

private:
    Error misfit(const Location& where, std::string message, std::string hint) const {
        return {Code::InvalidInput,
                std::move(message),
                {where, {op_.where.file, op_.where.line, "the operator is added here"}},
                std::move(hint)};
    }

    std::string signature() const {
        std::vector<std::string> inputs;
        std::vector<std::string> outputs;
        for (const ParameterDef& each : op_.parameters) {
            const char* remark = each.optional() ? " (optional)" : each.list() ? " (a list)" : "";
            (each.output ? outputs : inputs).push_back(each.name + remark);
        }
        return fmt::format("{} takes {} and returns {}", op_.type, inputs.empty() ? "nothing" : join(inputs),
                           outputs.empty() ? "nothing" : join(outputs));
    }

    /// An output with the name of an input is that input, changed in place.
    void give(std::size_t position, const TensorArgument& tensor) {
        for (std::size_t i = 0; i < names_.size(); ++i) {
            if (i == position || (names_[i] == names_[position] && call_.arguments[i].given == nullptr)) {
                call_.arguments[i].given = &tensor;
            }
        }
    }

    bool bind_by(std::vector<std::string> names) {
        names.resize(names_.size());
        const auto is_named = [&](const TensorArgument& tensor) { return holds(names, tensor.name); };
        if (!std::ranges::all_of(run_.tensors, is_named)) return false;
        for (const TensorArgument& tensor : run_.tensors) {
            give(static_cast<std::size_t>(std::ranges::find(names, tensor.name) - names.begin()), tensor);
        }
        return true;
    }

    /// The run file may give every parameter, or each name once, or only those that are required.
    void bind_by_order() {
        std::vector<std::size_t> all;
        std::vector<std::size_t> distinct;
        std::vector<std::size_t> required;
        for (std::size_t i = 0; i < names_.size(); ++i) {
            all.push_back(i);
            if (std::ranges::find(names_, names_[i]) != names_.begin() + static_cast<std::ptrdiff_t>(i)) continue;
            distinct.push_back(i);
            if (!op_.parameters[i].optional()) required.push_back(i);
        }
        for (const std::vector<std::size_t>& positions : {all, distinct, required}) {
            if (positions.size() != run_.tensors.size()) continue;
            for (std::size_t i = 0; i < positions.size(); ++i) give(positions[i], run_.tensors[i]);
            return;
        }
        const auto stranger =
            std::ranges::find_if(run_.tensors, [&](const auto& each) { return !holds(names_, each.name); });
        throw misfit(stranger->where,
                     fmt::format("the operator has no tensor '{}', and {} tensors cannot be bound by order: {}",
                                 stranger->name, run_.tensors.size(), signature()),
                     suggest_name(stranger->name, names_));
    }

    void check_presence(CallArgument& argument) const {
        const ParameterDef& parameter = *argument.parameter;
        const TensorArgument* given = argument.given;
        if (given == nullptr || given->absent()) {
            argument.given = nullptr;
            if (parameter.optional()) return;
            throw misfit(given == nullptr ? run_.where("tensors") : given->where,
                         fmt::format("no tensor is given for '{}': {}", parameter.name, signature()),
                         "`ascsim init` prints a run file with all of them");
        }
        if (!parameter.output) {
            for (const TensorSpec& tensor : given->tensors) tensor.require_complete();
        }
        if (given->is_list == parameter.list()) return;
        throw misfit(given->where,
                     fmt::format("the operator's '{}' is {}", parameter.name,
                                 parameter.list() ? "a list of tensors" : "one tensor, not a list"),
                     parameter.list() ? "write a YAML list, even of one tensor" : "");
    }

    const TensorSpec* first_tensor(std::size_t position) const {
        const TensorArgument* given = call_.arguments[position].given;
        return given == nullptr || given->tensors.empty() ? nullptr : &given->tensors.front();
    }

    bool is_typed(std::size_t position) const {
        return first_tensor(position) != nullptr && first_tensor(position)->dtype != DType::None;
    }

    std::vector<ge::DataType> allowed_types(std::size_t position, std::size_t combination) const {
        const std::size_t leader = leader_of(op_, op_.parameters[position], &ParameterDef::types);
        if (leader != position && is_typed(leader)) return {framework_type(first_tensor(leader)->dtype)};
        return op_.parameters[leader].types.in_combination(combination);
    }

    bool types_fit(std::size_t combination) const {
        for (std::size_t i = 0; i < call_.arguments.size(); ++i) {
            const std::vector<ge::DataType> allowed = allowed_types(i, combination);
            if (allowed.empty() || first_tensor(i) == nullptr) continue;
            const auto fits = [&](const TensorSpec& tensor) {
                return tensor.dtype == DType::None || holds(allowed, framework_type(tensor.dtype));
            };
            if (!std::ranges::all_of(call_.arguments[i].given->tensors, fits)) return false;
        }
        return true;
    }

    static ge::Format format_named(const TensorSpec& tensor) {
        const ge::Format format = ge::TypeUtils::SerialStringToFormat(tensor.format);
        if (format != ge::FORMAT_RESERVED) return format;
        throw tensor.source.at("format").expected("a format such as ND, NCHW, NHWC, NCDHW or FRACTAL_NZ");
    }

    std::vector<ge::Format> allowed_formats(std::size_t position, std::size_t combination) const {
        const std::size_t leader = leader_of(op_, op_.parameters[position], &ParameterDef::formats);
        return op_.parameters[leader].formats.in_combination(combination);
    }

    int formats_fitting(std::size_t combination) const {
        int count = 0;
        for (std::size_t i = 0; i < call_.arguments.size(); ++i) {
            if (first_tensor(i) != nullptr && holds(allowed_formats(i, combination), format_named(*first_tensor(i))))
                ++count;
        }
        return count;
    }

    /// A tensor whose format the run file does not state is ND if the operator allows, and else what it wants.
    ge::Format format_at(std::size_t position) const {
        const TensorSpec* tensor = first_tensor(position);
        if (tensor != nullptr && tensor->source.find("format") != nullptr) return format_named(*tensor);
        return plain_format_in(op_, op_.parameters[position], call_.combination);
    }

    void choose_combination() {
        int best = -1;
        for (std::size_t combination = 0; combination < op_.combinations(); ++combination) {
            if (!types_fit(combination) || formats_fitting(combination) <= best) continue;
            best = formats_fitting(combination);
            call_.combination = combination;
        }
        if (best < 0) throw unlisted_types();
        for (std::size_t i = 0; i < call_.arguments.size(); ++i) {
            const std::vector<ge::DataType> allowed = allowed_types(i, call_.combination);
            const ge::DataType if_absent = allowed.empty() ? ge::DT_FLOAT : allowed.front();
            call_.arguments[i].type = is_typed(i) ? framework_type(first_tensor(i)->dtype) : if_absent;
            call_.arguments[i].format = format_at(i);
            if (first_tensor(i) == nullptr || is_typed(i)) continue;
            for (std::size_t other = 0; other < op_.combinations(); ++other) {
                call_.types_ambiguous |= types_fit(other) && allowed_types(i, other) != std::vector{if_absent};
            }
        }
    }

    Error unlisted_types() const {
        std::vector<std::string> given;
        for (const TensorSpec* tensor : run_.all_tensors()) {
            if (tensor->dtype == DType::None) continue;
            given.push_back(fmt::format("{}: {}", tensor->name, run_file_name(tensor->dtype)));
        }
        std::vector<std::string> lines = describe_combinations(op_);
        if (lines.size() > kShownCombinations) {
            lines[kShownCombinations] = fmt::format("and {} more", lines.size() - kShownCombinations);
            lines.resize(kShownCombinations + 1);
        }
        return misfit(run_.where("tensors"),
                      fmt::format("{} has no kernel for the dtypes {}. Its OpDef lists:\n  {}", op_.type, join(given),
                                  join(lines, "\n  ")),
                      "use one of these, or add the combination to the OpDef's DataType lists");
    }

    const RunSpec& run_;
    const Operator& op_;
    std::vector<std::string> names_;
    OperatorCall call_;
};

}  // namespace

std::map<std::string, std::string> OperatorCall::macros() const {
    std::map<std::string, std::string> macros;
    for (const CallArgument& argument : arguments) {
        const std::string name = to_upper(argument.parameter->name);
        if (!is_identifier(name)) continue;
        macros.emplace("DTYPE_" + name, kernel_type_name(argument.type));
        macros.emplace("ORIG_DTYPE_" + name, ge::TypeUtils::DataTypeToSerialString(argument.type));
        // An input named like a layout, such as `nd`, must leave that layout's macro alone.
        if (ge::TypeUtils::SerialStringToFormat(name) != ge::FORMAT_RESERVED) continue;
        macros.emplace("FORMAT_" + name, "FORMAT_" + ge::TypeUtils::FormatToSerialString(argument.format));
    }
    return macros;
}

OperatorCall bind_call(const RunSpec& run, const Operator& op,
                       const std::function<std::vector<std::string>()>& entry_names) {
    return CallBinder(run, op).bind(entry_names);
}

std::vector<ge::DataType> types_in(const Operator& op, const ParameterDef& parameter, std::size_t combination) {
    return op.parameters[leader_of(op, parameter, &ParameterDef::types)].types.in_combination(combination);
}

ge::Format plain_format_in(const Operator& op, const ParameterDef& parameter, std::size_t combination) {
    const std::vector<ge::Format> allowed =
        op.parameters[leader_of(op, parameter, &ParameterDef::formats)].formats.in_combination(combination);
    return allowed.empty() || holds(allowed, ge::FORMAT_ND) ? ge::FORMAT_ND : allowed.front();
}

std::vector<std::string> describe_combinations(const Operator& op) {
    std::vector<std::string> lines;
    for (std::size_t combination = 0; combination < op.combinations(); ++combination) {
        std::vector<std::string> parts;
        for (const ParameterDef& parameter : op.parameters) {
            std::vector<std::string> types;
            for (const ge::DataType type : parameter.types.in_combination(combination))
                types.push_back(type_text(type));
            if (types.empty()) types.push_back(parameter.types.given() ? "as " + parameter.types.follows : "any");
            parts.push_back(fmt::format("{}: {}", parameter.name, join(types, " or ")));
        }
        if (!holds(lines, join(parts))) lines.push_back(join(parts));
    }
    return lines;
}

}  // namespace ascsim
