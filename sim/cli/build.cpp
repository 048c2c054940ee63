// ascsim build: makes a program or a library whose launches are simulated. Two commands that the help does not list
// serve them: ascsim launch runs a program, and ascsim device is the chip of a library's caller.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "sim/base/text.h"
#include "sim/cli/shared_options.h"
#include "sim/driver/built_program.h"
#include "sim/driver/library_device.h"
#include "sim/driver/reported_run.h"
#include "sim/driver/run_inputs.h"
#include "sim/driver/simulate.h"
#include "sim/report/formats/diagnostic_text.h"
#include "sim/report/formats/terminal.h"

namespace ascsim {
namespace {

/// A library may consist of operator projects alone.
RunRequest library_request(const Arguments& arguments) {
    RunRequest request{.include_dirs = include_dirs_of(arguments), .program = Program{}};
    for (const std::filesystem::path operand : arguments.operands) {
        std::error_code ignored;
        if (!is_source_file(operand) && !is_directory(operand, ignored)) {
            throw Error(Code::InvalidInput,
                        fmt::format("{} is neither a source nor an operator project's folder", operand.string()));
        }
        (is_source_file(operand) ? request.program->sources : request.program->projects).push_back(operand);
    }
    request.overrides = overrides_of(arguments);
    for (const Define& define : defines_of(arguments))
        request.overrides.push_back(literal_override("defines." + define.name, escape_dollars(define.value)));
    return request;
}

Status execute_build(const Arguments& arguments) {
    const std::optional<std::string> file = arguments.text("out");
    if (!file) throw Error(Code::InvalidInput, "build needs -o FILE");
    if (arguments.has("shared")) {
        build_library(library_request(arguments), run_options_of(arguments), *file);
    } else if (std::ranges::any_of(arguments.operands, is_source_file)) {
        build_program(request_of(arguments, arguments.operands), run_options_of(arguments), *file);
    } else {
        throw Error(Code::InvalidInput, "build needs the source that has main()", {},
                    "or build a library with --shared");
    }
    return Status::Ok;
}

void print_reports(const RunResult& result) {
    if (!result.launches.empty()) print_remark(trim(terminal_report(result, style_for(stderr))));
    print_diagnostics(result.diagnostics);
    if (result.status == Status::Internal) print_remark(join(result.notes, "\n"));
}

std::string variable(const char* name) {
    const char* const value = std::getenv(name);
    return value == nullptr ? "" : value;
}

/// Standard output is the program's own, and so is its exit code unless a check has failed.
Status execute_launch(const Arguments& arguments) {
    RunRequest request = with_chip_of_environment(read_built_program(arguments.operands.front()));
    if (request.program) request.program->arguments = arguments.passed_on;
    const std::string folder = variable("ASCSIM_OUT");
    const RunOptions options{.all_prints = true, .timeout_seconds = 0};
    const RunResult result = folder.empty() ? simulate(request, options) : run_with_reports(folder, request, options);
    print_reports(result);
    return result.exit_code % 256 != 0 ? static_cast<Status>(result.exit_code % 256) : result.status;
}

Status execute_device(const Arguments& /*arguments*/) {
    serve_library_caller(variable("ASCSIM_OUT"), print_reports);
    return Status::Ok;
}

}  // namespace

Subcommand build_command() {
    return {
        .name = "build",
        .usage = {"SOURCE... [PROJECT...] -o FILE [OPTION...]", "SOURCE_OR_PROJECT... --shared -o FILE [OPTION...]"},
        .summary = "Build a program or a library whose launches are simulated",
        .min_operands = 1,
        .max_operands = Subcommand::kAnyNumber,
        .options = {{"out,o", "FILE", "The output file"},
                    {"shared", nullptr, "Build a shared library, for dlopen and ctypes"},
                    {"set", "KEY=VALUE", "Set a key that applies to programs, such as auto_sync or chip.KEY"},
                    kChipOption,
                    kDefineOption,
                    kIncludeOption,
                    {"optimise,O", nullptr, "Also optimise the host code (kernels are always optimised)"}},
        .run = execute_build};
}

Subcommand launch_command() {
    return {.name = "launch",
            .usage = {"FILE [-- ARGS]"},
            .min_operands = 1,
            .max_operands = 1,
            .run = execute_launch,
            .passes_on = true};
}

Subcommand device_command() { return {.name = "device", .usage = {""}, .run = execute_device}; }

}  // namespace ascsim
