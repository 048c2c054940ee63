#include "sim/data/python.h"

#include <fmt/core.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "sim/base/text.h"

namespace ascsim {
namespace {

/// The exit codes of a script without NumPy, and of a program that cannot start.
constexpr int kNumpyMissing = 86;
constexpr int kPythonMissing = 127;

}  // namespace

std::vector<std::string> python_interpreters() {
    const char* chosen = std::getenv("ASCSIM_PYTHON");
    if (chosen != nullptr && *chosen != '\0') return {chosen};
    return {"python3", "/usr/bin/python3"};
}

std::optional<ProcessResult> run_python(const ProcessSpec& script) {
    for (const std::string& python : python_interpreters()) {
        const std::optional<std::filesystem::path> program = find_program(python);
        if (!program) continue;
        ProcessSpec spec = script;
        // -B keeps __pycache__ out of the user's folder.
        spec.arguments.insert(spec.arguments.begin(), {std::filesystem::absolute(*program), "-B"});
        ProcessResult result = run_process(spec);
        if (result.exit_code != kNumpyMissing && result.exit_code != kPythonMissing) return result;
    }
    return std::nullopt;
}

nlohmann::ordered_json python_value(const Value& value) {
    if (!value.is_scalar()) {
        auto items = value.is_map() ? nlohmann::ordered_json::object() : nlohmann::ordered_json::array();
        for (const Value& item : value.items)
            (value.is_map() ? items[item.name] : items.emplace_back()) = python_value(item);
        return items;
    }
    if (value.quoted) return value.text;
    if (equal_ignoring_case(value.text, "true") || equal_ignoring_case(value.text, "false")) return value.as_boolean();
    const bool has_point = value.text.find('.') != std::string::npos;
    if (const auto integer = value.integer(); integer && !has_point) return *integer;
    if (const auto integer = value.unsigned_integer(); integer && !has_point) return *integer;
    if (const auto real = value.number()) return {{"$float", fmt::format("{}", *real)}};
    return value.text;
}

}  // namespace ascsim
