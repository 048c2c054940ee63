#include "sim/init/search/undeclared_attributes.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/host/operator/operator_outline.h"
#include "sim/shipped/project_files.h"

namespace ascsim {
namespace {

using SourceWords = std::vector<std::string>;

constexpr std::array<std::pair<std::string_view, AttributeType>, 9> kInterfaceTypes{
    {{"bool", AttributeType::Bool},
     {"int", AttributeType::Int},
     {"int32_t", AttributeType::Int},
     {"int64_t", AttributeType::Int},
     {"float", AttributeType::Float},
     {"double", AttributeType::Float},
     {"char", AttributeType::String},
     {"string", AttributeType::String},
     {"aclIntArray", AttributeType::ListInt}}};

SourceWords identifiers_in(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
    SourceWords words = split(text, ' ');
    std::erase(words, "");
    return words;
}

/// Of the call whose first bracket is at `open`.
std::vector<std::string> arguments_at(const std::string& text, std::size_t open) {
    std::vector<std::string> arguments{""};
    int depth = 0;
    for (const char c : std::string_view(text).substr(open + 1)) {
        depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
        if (depth < 0) break;
        if (depth == 0 && c == ',') {
            arguments.emplace_back();
        } else {
            arguments.back() += c;
        }
    }
    return arguments;
}

/// From the last declaration of the name among these words.
std::optional<AttributeType> declared_type(const SourceWords& words, const std::string& name) {
    for (std::size_t i = words.size(); i-- > 1;) {
        if (words[i] != name) continue;
        for (const auto& [spelling, type] : kInterfaceTypes) {
            if (words[i - 1] == spelling) return type;
        }
    }
    return std::nullopt;
}

std::vector<AttributeOutline> attributes_of_launch(const std::string& text, const std::string& type) {
    const std::string launch = "ADD_TO_LAUNCHER_LIST_AICORE(";
    for (std::size_t at = text.find(launch); at != std::string::npos; at = text.find(launch, at + 1)) {
        const std::vector<std::string> parts = arguments_at(text, at + launch.size() - 1);
        const auto list =
            std::ranges::find_if(parts, [](const auto& each) { return trim(each).starts_with("OP_ATTR("); });
        if (trim(parts.front()) != type || list == parts.end()) continue;
        const SourceWords before = identifiers_in(text.substr(0, at));
        std::vector<AttributeOutline> attributes;
        for (const std::string& argument : arguments_at(*list, list->find('('))) {
            const SourceWords words = identifiers_in(argument);
            if (words.empty()) return {};
            // A cast names the type just before the variable, as a declaration does.
            std::optional<AttributeType> kind = declared_type(words, words.back());
            if (!kind) kind = declared_type(before, words.back());
            if (!kind) return {};
            attributes.push_back(attribute_outline({.name = words.back(), .type = *kind}));
        }
        return attributes;
    }
    return {};
}

}  // namespace

std::vector<AttributeOutline> undeclared_attributes(const std::filesystem::path& project, const std::string& type) {
    for (const char* folder : {"op_api", "op_host/op_api"}) {
        for (const std::filesystem::path& file : project_files(project / folder)) {
            if (file.extension() != ".cpp") continue;
            std::vector<AttributeOutline> attributes = attributes_of_launch(read_file(file), type);
            if (!attributes.empty()) return attributes;
        }
    }
    return {};
}

}  // namespace ascsim
