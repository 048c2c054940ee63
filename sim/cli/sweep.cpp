// ascsim sweep: runs every combination of the varied keys.
#include "sim/explore/sweep/sweep.h"

#include "sim/cli/shared_options.h"
#include "sim/explore/sweep/sweep_report.h"

namespace ascsim {
namespace {

Status execute_sweep(const Arguments& arguments) {
    SweepPlan plan{.axes = axes_of(arguments), .run_command = run_command_of(arguments)};
    if (arguments.all("edges").size() > 1)
        throw Error(Code::InvalidInput, "--edges takes one key; sweep the others with --vary");
    if (const std::optional<std::string> edges = arguments.text("edges")) plan.edges = parse_size_range(*edges);
    if (const std::optional<std::string> shard = arguments.text("shard")) plan.shard = parse_shard(*shard);
    if (plan.axes.empty() && !plan.edges) {
        throw Error(Code::InvalidInput, "sweep needs --vary or --edges", {}, "for example: --vary block_dim=1,2,4,8");
    }
    const std::filesystem::path folder = output_folder_of(arguments);
    const Experiment experiment = experiment_of(arguments);
    const SweepRecord record = run_sweep(experiment, plan, folder, print_remark);
    if (arguments.has("sarif")) write_sarif(arguments, experiment.typical_diagnostics(record.grid, record.rows));
    print_result(sweep_text(record) + "\n" + sweep_files_text(folder));
    return Status::Ok;
}

}  // namespace

Subcommand sweep_command() {
    return {.name = "sweep",
            .usage = {"RUN.yaml --vary KEY=VALUES... [OPTION...]", "RUN.yaml --edges KEY=LOW..HIGH [OPTION...]",
                      "SOURCE... --vary KEY=VALUES... [OPTION...] [-- ARGS]"},
            .summary = "Run every combination of some keys' values",
            .min_operands = 1,
            .max_operands = Subcommand::kAnyNumber,
            .options = with_simulation_options(
                {kVaryOption,
                 {"edges", "KEY=LOW..HIGH",
                  "Try the sizes at which kernels often fail, and find the smallest size for each failure"},
                 {"shard", "K/N", "Run only the K-th of N parts, counted from 1"},
                 kJobsOption,
                 kSarifOption,
                 kOutOption}),
            .run = execute_sweep,
            .passes_on = true};
}

}  // namespace ascsim
