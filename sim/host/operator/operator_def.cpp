// The simulator's side of register/op_def.h and register/op_impl_registry.h.
#include "sim/host/operator/operator_def.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/arch/lookup.h"
#include "sim/base/text.h"

namespace ascsim {
namespace {

struct AddedOperator {
    void (*define)();
    Location where;
};

struct AddedConfig {
    std::string type;
    std::string soc;
    ops::OpAICoreConfig (*make)();
};

/// Host code holds references into the deques and the map.
struct OperatorRegistry {
    std::vector<AddedOperator> added;
    std::vector<AddedConfig> added_configs;
    std::deque<OperatorDef> definitions;
    std::map<std::string, Implementation> implementations;
    std::deque<ops::OpParamDef> parameter_handles;
    std::deque<ops::OpAttrDef> attribute_handles;
};

OperatorRegistry& operator_registry() {
    static OperatorRegistry registry;
    return registry;
}

template <class Parameters>
auto find_parameter(Parameters& parameters, const std::string& name, bool output) {
    return std::ranges::find_if(parameters,
                                [&](const ParameterDef& each) { return each.name == name && each.output == output; });
}

ops::OpParamDef& parameter_handle(std::deque<ParameterDef>& parameters, const char* name, bool output) {
    const auto found = find_parameter(parameters, name, output);
    ParameterDef& parameter = found == parameters.end() ? parameters.emplace_back(ParameterDef{name, output}) : *found;
    return operator_registry().parameter_handles.emplace_back(parameter);
}

template <class T>
Value as_value(const T& scalar) {
    std::string text = fmt::format("{}", scalar);
    // The point keeps it a float for a reference script.
    if (std::is_floating_point_v<T> && text.find_first_not_of("-0123456789") == std::string::npos) text += ".0";
    return {.kind = Value::Kind::Scalar, .text = text, .quoted = std::is_pointer_v<T>};
}

template <class T>
Value as_value(const std::vector<T>& items) {
    Value list{.kind = Value::Kind::List};
    for (std::size_t i = 0; i < items.size(); ++i) list.items.push_back(as_value(T(items[i])));
    return list;
}

void apply_config(const ChipConfig& config, Operator& op) {
    for (const ParameterDef& change : config.parameters) {
        const auto parameter = find_parameter(op.parameters, change.name, change.output);
        if (parameter == op.parameters.end()) {
            op.parameters.push_back(change);
            continue;
        }
        if (change.kind) parameter->kind = change.kind;
        if (change.types.given()) parameter->types = change.types;
        if (change.formats.given()) parameter->formats = change.formats;
        if (!change.presets.empty()) parameter->presets = change.presets;
        parameter->shaped_by_kernel |= change.shaped_by_kernel;
    }
    for (const auto& [key, value] : config.settings) {
        if (key == "opFile.value") op.kernel_file = value;
        if (key == "opInterface.value") op.entry = value;
    }
}

void apply_implementation(Operator& op) {
    for (const AttributeDef& attribute : op.implementation.private_attributes) {
        if (std::ranges::count(op.attributes, attribute.name, &AttributeDef::name) == 0)
            op.attributes.push_back(attribute);
    }
    for (const std::int32_t input : op.implementation.value_inputs) {
        if (input >= 0 && input < std::ssize(op.parameters) && !op.parameters[input].output)
            op.parameters[input].read_by_host = true;
    }
}

const ChipConfig* config_for(const OperatorDef& definition, const std::string& soc) {
    auto found = definition.configs.find(soc);
    for (const Generation& generation : generations()) {
        const std::string first = to_lower(generation.names.soc);
        const std::string second = to_lower(generation.names.sibling_soc);
        if (found == definition.configs.end() && (soc == first || soc == second))
            found = definition.configs.find(soc == first ? second : first);
    }
    return found == definition.configs.end() ? nullptr : &found->second;
}

}  // namespace

std::size_t Operator::combinations() const {
    std::size_t count = 1;
    for (const ParameterDef& parameter : parameters) {
        if (!parameter.types.free) count = std::max(count, parameter.types.values.size());
        if (!parameter.formats.free) count = std::max(count, parameter.formats.values.size());
    }
    return count;
}

void define_operators() {
    OperatorRegistry& registry = operator_registry();
    // Host code may have built an OpDef of its own as it loaded, only to read from it.
    registry.definitions.clear();
    for (const AddedOperator& added : registry.added) {
        added.define();
        registry.definitions.back().where = added.where;
    }
    for (const AddedConfig& added : registry.added_configs) {
        const auto definition = std::ranges::find(registry.definitions, added.type, &OperatorDef::type);
        if (definition != registry.definitions.end())
            ops::OpAICoreDef(*definition).AddConfig(added.soc.c_str(), added.make());
    }
}

std::vector<Operator> operators_on(const std::string& soc) {
    std::vector<Operator> operators;
    for (const OperatorDef& definition : operator_registry().definitions) {
        Operator op{.type = definition.type,
                    .where = definition.where,
                    .parameters = {definition.parameters.begin(), definition.parameters.end()},
                    .attributes = {definition.attributes.begin(), definition.attributes.end()},
                    .implementation = operator_registry().implementations[definition.type]};
        for (const auto& [name, config] : definition.configs) op.socs.push_back(name);
        if (const ChipConfig* config = config_for(definition, soc)) apply_config(*config, op);
        // The operator's interface makes such a tensor itself, and the kernel gets it like any other.
        for (ParameterDef& each : op.parameters) each.kind = each.kind == ops::VIRTUAL ? ops::REQUIRED : each.kind;
        std::stable_partition(op.parameters.begin(), op.parameters.end(),
                              [](const ParameterDef& each) { return !each.output; });
        apply_implementation(op);
        operators.push_back(std::move(op));
    }
    return operators;
}

}  // namespace ascsim

namespace ascsim_host {

bool AddOperator(void (*define)(), const char* file, int line) {
    ascsim::operator_registry().added.push_back({define, {file, line}});
    return true;
}

bool AddOperatorConfig(const char* type, const char* soc, ops::OpAICoreConfig (*make)()) {
    ascsim::operator_registry().added_configs.push_back({type, soc, make});
    return true;
}

}  // namespace ascsim_host

namespace gert {

OpImplRegisterV2::OpImplRegisterV2(const char* type)
    : implementation_(&ascsim::operator_registry().implementations[type]) {}

OpImplRegisterV2& OpImplRegisterV2::Tiling(TilingKernelFunc function, size_t capacity) {
    implementation_->tiling = function;
    implementation_->tiling_capacity = capacity;
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::SetParse(TilingParseFunc function, void* (*create)()) {
    implementation_->parse = function;
    implementation_->create_compile_info = create;
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::InferShape(InferShapeKernelFunc function) {
    implementation_->infer_shape = function;
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::InferDataType(InferDataTypeKernelFunc function) {
    implementation_->infer_type = function;
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::InferOutDataTypeSameWithFirstInput() {
    return InferDataType([](InferDataTypeContext* context) -> ge::graphStatus {
        for (size_t i = 0; i < context->GetComputeNodeOutputNum(); ++i)
            context->SetOutputDataType(i, context->GetInputDataType(0));
        return ge::GRAPH_SUCCESS;
    });
}

OpImplRegisterV2& OpImplRegisterV2::InputsDataDependency(std::initializer_list<int32_t> inputs) {
    implementation_->value_inputs.insert(implementation_->value_inputs.end(), inputs);
    return *this;
}

#define ASCSIM_PRIVATE_ATTRIBUTE(Name, ...)                                                \
    OpImplRegisterV2& OpImplRegisterV2::PrivateAttr(const char* name, __VA_ARGS__ value) { \
        implementation_->private_attributes.push_back(                                     \
            {name, false, ascsim::AttributeType::Name, ascsim::as_value(value), true});    \
        return *this;                                                                      \
    }
ASCSIM_PRIVATE_ATTRIBUTE(Bool, bool)
ASCSIM_PRIVATE_ATTRIBUTE(Int, int64_t)
ASCSIM_PRIVATE_ATTRIBUTE(Float, float)
ASCSIM_PRIVATE_ATTRIBUTE(String, const char*)
ASCSIM_PRIVATE_ATTRIBUTE(ListInt, const std::vector<int64_t>&)
ASCSIM_PRIVATE_ATTRIBUTE(ListFloat, const std::vector<float>&)

}  // namespace gert

namespace ops {

OpParamDef& OpParamDef::ParamType(Option kind) {
    parameter_->kind = kind;
    return *this;
}

OpParamDef& OpParamDef::DataType(const std::vector<ge::DataType>& types) {
    parameter_->types = {types};
    return *this;
}

OpParamDef& OpParamDef::Format(const std::vector<ge::Format>& formats) {
    parameter_->formats = {formats};
    return *this;
}

OpParamDef& OpParamDef::DataTypeList(const std::vector<ge::DataType>& types) {
    parameter_->types = {types, true};
    return *this;
}

OpParamDef& OpParamDef::FormatList(const std::vector<ge::Format>& formats) {
    parameter_->formats = {formats, true};
    return *this;
}

OpParamDef& OpParamDef::Follow(const char* input, FollowType what) {
    if (what == FollowType::ALL || what == FollowType::DTYPE) parameter_->types = {.follows = input};
    if (what == FollowType::ALL || what == FollowType::FORMAT) parameter_->formats = {.follows = input};
    if (what == FollowType::ALL || what == FollowType::SHAPE) parameter_->shape_follows = input;
    return *this;
}

OpParamDef& OpParamDef::InitValue(const ScalarVar& value) { return InitValue(std::vector<ScalarVar>(1, value)); }

OpParamDef& OpParamDef::InitValue(const std::vector<ScalarVar>& values) {
    parameter_->presets.clear();
    for (const ScalarVar& value : values) parameter_->presets.push_back(value.value);
    return *this;
}

OpParamDef& OpParamDef::OutputShapeDependOnCompute() {
    parameter_->shaped_by_kernel = true;
    return *this;
}

OpParamDef& OpParamDef::ValueDepend(Option kind, DependScope) {
    parameter_->read_by_host = kind != IGNORE;
    if (parameter_->read_by_host) parameter_->passing = ascsim::Passing::HostArray;
    return *this;
}

OpParamDef& OpParamDef::Scalar() {
    parameter_->passing = ascsim::Passing::Scalar;
    return *this;
}

OpParamDef& OpParamDef::ScalarList() {
    parameter_->passing = ascsim::Passing::ScalarList;
    return *this;
}

OpParamDef& OpParamDef::AutoContiguous() {
    parameter_->takes_views = true;
    return *this;
}

OpParamDef& OpParamDef::Version(uint32_t version) {
    parameter_->version = version;
    return *this;
}

OpAttrDef& OpAttrDef::Version(uint32_t version) {
    attribute_->version = version;
    return *this;
}

OpAttrDef& OpAttrDef::AttrType(Option kind) {
    attribute_->required = kind == REQUIRED;
    return *this;
}

#define ASCSIM_ATTRIBUTE_METHODS(Name, ...)             \
    OpAttrDef& OpAttrDef::Name() {                      \
        attribute_->type = ascsim::AttributeType::Name; \
        return *this;                                   \
    }                                                   \
    OpAttrDef& OpAttrDef::Name(__VA_ARGS__ value) {     \
        attribute_->fallback = ascsim::as_value(value); \
        return Name();                                  \
    }
ASCSIM_ATTRIBUTE_METHODS(Bool, bool)
ASCSIM_ATTRIBUTE_METHODS(Int, int64_t)
ASCSIM_ATTRIBUTE_METHODS(Float, float)
ASCSIM_ATTRIBUTE_METHODS(String, const char*)
ASCSIM_ATTRIBUTE_METHODS(ListBool, const std::vector<bool>&)
ASCSIM_ATTRIBUTE_METHODS(ListInt, const std::vector<int64_t>&)
ASCSIM_ATTRIBUTE_METHODS(ListFloat, const std::vector<float>&)
ASCSIM_ATTRIBUTE_METHODS(ListListInt, const std::vector<std::vector<int64_t>>&)

OpAICoreConfig::OpAICoreConfig() : config_(new ascsim::ChipConfig) {}
OpAICoreConfig::OpAICoreConfig(const OpAICoreConfig& other) : config_(new ascsim::ChipConfig(*other.config_)) {}
OpAICoreConfig::~OpAICoreConfig() { delete config_; }

OpAICoreConfig& OpAICoreConfig::operator=(const OpAICoreConfig& other) {
    if (this != &other) *config_ = *other.config_;
    return *this;
}

OpParamDef& OpAICoreConfig::Input(const char* name) {
    return ascsim::parameter_handle(config_->parameters, name, false);
}
OpParamDef& OpAICoreConfig::Output(const char* name) {
    return ascsim::parameter_handle(config_->parameters, name, true);
}

OpAICoreConfig& OpAICoreConfig::ExtendCfgInfo(const char* key, const char* value) {
    config_->settings[key] = value;
    return *this;
}

OpAICoreDef& OpAICoreDef::SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function) {
    ascsim::operator_registry().implementations[definition_->type].tiling = function;
    return *this;
}

OpAICoreDef& OpAICoreDef::AddConfig(const char* soc, const OpAICoreConfig& config) {
    definition_->configs[soc] = *config.config_;
    return *this;
}

OpDef::OpDef(const char* type)
    : definition_(&ascsim::operator_registry().definitions.emplace_back(ascsim::OperatorDef{type})),
      core_(*definition_) {}

OpParamDef& OpDef::Input(const char* name) { return ascsim::parameter_handle(definition_->parameters, name, false); }
OpParamDef& OpDef::Output(const char* name) { return ascsim::parameter_handle(definition_->parameters, name, true); }

OpDef& OpDef::SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc function) {
    gert::OpImplRegisterV2(definition_->type.c_str()).InferShape(function);
    return *this;
}

OpDef& OpDef::SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc function) {
    gert::OpImplRegisterV2(definition_->type.c_str()).InferDataType(function);
    return *this;
}

OpAttrDef& OpDef::Attr(const char* name) {
    std::deque<ascsim::AttributeDef>& attributes = definition_->attributes;
    const auto found = std::ranges::find(attributes, name, &ascsim::AttributeDef::name);
    return ascsim::operator_registry().attribute_handles.emplace_back(
        found == attributes.end() ? attributes.emplace_back(ascsim::AttributeDef{name}) : *found);
}

}  // namespace ops
