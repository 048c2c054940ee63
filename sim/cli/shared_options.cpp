#include "sim/cli/shared_options.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/process.h"
#include "sim/base/text.h"
#include "sim/driver/run_inputs.h"
#include "sim/init/guess.h"

namespace ascsim {

std::vector<Option> with_simulation_options(std::vector<Option> own) {
    own.insert(
        own.end(),
        {{"set", "KEY=VALUE", "Override a run-file key by its dotted path; chip.KEY overrides a key of the chip file"},
         kChipOption,
         kDefineOption,
         kIncludeOption,
         {"strict", nullptr, "Treat warnings as errors"},
         {"timing-only", nullptr, "Skip arithmetic and checks, unless the kernel reads tensor data"},
         {"no-trace", nullptr, "Do not write trace.json"},
         {"no-checks", nullptr, "Do not check for races and uninitialised data"},
         {"optimise,O", nullptr, "Also optimise a program's host code (kernels are always optimised)"},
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

RunRequest request_of(const Arguments& arguments, const std::vector<std::string>& files) {
    RunRequest request{files.front(), {}, include_dirs_of(arguments)};
    std::error_code ignored;
    Program program{.arguments = arguments.passed_on};
    for (const std::string& file : files) {
        if (is_source_file(file)) program.sources.emplace_back(file);
        if (std::filesystem::is_directory(file, ignored)) program.projects.emplace_back(file);
    }
    if (!program.sources.empty() && program.sources.size() + program.projects.size() == files.size()) {
        request.file = program.sources.front();
        request.program = std::move(program);
    } else if (files.size() > 1) {
        throw Error(
            Code::InvalidInput,
            fmt::format("expected one run file, or sources and the projects that they call, but got {}", join(files)),
            {}, "to run several run files, use ascsim bench; a program's arguments go after --");
    }
    if (!arguments.passed_on.empty() && std::ranges::none_of(arguments.operands, is_source_file)) {
        throw Error(Code::InvalidInput, "only a program with its own main() takes arguments after --", {},
                    "give an entry's arguments with --set args.NAME=VALUE");
    }
    std::vector<Override> overrides = overrides_of(arguments);
    for (const Define& define : defines_of(arguments))
        overrides.push_back(literal_override("defines." + define.name, escape_dollars(define.value)));
    return is_directory(request.file, ignored) ? with_guessed_call(request.with(overrides)) : request.with(overrides);
}

std::vector<std::string> run_command_of(const Arguments& arguments) {
    std::vector<std::string> words{arguments.program, "run"};
    words.insert(words.end(), arguments.operands.begin(), arguments.operands.end());
    for (const Option& option : with_simulation_options({})) {
        const std::string_view names = option.names;
        const std::string name(names.substr(0, names.find(',')));
        if (option.value == nullptr && arguments.has(name)) words.push_back("--" + name);
        for (const std::string& value : arguments.all(name)) words.insert(words.end(), {"--" + name, value});
    }
    if (!arguments.passed_on.empty()) words.emplace_back("--");
    words.insert(words.end(), arguments.passed_on.begin(), arguments.passed_on.end());
    return words;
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

std::size_t workers_of(const Arguments& arguments) {
    constexpr std::int64_t kMostJobs = 512;
    const std::optional<std::int64_t> jobs = arguments.integer("jobs", 1, kMostJobs);
    return jobs ? static_cast<std::size_t>(*jobs) : usable_processors();
}

Experiment experiment_of(const Arguments& arguments) {
    Experiment experiment{request_of(arguments, arguments.operands), run_options_of(arguments)};
    // Two copies of a program would write the same files.
    experiment.workers = experiment.request.program && !arguments.has("jobs") ? 1 : workers_of(arguments);
    experiment.options.quiet = true;
    return experiment;
}

}  // namespace ascsim
