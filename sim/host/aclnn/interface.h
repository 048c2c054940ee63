// The aclnn functions that the vendor's build generates from an OpDef: their parameters, and their headers.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/host/aclnn/objects.h"
#include "sim/host/operator/process/host_reply.h"

namespace ascsim {

/// One of the OpDef's tensors, or else one of its attributes.
struct AclnnParameter {
    std::optional<TensorOutline> tensor;
    AttributeOutline attribute;
    /// Nothing for a number or a string, which is passed as it is.
    std::optional<AclnnKind> object;

    const std::string& name() const { return tensor ? tensor->name : attribute.name; }
};

/// One aclnn...GetWorkspaceSize.
struct AclnnInterface {
    std::filesystem::path project;
    std::string type;
    /// As in aclnnAddCustomV2, which is also the name of the function that launches.
    std::string name;
    /// Whether it is the form that takes tensors where the plain one takes arrays from the host.
    bool tensors_only = false;
    std::vector<AclnnParameter> parameters;

    /// As in aclnn_add_custom.h.
    std::string header() const;
    std::string preparing_name() const { return name + (tensors_only ? "Tensor" : "") + "GetWorkspaceSize"; }
};

/// One for each version that the OpDef names, and one more for each of those that takes arrays from the host.
/// The `inner` ones, such as aclnnInnerAddCustom, are for a hand-written interface to call.
std::vector<AclnnInterface> aclnn_interfaces(const std::filesystem::path& project, const OperatorOutline& op,
                                             bool inner);

/// By the names that #include gives. An interface's number is its position.
std::map<std::string, std::string> aclnn_headers(const std::deque<AclnnInterface>& interfaces);

}  // namespace ascsim
