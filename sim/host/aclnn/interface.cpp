#include "sim/host/aclnn/interface.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

namespace ascsim {
namespace {

AclnnKind object_for(const TensorOutline& tensor, bool tensors_only) {
    using Kind = AclnnKind;
    if (tensor.passing == Passing::Scalar) return Kind::Scalar;
    if (tensor.passing == Passing::ScalarList) return Kind::ScalarList;
    if (tensor.passing != Passing::HostArray || tensors_only) return tensor.list ? Kind::TensorList : Kind::Tensor;
    return tensor.dtype == DType::Float  ? Kind::FloatArray
           : tensor.dtype == DType::Bool ? Kind::BoolArray
                                         : Kind::IntArray;
}

std::optional<AclnnKind> object_for(AttributeType type) {
    if (type == AttributeType::ListBool) return AclnnKind::BoolArray;
    if (type == AttributeType::ListFloat) return AclnnKind::FloatArray;
    return type == AttributeType::ListInt ? std::optional(AclnnKind::IntArray) : std::nullopt;
}

/// Inputs, then attributes, then the outputs that are no inputs.
std::vector<AclnnParameter> parameters_of(const OperatorOutline& op, std::uint32_t version, bool tensors_only) {
    std::vector<AclnnParameter> parameters;
    const auto add_tensors = [&](bool inputs) {
        for (const TensorOutline& tensor : op.tensors) {
            if (tensor.input == inputs && tensor.version <= version)
                parameters.push_back({tensor, {}, object_for(tensor, tensors_only)});
        }
    };
    add_tensors(true);
    for (const AttributeOutline& attribute : op.attributes) {
        if (attribute.version <= version && attribute.kind != AttributeType::ListListInt)
            parameters.push_back({std::nullopt, attribute, object_for(attribute.kind)});
    }
    add_tensors(false);
    return parameters;
}

std::string declared_type(const AclnnParameter& parameter) {
    constexpr std::array kObjects{"aclTensor",   "aclTensorList", "aclScalar",   "aclScalarList",
                                  "aclIntArray", "aclFloatArray", "aclBoolArray"};
    constexpr std::array kPlain{"bool", "int64_t", "double", "char*"};
    if (!parameter.object) return kPlain[index_of(parameter.attribute.kind)];
    const bool changes = parameter.tensor && parameter.tensor->input && parameter.tensor->output;
    return fmt::format("{}{}*", changes ? "" : "const ", kObjects[index_of(*parameter.object)]);
}

/// aclnn_conv2_d_custom for aclnnConv2DCustom, and aclnn_rms_norm for aclnnRMSNorm.
std::string header_stem(const std::string& name) {
    const auto is = [&](int (*kind)(int), std::size_t at) { return kind(static_cast<unsigned char>(name[at])) != 0; };
    std::string stem;
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (at > 0 && is(std::isupper, at) && (!is(std::isupper, at - 1) || is(std::islower, at + 1))) stem += '_';
        stem += static_cast<char>(std::tolower(static_cast<unsigned char>(name[at])));
    }
    return stem;
}

std::string functions_of(const AclnnInterface& interface, std::size_t number) {
    std::string parameters;
    std::string addresses;
    for (std::size_t i = 0; i < interface.parameters.size(); ++i) {
        parameters += fmt::format("{} p{}, ", declared_type(interface.parameters[i]), i);
        addresses += fmt::format("&p{}, ", i);
    }
    // Without debug information a report names the caller's line.
    constexpr std::string_view kOpening = "extern \"C\" __attribute__((nodebug)) inline aclnnStatus";
    std::string prepares = fmt::format(
        "{} {}({}uint64_t* workspaceSize, aclOpExecutor** executor) {{\n"
        "    const void* const arguments[] = {{{}nullptr}};\n"
        "    return ascsim_aclnn_prepare({}, arguments, workspaceSize, executor);\n}}\n",
        kOpening, interface.preparing_name(), parameters, addresses, number);
    if (interface.tensors_only) return prepares;
    return prepares + fmt::format(
                          "{} {}(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream) "
                          "{{\n    return ascsim_aclnn_launch(workspace, workspaceSize, executor, stream);\n}}\n",
                          kOpening, interface.name);
}

}  // namespace

std::string AclnnInterface::header() const {
    constexpr std::string_view kInner = "aclnnInner";
    if (name.starts_with("aclnn" + type)) return header_stem(name) + ".h";
    return fmt::format("{}_{}.h", kInner, header_stem(name.substr(kInner.size())));
}

std::vector<AclnnInterface> aclnn_interfaces(const std::filesystem::path& project, const OperatorOutline& op,
                                             bool inner) {
    std::set<std::uint32_t> versions{0};
    for (const TensorOutline& tensor : op.tensors) versions.insert(tensor.version);
    for (const AttributeOutline& attribute : op.attributes) versions.insert(attribute.version);
    const bool takes_arrays = std::ranges::count(op.tensors, Passing::HostArray, &TensorOutline::passing) > 0;
    std::vector<AclnnInterface> interfaces;
    for (const std::uint32_t version : versions) {
        const std::string name =
            (inner ? "aclnnInner" : "aclnn") + op.type + (version == 0 ? "" : fmt::format("V{}", version));
        for (const bool tensors_only : {false, true}) {
            if (!tensors_only || takes_arrays)
                interfaces.push_back({project, op.type, name, tensors_only, parameters_of(op, version, tensors_only)});
        }
    }
    return interfaces;
}

std::map<std::string, std::string> aclnn_headers(const std::deque<AclnnInterface>& interfaces) {
    std::map<std::string, std::string> headers;
    for (std::size_t number = 0; number < interfaces.size(); ++number) {
        const std::string name = interfaces[number].header();
        headers.try_emplace(name, "#pragma once\n#include <ascsim/host/aclnn_call.h>\n");
        headers[name] += functions_of(interfaces[number], number);
        headers["aclnnop/" + name] = fmt::format("#include <{}>\n", name);
    }
    return headers;
}

}  // namespace ascsim
