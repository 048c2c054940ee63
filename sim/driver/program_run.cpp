// Builds a program, and runs it against a simulated device.
#include "sim/driver/program_run.h"

#include <fmt/core.h>

#include "sim/base/log.h"
#include "sim/compiler/build/build_cache.h"
#include "sim/compiler/builder.h"
#include "sim/config/chip_file.h"
#include "sim/driver/aclnn/program_operators.h"
#include "sim/driver/isolation.h"
#include "sim/driver/pipeline/testbench.h"
#include "sim/host/acl/program_host.h"
#include "sim/report/launch_store.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

std::string fit_of(const BuildOptions& build, const ChipSpec& chip) {
    return hash_of(archived(BuildRequest{BuildTarget::Program, {.generated = build.generated}, device_target(chip)}));
}

/// The aclnn functions are inline, and a library must have them even if it calls none.
std::string exports_of(const std::map<std::string, std::string>& headers) {
    constexpr std::string_view kBefore = "inline aclnnStatus ";
    std::string text;
    for (const auto& [name, header] : headers) {
        for (std::size_t at = 0; (at = header.find(kBefore, at)) != std::string::npos;) {
            at += kBefore.size();
            text += fmt::format("#include <{0}>\n[[gnu::used]] static auto* const keep_{1} = &{1};\n", name,
                                header.substr(at, header.find('(', at) - at));
        }
    }
    return text;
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

}  // namespace

BuildOptions program_build(const Program& request, const RunSpec& settings, const RunOptions& options,
                           const ProgramOperators& operators) {
    BuildOptions build{.sources = request.sources,
                       .include_dirs = settings.include_dirs,
                       .generated = operators.headers(),
                       .optimise = options.optimise,
                       .debug = options.in_process};
    std::ranges::copy(operators.include_dirs(), std::back_inserter(build.include_dirs));
    for (const Define& define : settings.defines) build.defines[define.name] = define.value;
    if (request.shared && request.projects.empty()) build.generated.clear();
    if (request.shared && !request.projects.empty()) build.generated["aclnn_exports.h"] = exports_of(build.generated);
    if (settings.tiling_key) build.defines["TILING_KEY_VAR"] = fmt::format("{}UL", *settings.tiling_key);
    return build;
}

BuiltLibraries program_libraries(const Program& program, const BuildOptions& build, const ChipSpec& chip) {
    if (!program.compiled.empty()) {
        std::string fit;
        BuiltLibraries kept;
        Archive{program.compiled}(fit, kept);
        if (fit == fit_of(build, chip)) return kept;
        if (!std::ranges::all_of(kept.dependencies, is_unchanged)) {
            throw Error(Code::InvalidInput,
                        "this program was built for another chip or operator, and its sources have changed", {},
                        "build it again");
        }
    }
    return build_libraries({.target = BuildTarget::Program,
                            .options = build,
                            .device = device_target(chip),
                            .keeps_objects = program.shared});
}

ProgramOptions program_options(const Program& request, const BuildOptions& build, const RunOptions& options) {
    ProgramOptions program{request.arguments, options.timeout_seconds};
    program.finds_races = options.runs_checks();
    program.arguments.insert(program.arguments.begin(), request.sources.front().stem());
    if (build.defines.contains("HAVE_WORKSPACE"))
        program.workspace_from_end = build.defines.contains("HAVE_TILING") ? 2 : 1;
    return program;
}

void add_overlap(RunResult& result, const Streams& streams, const ChipSpec& chip) {
    if (streams.end_time() >= streams.serial_time()) return;
    result.notes.push_back(
        fmt::format("Launches on different streams overlap, so together they take {}. This assumes that they do not "
                    "slow each other down.",
                    time_text(chip.microseconds(streams.end_time()))));
}

BuiltLibraries compile_program(Program& program, const RunSpec& settings, const RunOptions& options) {
    const ChipSpec chip = load_chip(settings);
    const BuildOptions build =
        program_build(program, settings, options, {program.sources, program.projects, settings, chip, options});
    std::string fit = fit_of(build, chip);
    BuiltLibraries libraries = program_libraries(program, build, chip);
    if (!program.shared) const CompiledProgram has_main(libraries, build);
    std::vector<std::string> objects = std::exchange(libraries.objects, {});
    Archive archive;
    archive(fit, libraries);
    program.compiled = archive.written();
    libraries.objects = std::move(objects);
    return libraries;
}

RunResult simulate_program(const Program& request, const RunSpec& settings, const RunOptions& options) {
    std::string chip_name;
    RunResult result = guarded([&] {
        const ChipSpec chip = load_chip(settings);
        chip_name = chip.name;
        log_info(fmt::format("building {} for {}", request.sources.front().string(), chip.name));
        ProgramOperators operators(request.sources, request.projects, settings, chip, options);
        const BuildOptions build = program_build(request, settings, options, operators);
        CompiledProgram program(program_libraries(request, build, chip), build);
        operators.serve(program);

        // Host code may look at any value, so a program always gets them.
        RunOptions with_values = options;
        with_values.checks = options.runs_checks();
        with_values.plain_checks = !options.timing_only;
        with_values.timing_only = false;
        const auto store = std::make_shared<LaunchStore>(options.out);
        RunResult ran = isolate(options, [&] {
            Testbench testbench(chip, with_values, Subject::Program, settings.suppress);
            for (const Diagnostic& refusal : program.refusals()) testbench.findings().add(refusal);
            testbench.store_launches_in(*store);
            testbench.device().expect_any_launches();
            ProgramOptions hosting = program_options(request, build, options);
            hosting.auto_sync = settings.auto_sync;
            hosting.read_back = [&](const Allocation& source, Range bytes, const Location& call) {
                testbench.check_output({source.name, bytes, DType::None, call});
            };
            ProgramHost host(program, chip, testbench.device(), testbench.findings(), std::move(hosting));
            const std::optional<int> exit_code = host.run();
            RunResult finished = testbench.finish();
            std::ranges::copy(operators.notes(), std::back_inserter(finished.notes));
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
