// Builds a program, and runs it against a simulated device.
#include "sim/driver/program_run.h"

#include <fmt/core.h>

#include "sim/base/log.h"
#include "sim/config/chip_file.h"
#include "sim/driver/isolation.h"
#include "sim/driver/pipeline/testbench.h"
#include "sim/host/acl/program_host.h"
#include "sim/report/launch_store.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

BuildOptions program_build(const Program& request, const RunSpec& settings, const RunOptions& options) {
    BuildOptions build{.sources = request.sources,
                       .include_dirs = settings.include_dirs,
                       .optimise = options.optimise,
                       .debug = options.in_process};
    for (const Define& define : settings.defines) build.defines[define.name] = define.value;
    if (settings.tiling_key) build.defines["TILING_KEY_VAR"] = fmt::format("{}UL", *settings.tiling_key);
    return build;
}

ProgramOptions program_options(const Program& request, const BuildOptions& build, const RunOptions& options) {
    ProgramOptions program{request.arguments, options.timeout_seconds};
    program.finds_races = options.runs_checks();
    program.arguments.insert(program.arguments.begin(), request.sources.front().stem());
    if (build.defines.contains("HAVE_WORKSPACE"))
        program.workspace_from_end = build.defines.contains("HAVE_TILING") ? 2 : 1;
    return program;
}

void add_program_end(RunResult& result, std::optional<int> exit_code) {
    if (!exit_code) return;
    result.exit_code = *exit_code;
    if (*exit_code != 0) {
        result.notes.push_back(fmt::format("The program ended with exit code {}.", *exit_code));
        if (result.status == Status::Ok) result.status = Status::Failed;
    } else if (result.launches.empty()) {
        result.notes.emplace_back("The program launched no kernel.");
    }
}

void add_overlap(RunResult& result, const Streams& streams, const ChipSpec& chip) {
    if (streams.end_time() >= streams.serial_time()) return;
    result.notes.push_back(fmt::format(
        "Launches on different streams overlap, so together they take {}. That assumes that none slows another.",
        time_text(chip.microseconds(streams.end_time()))));
}

}  // namespace

RunResult simulate_program(const Program& request, const RunSpec& settings, const RunOptions& options) {
    std::string chip_name;
    RunResult result = guarded([&] {
        const ChipSpec chip = load_chip(settings);
        chip_name = chip.name;
        log_info(fmt::format("building {} for {}", request.sources.front().string(), chip.name));
        const BuildOptions build = program_build(request, settings, options);
        CompiledProgram program(build, chip);

        // Host code may look at any value, so a program always gets them.
        RunOptions with_values = options;
        with_values.checks = options.runs_checks();
        with_values.plain_checks = !options.timing_only;
        with_values.timing_only = false;
        const auto store = std::make_shared<LaunchStore>(options.out);
        RunResult ran = isolate(options, [&] {
            Testbench testbench(chip, with_values, Subject::Program, settings.auto_sync, settings.suppress);
            for (const Diagnostic& refusal : program.refusals()) testbench.findings().add(refusal);
            testbench.store_launches_in(*store);
            testbench.device().expect_any_launches();
            ProgramOptions hosting = program_options(request, build, options);
            hosting.read_back = [&](const Allocation& source, Range bytes, const Location& call) {
                testbench.check_output({source.name, bytes, DType::None, call});
            };
            ProgramHost host(program, chip, testbench.device(), testbench.findings(), std::move(hosting));
            const std::optional<int> exit_code = host.run();
            RunResult finished = testbench.finish();
            add_program_end(finished, exit_code);
            add_overlap(finished, host.streams(), chip);
            return finished;
        });
        ran.launch_store = store;
        return ran;
    });
    result.chip = chip_name;
    return result;
}

}  // namespace ascsim
