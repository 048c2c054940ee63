// ascsim merge: joins the shards of a sweep.
#include "sim/explore/sweep/merge.h"

#include "sim/cli/shared_options.h"
#include "sim/explore/sweep/sweep_report.h"

namespace ascsim {
namespace {

Status execute_merge(const Arguments& arguments) {
    const std::filesystem::path folder = output_folder_of(arguments);
    const SweepRecord whole = merge_shards({arguments.operands.begin(), arguments.operands.end()});
    SweepFolder(folder).write(whole.grid, whole.rows);
    print_result(sweep_text(whole) + "\n" + sweep_files_text(folder));
    return Status::Ok;
}

}  // namespace

Subcommand merge_command() {
    return {.name = "merge",
            .usage = {"FOLDER... [-o DIR]"},
            .summary = "Merge the shards of a sweep",
            .min_operands = 1,
            .max_operands = Subcommand::kAnyNumber,
            .options = {kOutOption},
            .run = execute_merge};
}

}  // namespace ascsim
