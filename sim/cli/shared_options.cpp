#include "sim/cli/shared_options.h"

#include <fmt/core.h>

#include "sim/base/process.h"
#include "sim/base/text.h"
#include "sim/config/yaml.h"

namespace ascsim {
namespace {

/// An override's value is YAML, and these must stay the text that the user typed.
Override literal_override(std::string key, const std::string& text) {
    return {std::move(key), format_yaml({.kind = Value::Kind::Scalar, .text = text, .quoted = true})};
}

}  // namespace

std::vector<Option> with_simulation_options(std::vector<Option> own) {
    own.insert(own.end(),
               {{"set", "KEY=VALUE", "Override a run-file key by dotted path; chip. reaches into the chip file"},
                kChipOption,
                kDefineOption,
                kIncludeOption,
                {"strict", nullptr, "Let warnings fail the run"},
                {"timing-only", nullptr, "Skip arithmetic and checks, unless the kernel reads tensor data"},
                {"no-trace", nullptr, "Write no trace.json"},
                {"no-checks", nullptr, "Leave out race and initialisation tracking"},
                {"optimise,O", nullptr, "Optimise a program's host code too; kernels always are"},
                {"timeout", "SECONDS", "Wall-clock limit for one simulation (default 300; 0 for none)"}});
    return own;
}

std::filesystem::path output_folder_of(const Arguments& arguments) {
    return arguments.text("out").value_or("ascsim-out");
}

std::vector<Override> overrides_of(const Arguments& arguments) {
    std::vector<Override> overrides;
    if (const std::optional<std::string> chip = arguments.text("chip"))
        overrides.push_back(literal_override("chip", *chip));
    for (const std::string& assignment : arguments.all("set")) overrides.push_back(parse_override(assignment));
    return overrides;
}

std::vector<Define> defines_of(const Arguments& arguments) {
    std::vector<Define> defines;
    for (const std::string& definition : arguments.all("define")) {
        const std::size_t equals = definition.find('=');
        const Define& define = defines.emplace_back(
            Define{definition.substr(0, equals), equals == std::string::npos ? "1" : definition.substr(equals + 1)});
        if (!is_identifier(define.name)) {
            throw Error(Code::InvalidInput, fmt::format("-D {}: a macro's name must be an identifier", definition));
        }
    }
    return defines;
}

std::vector<std::filesystem::path> include_dirs_of(const Arguments& arguments) {
    std::vector<std::filesystem::path> folders;
    for (const std::string& folder : arguments.all("include")) {
        // A compiler passes over a folder that does not exist.
        std::error_code ignored;
        if (std::filesystem::is_directory(folder, ignored)) folders.push_back(std::filesystem::canonical(folder));
    }
    return folders;
}

RunRequest request_of(const Arguments& arguments, const std::filesystem::path& run_file) {
    RunRequest request{run_file, overrides_of(arguments), include_dirs_of(arguments)};
    for (const Define& define : defines_of(arguments)) {
        request.overrides.push_back(literal_override("defines." + define.name, escape_dollars(define.value)));
    }
    return request;
}

RunOptions run_options_of(const Arguments& arguments) {
    constexpr double kLongestTimeout = 1e8;
    return {.trace = !arguments.has("no-trace"),
            .checks = !arguments.has("no-checks"),
            .timing_only = arguments.has("timing-only"),
            .optimise = arguments.has("optimise"),
            .timeout_seconds = arguments.number("timeout", 0, kLongestTimeout).value_or(RunOptions::kDefaultTimeout),
            .strict = arguments.has("strict")};
}

std::vector<Axis> axes_of(const Arguments& arguments) {
    std::vector<Axis> axes;
    for (const std::string& assignment : arguments.all("vary")) axes.push_back(parse_axis(assignment));
    return axes;
}

Experiment experiment_of(const Arguments& arguments) {
    constexpr std::int64_t kMostJobs = 512;
    const std::optional<std::int64_t> jobs = arguments.integer("jobs", 1, kMostJobs);
    Experiment experiment{request_of(arguments, arguments.operands.front()), run_options_of(arguments),
                          jobs ? static_cast<std::size_t>(*jobs) : usable_processors()};
    experiment.options.quiet = true;
    return experiment;
}

}  // namespace ascsim
