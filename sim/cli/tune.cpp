// ascsim tune: finds the fastest correct point, and writes its run file.
#include "sim/explore/tune/tune.h"

#include <fmt/core.h>

#include "sim/cli/shared_options.h"
#include "sim/explore/sweep/sweep.h"
#include "sim/explore/sweep/sweep_report.h"
#include "sim/explore/tune/tune_report.h"
#include "sim/report/folder/output_folder.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

constexpr double kDefaultBudgetSeconds = 120;

Status execute_tune(const Arguments& arguments) {
    constexpr double kLongestBudget = 1e8;
    const Grid grid(axes_of(arguments));
    if (grid.axes().empty())
        throw Error(Code::InvalidInput, "tune needs --vary", {}, "for example: --vary block_dim=1..48");
    const double budget = arguments.number("budget", 0, kLongestBudget).value_or(kDefaultBudgetSeconds);
    const std::optional<double> tie = arguments.number("tie", 0, 100);
    const Experiment experiment = experiment_of(arguments);
    const std::filesystem::path folder = output_folder_of(arguments);
    SweepFolder files(folder, true);

    const Tuning tuning = tune(experiment, grid, budget);
    // Loaded before the last look at the inputs, so that it is the run file that won.
    const std::string winner =
        tuning.leaders.empty() || experiment.request.program
            ? ""
            : format_run_file(experiment.request.with(grid.settings_of(tuning.leaders.front())).load());
    experiment.inputs->check();
    files.write(grid, tuning.rows);
    if (!winner.empty()) files.write_winner(winner);
    if (arguments.has("sarif")) write_sarif(arguments, experiment.typical_diagnostics(grid, tuning.rows));
    print_result(tuning_text(grid, tuning, tie) + "\n" + sweep_files_text(folder));
    if (tuning.leaders.empty()) return Status::Failed;
    const std::string best = winner.empty()
                                 ? command_for(run_command_of(arguments), grid.settings_of(tuning.leaders.front()))
                                 : (folder / kWinnerFile).string();
    print_result(printable(fmt::format("Winner:  {}\n", best)));
    return Status::Ok;
}

}  // namespace

Subcommand tune_command() {
    return {
        .name = "tune",
        .usage = {"RUN.yaml --vary KEY=VALUES... [OPTION...]", "SOURCE... --vary KEY=VALUES... [OPTION...] [-- ARGS]"},
        .summary = "Find the fastest combination that is correct, and write it as best.yaml",
        .min_operands = 1,
        .max_operands = Subcommand::kAnyNumber,
        .options = with_simulation_options(
            {kVaryOption,
             {"budget", "SECONDS", "Do not start new points after this time (default 120)"},
             {"tie", "PERCENT",
              "Report points this close to the best as ties (default: within the best point's error range)"},
             kJobsOption,
             kSarifOption,
             kOutOption}),
        .run = execute_tune,
        .passes_on = true};
}

}  // namespace ascsim
