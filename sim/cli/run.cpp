// ascsim run: simulates a run file's launch, or a program that has its own main().
#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "sim/base/files.h"
#include "sim/cli/shared_options.h"
#include "sim/driver/isolation.h"
#include "sim/driver/reported_run.h"
#include "sim/report/folder/output_folder.h"
#include "sim/report/formats/diagnostic_text.h"
#include "sim/report/formats/terminal.h"

namespace ascsim {
namespace {

void print_run(const RunResult& result, const std::filesystem::path& folder) {
    print_result(terminal_report(result, style_for(stdout)));
    print_diagnostics(result.diagnostics);
    if (result.launches.empty()) {
        for (const std::string& note : result.notes) print_remark(note);
        return;
    }
    print_result(printable(fmt::format("\nReports: {}\n", folder.string())));
    if (result.trace) {
        print_result(printable(
            fmt::format("Trace:   {} (open it at https://ui.perfetto.dev)\n", (folder / kTraceFile).string())));
    }
}

RunResult run_into(const std::filesystem::path& folder, const std::filesystem::path& waveform,
                   const Arguments& arguments) {
    RunOptions options;
    RunRequest request;
    const RunResult parsing = guarded([&] {
        options = run_options_of(arguments);
        request = request_of(arguments, arguments.operands);
        return RunResult{};
    });
    if (parsing.status != Status::Ok) {
        RunRequest as_typed{arguments.operands.front()};
        for (const std::string& text : arguments.all("set")) {
            const std::size_t equals = std::min(text.find('='), text.size());
            as_typed.overrides.push_back({text.substr(0, equals), text.substr(equals)});
        }
        return report_refusal(folder, as_typed, parsing);
    }
    options.waveform = waveform;
    options.all_prints = arguments.has("all-prints") || arguments.has("debug");
    if (arguments.has("debug")) {
        // A pause at a breakpoint is no endless loop, and there is no second attempt with values.
        options.in_process = true;
        options.timeout_seconds = 0;
        options.timing_only = false;
    }
    return run_with_reports(folder, request, options);
}

Status execute_run(const Arguments& arguments) {
    const std::filesystem::path folder = output_folder_of(arguments);
    // The waveform waits there until it is known which files the run has read.
    std::optional<TemporaryFolder> staging;
    const std::filesystem::path waveform = arguments.has("vcd") ? staging.emplace().path() / "waveform.vcd" : "";
    const RunResult result = run_into(folder, waveform, arguments);
    print_run(result, folder);
    write_sarif(arguments, result.diagnostics);
    if (exists(waveform)) copy_to_named_file(arguments, "vcd", waveform);
    return result.status;
}

}  // namespace

Subcommand run_command() {
    return {.name = "run",
            .usage = {"RUN.yaml [OPTION...]", "PROJECT [OPTION...]", "SOURCE... [PROJECT...] [OPTION...] [-- ARGS]"},
            .summary = "Simulate a run file, an operator project, or a program that has its own main()",
            .min_operands = 1,
            .max_operands = Subcommand::kAnyNumber,
            .options = with_simulation_options(
                {kOutOption,
                 kSarifOption,
                 {"vcd", "FILE", "Write a waveform of each pipe's activity, queue depth and flags"},
                 {"all-prints", nullptr, "Show everything that kernels print, not only the first 100 lines"},
                 {"debug", nullptr, "For gdb: simulate in this process, with values and no time limit"}}),
            .run = execute_run,
            .passes_on = true};
}

}  // namespace ascsim
