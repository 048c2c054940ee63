#include "sim/report/formats/sarif.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "sim/report/json.h"
#include "sim/report/path_names.h"

namespace ascsim {
namespace {

/// Relative for a file under the current folder, which code-scanning services take as the repository's root.
std::string uri_of(const std::string& file) {
    std::string path = short_path(file);
    std::error_code ignored;
    if (path.starts_with("../")) path = std::filesystem::absolute(path, ignored).lexically_normal().string();
    std::string uri = path.starts_with('/') ? "file://" : "";
    for (const char character : path) {
        const auto byte = static_cast<unsigned char>(character);
        const bool plain = (byte < 0x80 && std::isalnum(byte) != 0) ||
                           std::string_view("/-._~").find(character) != std::string_view::npos;
        uri += plain ? std::string(1, character) : fmt::format("%{:02X}", byte);
    }
    return uri;
}

Json sarif_message(const std::string& text) { return {{"text", with_short_paths(text)}}; }

Json sarif_location(const Location& location) {
    Json physical{{"artifactLocation", {{"uri", uri_of(location.file)}}}};
    if (location.line > 0) physical["region"] = {{"startLine", location.line}};
    Json json{{"physicalLocation", physical}};
    if (!location.note.empty()) json["message"] = sarif_message(location.note);
    return json;
}

Json sarif_result(const Diagnostic& diagnostic, std::size_t rule) {
    Json json{
        {"ruleId", name_of(diagnostic.code)},
        {"ruleIndex", rule},
        {"level", name_of(diagnostic.severity)},
        {"message", sarif_message(diagnostic.message + (diagnostic.hint.empty() ? "" : "\nHint: ") + diagnostic.hint)},
        {"occurrenceCount", std::max<std::int64_t>(diagnostic.count, 1)},
        {"locations", Json::array()}};
    for (const Location& location : diagnostic.locations) {
        if (location.file.empty()) continue;
        if (json["locations"].empty()) {
            json["locations"].push_back(sarif_location(location));
            continue;
        }
        // The schema wants related locations to differ, and one line can race with itself.
        Json related = sarif_location(location);
        related["id"] = json["relatedLocations"].size() + 1;
        json["relatedLocations"].push_back(std::move(related));
    }
    return json;
}

Json sarif_rule(Code code) {
    const std::string_view name = name_of(code);
    return {{"id", name},
            {"shortDescription", {{"text", fmt::format("ascsim's {} diagnostic", name)}}},
            {"help", {{"text", fmt::format("Run `ascsim explain {}` to see what it means and how to fix it.", name)}}}};
}

}  // namespace

std::string sarif_json(const std::vector<Diagnostic>& diagnostics) {
    std::vector<Code> codes;
    Json rules = Json::array();
    Json results = Json::array();
    for (const Diagnostic& diagnostic : diagnostics) {
        const auto rule =
            static_cast<std::size_t>(std::find(codes.begin(), codes.end(), diagnostic.code) - codes.begin());
        if (rule == codes.size()) {
            codes.push_back(diagnostic.code);
            rules.push_back(sarif_rule(diagnostic.code));
        }
        results.push_back(sarif_result(diagnostic, rule));
    }
    const Json driver{{"name", "ascsim"}, {"version", ASCSIM_VERSION}, {"rules", rules}};
    const Json run{{"tool", {{"driver", driver}}}, {"results", results}};
    const Json log{
        {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
        {"version", "2.1.0"},
        {"runs", Json::array({run})}};
    return json_text(log, 2) + "\n";
}

}  // namespace ascsim
