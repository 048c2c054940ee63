#include "sim/driver/call_outline.h"

#include <array>

#include "sim/config/chip_file.h"
#include "sim/driver/pipeline/binding.h"
#include "sim/host/aclnn/operator_library.h"
#include "sim/host/operator/operator_project.h"
#include "sim/host/source_text.h"

namespace ascsim {
namespace {

CallParameter::Kind kind_of(const ParameterOutline& parameter) {
    using Kind = CallParameter::Kind;
    switch (role_by_name(parameter.name, parameter.is_pointer())) {
        case ParameterRole::Workspace: return Kind::Workspace;
        case ParameterRole::Tiling: return Kind::Tiling;
        case ParameterRole::ByValue:
            return parameter.layout.kind == TypeLayout::Kind::Struct ? Kind::Struct : Kind::Value;
        default: return Kind::Tensor;
    }
}

CallOutline outline_kernel_call(const RunSpec& run, const ChipSpec& chip) {
    KernelRequest request{.build = build_options_of(run, {}), .entry = run.entry};
    request.build.sources = {run.kernel};
    const std::vector<EntryOutline> entries = outline_entries(request, chip);
    const EntryOutline& entry = choose_entry(entries, without_template_arguments(run.entry), {run.kernel});
    CallOutline outline{entry.signature()};
    for (const ParameterOutline& parameter : entry.parameters)
        outline.parameters.push_back({parameter.name, kind_of(parameter), parameter.layout.dtype, parameter.element});
    return outline;
}

CallOutline outline_operator_call(const RunSpec& run, const ChipSpec& chip) {
    constexpr std::array kAttributeTypes{"bool", "int", "float", "str", "bool[]", "int[]", "float[]", "int[][]"};
    const OperatorOutline op = OperatorHost(run, chip).outline();
    CallOutline outline{op.type, true, {}, !OperatorLibrary::has_own_interface(run.kernel)};
    for (const TensorOutline& tensor : op.tensors) {
        outline.parameters.push_back({.name = tensor.name,
                                      .input = tensor.input,
                                      .output = tensor.output,
                                      .optional = tensor.optional,
                                      .list = tensor.list});
    }
    for (const AttributeOutline& attribute : op.attributes) {
        CallParameter& parameter = outline.parameters.emplace_back(
            CallParameter{.name = attribute.name, .kind = CallParameter::Kind::Value, .optional = !attribute.required});
        parameter.type = kAttributeTypes[index_of(attribute.kind)];
        if (attribute.has_default) parameter.default_value = attribute.value;
    }
    return outline;
}

}  // namespace

CallOutline outline_call(const RunSpec& run) {
    const ChipSpec chip = load_chip(run);
    return std::filesystem::is_directory(run.kernel) ? outline_operator_call(run, chip)
                                                     : outline_kernel_call(run, chip);
}

}  // namespace ascsim
