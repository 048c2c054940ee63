// ascsim build: makes a program whose launches are simulated. ascsim launch, which the help does not list, runs it.
#include <algorithm>
#include <cstdlib>

#include "sim/base/text.h"
#include "sim/cli/shared_options.h"
#include "sim/driver/built_program.h"
#include "sim/driver/reported_run.h"
#include "sim/driver/run_inputs.h"
#include "sim/driver/simulate.h"
#include "sim/report/formats/diagnostic_text.h"
#include "sim/report/formats/terminal.h"

namespace ascsim {
namespace {

Status execute_build(const Arguments& arguments) {
    if (arguments.has("shared")) {
        throw Error(Code::Unsupported, "ascsim build --shared is not supported", {},
                    "call kernels from Python with ascsim.kernel, or build a program");
    }
    const std::optional<std::string> file = arguments.text("out");
    if (!file) throw Error(Code::InvalidInput, "build needs -o FILE");
    if (std::ranges::none_of(arguments.operands, is_source_file))
        throw Error(Code::InvalidInput, "build needs the source that has main()");
    build_program(request_of(arguments, arguments.operands), run_options_of(arguments), *file);
    return Status::Ok;
}

std::string variable(const char* name) {
    const char* const value = std::getenv(name);
    return value == nullptr ? "" : value;
}

/// Standard output is the program's own, and so is its exit code unless a check has failed.
Status execute_launch(const Arguments& arguments) {
    RunRequest request = read_built_program(arguments.operands.front());
    if (request.program) request.program->arguments = arguments.passed_on;
    if (const std::string chip = variable("ASCSIM_CHIP"); !chip.empty())
        request = request.with({literal_override("chip", escape_dollars(chip))});
    const std::string folder = variable("ASCSIM_OUT");
    const RunOptions options{.all_prints = true, .timeout_seconds = 0};
    const RunResult result = folder.empty() ? simulate(request, options) : run_with_reports(folder, request, options);
    if (!result.launches.empty()) print_remark(trim(terminal_report(result, style_for(stderr))));
    print_diagnostics(result.diagnostics);
    if (result.status == Status::Internal) print_remark(join(result.notes, "\n"));
    return result.exit_code % 256 != 0 ? static_cast<Status>(result.exit_code % 256) : result.status;
}

}  // namespace

Subcommand build_command() {
    return {.name = "build",
            .usage = {"SOURCE... [PROJECT...] -o FILE [OPTION...]"},
            .summary = "Make a program whose launches are simulated",
            .min_operands = 1,
            .max_operands = Subcommand::kAnyNumber,
            .options = {{"out,o", "FILE", "The program to make"},
                        {"shared", nullptr, "Make a library instead; not supported"},
                        {"set", "KEY=VALUE", "Set a key that a program takes, such as auto_sync or chip.KEY"},
                        kChipOption,
                        kDefineOption,
                        kIncludeOption,
                        {"optimise,O", nullptr, "Optimise the host code too; kernels always are"}},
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

}  // namespace ascsim
