#include "sim/shipped/aclnn_interface.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/host/source_text.h"
#include "sim/shipped/project_files.h"

namespace ascsim {
namespace {

/// They leave every value as it is, and in its place.
constexpr std::array kPlumbingOperators{"Contiguous", "ViewCopy",    "Cast",     "Reshape",
                                        "ReFormat",   "UnsqueezeNd", "SqueezeNd"};

bool is_word_character(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

std::vector<PrototypeParameter> prototype_in(const std::string& text, const std::string& function) {
    const std::string name = function + "GetWorkspaceSize";
    for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
        const std::size_t open = text.find_first_not_of(" \t\r\n", at + name.size());
        if (open == std::string::npos || text[open] != '(') continue;
        std::vector<std::string> parts = split(text.substr(open + 1, text.find(')', open) - open - 1), ',');
        if (parts.size() < 3 || parts.back().find("aclOpExecutor") == std::string::npos) continue;
        parts.resize(parts.size() - 2);
        std::vector<PrototypeParameter> parameters;
        for (const std::string& part : parts) {
            const std::string_view declaration = trim(part);
            const auto start = std::find_if_not(declaration.rbegin(), declaration.rend(), is_word_character).base();
            parameters.push_back({std::string(start, declaration.end()), part.find("aclTensor") != std::string::npos,
                                  part.find("const") != std::string::npos});
        }
        return parameters;
    }
    return {};
}

void add_operators(const std::string& text, const std::string& type, std::vector<std::string>& operators) {
    constexpr std::string_view kPrefix = "l0op::";
    for (std::size_t at = text.find(kPrefix); at != std::string::npos; at = text.find(kPrefix, at + 1)) {
        const auto start = text.begin() + static_cast<std::ptrdiff_t>(at + kPrefix.size());
        const std::string name(start, std::find_if_not(start, text.end(), is_word_character));
        if (!same_operator_name(name, type) && std::ranges::count(kPlumbingOperators, name) == 0 &&
            std::ranges::count(operators, name) == 0)
            operators.push_back(name);
    }
}

}  // namespace

ShippedInterface read_aclnn_interface(const std::filesystem::path& project, const std::string& function,
                                      const std::string& type) {
    ShippedInterface interface;
    for (const char* folder : {"op_api", "op_host/op_api", "docs"}) {
        for (const std::filesystem::path& file : project_files(project / folder)) {
            if (file.extension() != ".h" && file.extension() != ".cpp" && file.extension() != ".md") continue;
            const std::string text = read_file(file);
            const std::vector<PrototypeParameter> parameters = prototype_in(text, function);
            if (interface.parameters.empty()) interface.parameters = parameters;
            if (!parameters.empty() && file.extension() == ".cpp") add_operators(text, type, interface.other_operators);
        }
    }
    return interface;
}

}  // namespace ascsim
