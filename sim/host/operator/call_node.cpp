#include "sim/host/operator/call_node.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/data/tensor_data.h"
#include "sim/host/operator/data_types.h"
#include "sim/host/operator/inference/completed_run.h"

namespace ascsim {
namespace {

/// Host code may read a value as a wider type than it has, so zeros follow it.
constexpr std::size_t kValuePadding = 8;

gert::StorageShape storage_shape_of(const TensorSpec& tensor) {
    if (tensor.shape.size() > gert::Shape::kMaxDimNum) {
        throw tensor.source.error(
            fmt::format("an operator's tensor has at most {} dimensions", gert::Shape::kMaxDimNum));
    }
    gert::StorageShape shape;
    for (const std::int64_t extent : tensor.shape) shape.MutableOriginShape().AppendDim(extent);
    shape.MutableStorageShape() = shape.GetOriginShape();
    if (const Value* origin = tensor.source.given("origin_shape")) {
        shape.MutableOriginShape() = {};
        for (const Value& extent : origin->as_list()) shape.MutableOriginShape().AppendDim(extent.as_integer(0));
    }
    return shape;
}

gert::StorageFormat storage_format_of(const TensorSpec& tensor, ge::Format format) {
    const Value* origin = tensor.source.given("origin_format");
    if (origin == nullptr) return {format, format};
    const ge::Format named = ge::TypeUtils::SerialStringToFormat(to_upper(origin->as_text()));
    if (named == ge::FORMAT_RESERVED) throw origin->expected("a format such as ND, NCHW or NCDHW");
    return {named, format};
}

/// For an attribute that no OpDef declares: 1 is an integer, and 1.0 a float.
AttributeType type_as_written(const Value& value) {
    if (value.is_list()) {
        const auto is_float = [](const Value& item) { return type_as_written(item) == AttributeType::Float; };
        return std::ranges::any_of(value.items, is_float) ? AttributeType::ListFloat : AttributeType::ListInt;
    }
    if (value.quoted) return AttributeType::String;
    if (value.integer() && value.text.find_first_of(".eE") == std::string::npos) return AttributeType::Int;
    if (value.number()) return AttributeType::Float;
    return value.boolean() ? AttributeType::Bool : AttributeType::String;
}

}  // namespace

CallNode::CallNode(const RunSpec& run, const Operator& op, const OperatorCall& call, bool for_inference) {
    for (const CallArgument& argument : call.arguments) add_tensors(argument, run, for_inference);
    add_attributes(run, op);
    info_.type = op.type.c_str();
    info_.inputs = inputs_.view();
    info_.outputs = outputs_.view();
    info_.attributes = {attributes_.data(), attributes_.size()};
}

void CallNode::add_tensors(const CallArgument& argument, const RunSpec& run, bool for_inference) {
    Group& group = argument.parameter->output ? outputs_ : inputs_;
    const std::size_t first = group.tensors.size();
    const gert::StorageFormat format(argument.format, argument.format);
    if (argument.given != nullptr) {
        for (const TensorSpec& tensor : argument.given->tensors) {
            const ge::DataType type = tensor.dtype == DType::None ? argument.type : framework_type(tensor.dtype);
            group.tensors.emplace_back(
                gert::CompileTimeTensorDesc(type, storage_format_of(tensor, argument.format)), storage_shape_of(tensor),
                tensor.is_open() ? nullptr : &contents_.emplace_back(gert::Tensor::Contents{&tensor, run.seed}));
        }
    } else if (for_inference && argument.parameter->output) {
        group.tensors.emplace_back(gert::CompileTimeTensorDesc(argument.type, format), gert::StorageShape(), nullptr);
    }
    group.parameters.emplace_back(first, group.tensors.size() - first);
    const Value* counts = run.document.given("count_absent");
    if (counts != nullptr && counts->as_boolean() && !for_inference && argument.given == nullptr &&
        !argument.parameter->list())
        group.tensors.emplace_back(gert::CompileTimeTensorDesc(argument.type, format), gert::StorageShape(), nullptr);
}

void CallNode::add_attributes(const RunSpec& run, const Operator& op) {
    std::vector<std::string> names;
    for (const AttributeDef& attribute : op.attributes) names.push_back(attribute.name);
    const Value attrs = named_attributes(run.attrs, op.type, names);
    if (names.empty()) {
        for (const Value& given : attrs.items) attributes_.push_back(store_attribute(type_as_written(given), given));
    }
    for (const AttributeDef& attribute : op.attributes) {
        const Value* given = attrs.find(attribute.name);
        if (given == nullptr && attribute.required && !attribute.fallback) {
            throw Error(Code::InvalidInput, fmt::format("{} requires the attribute '{}'", op.type, attribute.name),
                        {run.where("attrs")}, fmt::format("add `attrs: {{{}: VALUE}}`", attribute.name));
        }
        if (given != nullptr && given->is_null()) throw given->expected("a value");
        attributes_.push_back(
            store_attribute(attribute.type, given != nullptr ? *given : attribute.fallback.value_or(Value{})));
    }
}

/// Null stands for zero, or for an empty string or list.
const void* CallNode::store_attribute(AttributeType type, const Value& value) {
    const auto scalar = [&](DType dtype) {
        return store_list(dtype, value.is_null() ? std::vector<Value>{} : std::vector{value}).GetData();
    };
    const auto list = [&](DType dtype) { return lists_.emplace_back(1, store_list(dtype, value.as_list())).data(); };
    switch (type) {
        case AttributeType::Bool: return scalar(DType::Bool);
        case AttributeType::Int: return scalar(DType::Int64);
        case AttributeType::Float: {
            const double number = *static_cast<const double*>(scalar(DType::Double));
            return &reals_.emplace_back(
                ascsim_host::RealAttribute{*static_cast<const float*>(scalar(DType::Float)), number});
        }
        case AttributeType::String: return texts_.emplace_back(value.is_null() ? "" : value.as_text()).c_str();
        case AttributeType::ListBool: return list(DType::Bool);
        case AttributeType::ListInt: return list(DType::Int64);
        case AttributeType::ListFloat: return list(DType::Float);
        case AttributeType::ListListInt: break;
    }
    std::vector<gert::ContinuousVector>& rows = lists_.emplace_back();
    for (const Value& row : value.as_list()) rows.push_back(store_list(DType::Int64, row.as_list()));
    return &tables_.emplace_back(rows.data(), rows.size());
}

gert::ContinuousVector CallNode::store_list(DType type, const std::vector<Value>& items) {
    const auto width = static_cast<std::size_t>(size_of(type).value);
    std::vector<std::byte>& bytes = numbers_.emplace_back(items.size() * width + kValuePadding);
    for (std::size_t i = 0; i < items.size(); ++i) store_value(items[i], type, &bytes[i * width]);
    return {bytes.data(), items.size()};
}

}  // namespace ascsim

const void* gert::Tensor::GetAddr() const {
    if (contents_ == nullptr) return nullptr;
    if (contents_->bytes.empty()) {
        contents_->bytes.resize(GetSize() + ascsim::kValuePadding);
        ascsim::fill_tensor(*contents_->tensor, contents_->seed, {contents_->bytes.data(), GetSize()});
    }
    return contents_->bytes.data();
}
