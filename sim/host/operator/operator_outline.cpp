#include "sim/host/operator/operator_outline.h"

#include <algorithm>
#include <array>

#include "sim/config/yaml.h"
#include "sim/host/operator/data_types.h"
#include "sim/host/operator/operator_call.h"

namespace ascsim {
namespace {

struct AttributeWords {
    const char* type;
    const char* guess;
};

/// In the order of AttributeType.
constexpr std::array<AttributeWords, 8> kAttributeWords{{{"true or false", "false"},
                                                         {"an integer", "0"},
                                                         {"a float", "1.0"},
                                                         {"a string", "\"\""},
                                                         {"a list of true and false", "[]"},
                                                         {"a list of integers", "[]"},
                                                         {"a list of floats", "[]"},
                                                         {"a list of lists of integers", "[]"}}};

DType first_type_in(const Operator& op, const ParameterDef& parameter, std::size_t combination) {
    const std::vector<ge::DataType> types = types_in(op, parameter, combination);
    for (const ge::DataType type : types) {
        if (simulator_type(type) != DType::None) return simulator_type(type);
    }
    return types.empty() ? DType::Half : DType::None;
}

std::size_t first_simulated_combination(const Operator& op) {
    for (std::size_t combination = 0; combination < op.combinations(); ++combination) {
        const auto has_type = [&](const ParameterDef& each) {
            return each.optional() || first_type_in(op, each, combination) != DType::None;
        };
        if (std::ranges::all_of(op.parameters, has_type)) return combination;
    }
    throw Error(Code::Unsupported,
                op.type + " takes only dtypes that are not simulated: " + describe_combinations(op).front(),
                {op.where});
}

void add_combinations(const Operator& op, const ParameterDef& parameter, TensorOutline& outline) {
    outline.shaped_by_kernel = parameter.shaped_by_kernel;
    outline.passing = parameter.passing;
    outline.takes_views = parameter.takes_views;
    outline.version = parameter.version;
    for (std::size_t combination = 0; combination < op.combinations(); ++combination) {
        const std::vector<ge::DataType> types = types_in(op, parameter, combination);
        std::vector<DType>& ours = outline.dtypes.emplace_back();
        std::ranges::transform(types, std::back_inserter(ours), simulator_type);
        std::erase(ours, DType::None);
        if (types.empty()) ours.push_back(DType::None);
        outline.formats.push_back(ge::GetFormatName(plain_format_in(op, parameter, combination)));
    }
}

}  // namespace

OperatorOutline outline_of(const Operator& op) {
    OperatorOutline outline{.type = op.type, .socs = op.socs, .combinations = describe_combinations(op)};
    const std::size_t combination = first_simulated_combination(op);
    for (const ParameterDef& each : op.parameters) {
        const auto same = std::ranges::find(outline.tensors, each.name, &TensorOutline::name);
        if (same != outline.tensors.end()) {
            same->output = true;
            continue;
        }
        outline.tensors.push_back({each.name, first_type_in(op, each, combination), !each.output, each.output,
                                   each.optional(), each.list(), each.passing == Passing::Scalar, each.read_by_host});
        add_combinations(op, each, outline.tensors.back());
    }
    outline.attributes = attribute_outlines(op);
    outline.attributes.resize(
        static_cast<std::size_t>(std::ranges::count(op.attributes, false, &AttributeDef::is_private)));
    return outline;
}

AttributeOutline attribute_outline(const AttributeDef& attribute) {
    const AttributeWords words = kAttributeWords[index_of(attribute.type)];
    return {attribute.name,
            words.type,
            attribute.fallback ? one_line_yaml(*attribute.fallback) : words.guess,
            attribute.fallback.has_value(),
            attribute.type,
            attribute.required,
            attribute.version};
}

std::vector<AttributeOutline> attribute_outlines(const Operator& op) {
    std::vector<AttributeOutline> outlines(op.attributes.size());
    std::ranges::transform(op.attributes, outlines.begin(), attribute_outline);
    return outlines;
}

}  // namespace ascsim
