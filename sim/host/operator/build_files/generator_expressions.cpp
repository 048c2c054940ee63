#include "sim/host/operator/build_files/generator_expressions.h"

#include <algorithm>
#include <array>
#include <vector>

#include "sim/base/text.h"

namespace ascsim {
namespace {

bool is_true_in_cmake(const std::string& text) {
    constexpr std::array<std::string_view, 8> kFalse{"", "0", "FALSE", "OFF", "N", "NO", "IGNORE", "NOTFOUND"};
    return std::ranges::count(kFalse, to_upper(text)) == 0 && !text.ends_with("-NOTFOUND");
}

/// NAME:ARGUMENTS, with no expression inside it.
std::string value_of_expression(const std::string& body) {
    const std::size_t colon = std::min(body.find(':'), body.size());
    const std::string name = body.substr(0, colon);
    std::string rest = body.substr(std::min(colon + 1, body.size()));
    const std::vector<std::string> parts = split(rest, ',');
    const auto has = [&](const char* part) { return std::ranges::count(parts, part) > 0; };
    const auto truth = [](bool holds) { return holds ? "1" : "0"; };
    if (name == "1" || name == "BUILD_INTERFACE") return rest;
    if (name == "BOOL") return truth(is_true_in_cmake(rest));
    if (name == "NOT") return truth(rest != "1");
    if (name == "AND") return truth(!has("0") && !has(""));
    if (name == "OR") return truth(has("1"));
    if (name == "STREQUAL" || name == "EQUAL") return truth(parts.size() == 2 && parts[0] == parts[1]);
    if (name == "IF" && parts.size() == 3) return parts[parts[0] == "1" ? 1 : 2];
    if (name == "COMPILE_LANGUAGE") return truth(has("CXX") || has("ASC") || has("CCE"));
    if (name == "CONFIG") return rest.empty() ? "Release" : truth(has("Release"));
    return "";
}

}  // namespace

std::string evaluate_generator_expressions(std::string_view text) {
    std::vector<std::string> open{""};
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text.substr(at, 2) == "$<") {
            open.emplace_back();
            ++at;
        } else if (text[at] == '>' && open.size() > 1) {
            const std::string value = value_of_expression(open.back());
            open.pop_back();
            open.back() += value;
        } else {
            open.back() += text[at];
        }
    }
    return join(open, "$<");
}

}  // namespace ascsim
