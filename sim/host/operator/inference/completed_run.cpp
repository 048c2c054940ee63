#include "sim/host/operator/inference/completed_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "sim/base/text.h"
#include "sim/config/tensor_reader.h"
#include "sim/config/yaml.h"
#include "sim/data/npy.h"

namespace ascsim {
namespace {

bool is_known(const InferredOutput& output) {
    return output.shape && std::ranges::none_of(*output.shape, [](std::int64_t extent) { return extent < 0; });
}

void complete_output(TensorSpec& tensor, const InferredOutput& inferred) {
    if (tensor.shape_is_open && !inferred.shape)
        throw tensor.source.error("the operator does not infer this output's shape", "add `shape`");
    if (tensor.shape_is_open && !is_known(inferred)) {
        throw tensor.source.error(
            fmt::format("the operator infers the shape {}, which depends on the data", format_shape(*inferred.shape)),
            "add `shape`, with the largest that it can have");
    }
    if (tensor.dtype == DType::None && inferred.dtype == DType::None)
        throw tensor.source.error("the operator gives this output a dtype that is not simulated", {},
                                  Code::Unsupported);
    tensor = completed_tensor(tensor, inferred.dtype, inferred.shape.value_or(tensor.shape));
}

}  // namespace

Value named_attributes(const Value& attrs, const std::string& type, const std::vector<std::string>& names) {
    Value named = attrs;
    if (names.empty() && (attrs.is_list() || attrs.find("0") != nullptr)) {
        // Some OpDefs declare none, and leave them to the framework's list of operators. They go by their positions.
        named.kind = Value::Kind::Map;
        for (std::size_t i = 0; i < named.items.size(); ++i) named.items[i].name = std::to_string(i);
        return named;
    }
    if (attrs.is_list()) {
        if (attrs.items.size() > names.size()) {
            throw attrs.items[names.size()].error(fmt::format("{} has only {}", type, join(names)));
        }
        named.kind = Value::Kind::Map;
        for (std::size_t i = 0; i < named.items.size(); ++i) named.items[i].name = names[i];
        std::erase_if(named.items, [](const Value& item) { return item.is_null(); });
    }
    for (const Value& given : named.items) {
        if (std::ranges::count(names, given.name) != 0) continue;
        throw given.error(fmt::format("{} has no such attribute", type),
                          names.empty() ? "its OpDef declares none; if its host code reads some, list them in order"
                                        : suggest_name(given.name, names));
    }
    return named;
}

void complete_attributes(RunSpec& run, const std::string& type, const std::vector<AttributeOutline>& attributes) {
    std::vector<std::string> names(attributes.size());
    std::ranges::transform(attributes, names.begin(), &AttributeOutline::name);
    run.attrs = named_attributes(run.attrs, type, names);
    for (const AttributeOutline& each : attributes) {
        if (!each.has_default || run.attrs.find(each.name) != nullptr) continue;
        Value& value = run.default_attrs.emplace_back(value_of({"attrs." + each.name, each.value}));
        value.name = each.name;
    }
}

bool same_layout(std::vector<std::int64_t> stated, std::vector<std::int64_t> inferred) {
    const auto count = [](const std::vector<std::int64_t>& shape) {
        return std::accumulate(shape.begin(), shape.end(), 1.0,
                               [](double all, std::int64_t extent) { return all * static_cast<double>(extent); });
    };
    std::erase(stated, 1);
    std::erase(inferred, 1);
    return stated == inferred || (stated.size() <= 1 && count(stated) == count(inferred));
}

std::vector<std::string> complete_outputs(RunSpec& run, const std::vector<InferredOutput>& inferred) {
    std::vector<std::string> differences;
    for (TensorArgument& argument : run.tensors) {
        for (TensorSpec& tensor : argument.tensors) {
            const auto found = std::ranges::find(inferred, tensor.name, &InferredOutput::tensor);
            if (found == inferred.end()) continue;
            if (!tensor.shape_is_open && is_known(*found) && !same_layout(tensor.shape, *found->shape)) {
                differences.push_back(
                    fmt::format("The run file gives {} the shape {}, but the operator's shape inference gives {}. "
                                "Remove `shape` to use the inferred shape.",
                                tensor.name, format_shape(tensor.shape), format_shape(*found->shape)));
            }
            if (tensor.is_open()) complete_output(tensor, *found);
        }
    }
    return differences;
}

}  // namespace ascsim
