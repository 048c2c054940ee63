// ascsim bench: the regression gate.
#include "sim/explore/bench/bench.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/cli/shared_options.h"
#include "sim/driver/reported_run.h"
#include "sim/driver/run_inputs.h"
#include "sim/driver/simulate.h"
#include "sim/explore/progress.h"
#include "sim/report/formats/diagnostic_text.h"

namespace ascsim {
namespace {

constexpr double kDefaultTolerancePercent = 2;

Baseline baseline_to_start_from(const std::filesystem::path& file, bool recording) {
    if (std::error_code ignored; std::filesystem::exists(file, ignored)) return read_baseline(file);
    if (recording) return {};
    throw Error(Code::InvalidInput, fmt::format("the baseline {} does not exist", file.string()), {},
                "record it with --update");
}

/// A case's folder of reports is named as the case is, but without the steps upwards. Equal names get a number.
std::filesystem::path case_folder(const std::filesystem::path& out, const std::string& name,
                                  std::map<std::filesystem::path, int>& taken) {
    std::filesystem::path folder = out;
    for (const std::filesystem::path& part : std::filesystem::path(name).relative_path()) {
        if (part != "..") folder /= part;
    }
    folder.replace_extension();
    while (++taken[folder] > 1) folder += fmt::format("-{}", taken[folder]);
    return folder;
}

RunResult run_case(const Arguments& arguments, const RunRequest& request, const std::filesystem::path& folder) {
    RunOptions options = run_options_of(arguments);
    options.quiet = !arguments.has("out");
    return options.quiet ? simulate(request, options) : run_with_reports(folder, request, options);
}

/// By their names in the baseline. Each run file is a case, and so are all sources together.
std::map<std::string, RunRequest> cases_of(const Arguments& arguments, const std::filesystem::path& baseline) {
    std::map<std::string, RunRequest> cases;
    std::vector<std::string> sources;
    const bool has_program = std::ranges::any_of(arguments.operands, is_source_file);
    for (const std::string& file : arguments.operands) {
        std::error_code ignored;
        if (is_source_file(file) || (has_program && std::filesystem::is_directory(file, ignored))) {
            sources.push_back(file);
        } else {
            cases.try_emplace(case_name(file, baseline), request_of(arguments, {file}));
        }
    }
    if (sources.empty()) return cases;
    const RunRequest request = request_of(arguments, sources);
    std::string name = case_name(request.file, baseline);
    for (const std::string& argument : request.program.value_or(Program{}).arguments) name += " " + argument;
    cases.try_emplace(name, request);
    return cases;
}

Status execute_bench(const Arguments& arguments) {
    constexpr double kLargestTolerance = 1e6;
    const std::optional<std::string> file = arguments.text("baseline");
    if (!file) throw Error(Code::InvalidInput, "bench needs --baseline FILE", {}, "add --update to record it");
    const BenchRules rules{arguments.number("tolerance", 0, kLargestTolerance).value_or(kDefaultTolerancePercent) / 100,
                           arguments.has("update")};
    const Baseline baseline = baseline_to_start_from(*file, rules.recording);
    const std::map<std::string, RunRequest> requests = cases_of(arguments, *file);

    Baseline recorded;
    std::map<std::filesystem::path, int> folders;
    std::vector<BenchCase> cases;
    std::vector<Diagnostic> diagnostics;
    Status status = Status::Ok;
    for (Progress progress("bench", requests.size()); const auto& [name, request] : requests) {
        const std::filesystem::path folder =
            case_folder(output_folder_of(arguments), case_name(request.file, *file), folders);
        const RunResult result = run_case(arguments, request, folder);
        const BenchCase& judged = cases.emplace_back(judge_case(name, request.file, result, baseline, rules));
        recorded[name] = judged.record;
        for (const Diagnostic& each : judged.diagnostics) {
            const bool said = judged.change == BenchCase::Change::OtherModel && each.locations.empty() &&
                              std::ranges::count(diagnostics, each.message, &Diagnostic::message) > 0;
            if (!said) diagnostics.push_back(each);
        }
        status = std::max(status, judged.status);
        progress.advance();
    }

    print_result(bench_table(cases, baseline, style_for(stdout)));
    if (!run_options_of(arguments).runs_checks()) print_result("Not checked: races and uninitialised data.\n");
    print_diagnostics(diagnostics);
    for (const BenchCase& each : cases) {
        const bool is_explained = std::ranges::count(each.diagnostics, Severity::Error, &Diagnostic::severity) > 0;
        if (each.status == Status::Internal || (each.status != Status::Ok && !is_explained))
            print_remark(fmt::format("{}: {}", each.name, each.now.problem));
    }
    write_named_file(arguments, "junit", bench_junit(cases));
    write_sarif(arguments, diagnostics);
    if (rules.recording && status != Status::Ok) {
        print_remark(fmt::format("{} was not changed, because some cases failed.", *file));
    } else if (rules.recording) {
        // Another bench may have recorded its cases in the meantime.
        recorded.merge(baseline_to_start_from(*file, true));
        update_named_file(*file, format_baseline(recorded));
        print_result(printable(fmt::format("Recorded in {}\n", *file)));
    }
    return status;
}

}  // namespace

Subcommand bench_command() {
    return {
        .name = "bench",
        .usage = {"RUN.yaml... --baseline FILE [OPTION...]", "SOURCE... --baseline FILE [OPTION...] [-- ARGS]"},
        .summary = "Fail if a case is wrong, or slower than its baseline",
        .min_operands = 1,
        .max_operands = Subcommand::kAnyNumber,
        .options = with_simulation_options({{"baseline", "FILE", "The file with the recorded times"},
                                            {"update", nullptr, "Record these cases in the baseline, if they all pass"},
                                            {"tolerance", "PERCENT", "How much slower a case may be (default 2)"},
                                            {"junit", "FILE", "Also write the results as JUnit XML"},
                                            {"out,o", "DIR", "Keep each case's reports in a folder under DIR"},
                                            kSarifOption}),
        .run = execute_bench,
        .passes_on = true};
}

}  // namespace ascsim
