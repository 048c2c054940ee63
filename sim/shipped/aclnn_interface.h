// What a project's sources and documents say about one function of its aclnn interface.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ascsim {

struct PrototypeParameter {
    std::string name;
    bool tensor = false;
    bool constant = false;
};

struct ShippedInterface {
    /// Without the workspace's size and the executor. Empty if the project does not declare it.
    std::vector<PrototypeParameter> parameters;
    /// The operators that its source launches besides the project's own, and besides those that only move data.
    std::vector<std::string> other_operators;
};

/// `function` is a name such as aclnnAdd, and `type` is the project's own operator.
ShippedInterface read_aclnn_interface(const std::filesystem::path& project, const std::string& function,
                                      const std::string& type);

}  // namespace ascsim
