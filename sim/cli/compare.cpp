// ascsim compare: two runs side by side, or one run against the vendor profiler's measurement.
#include "sim/cli/command.h"
#include "sim/report/compare/comparison.h"
#include "sim/report/compare/profile_json.h"
#include "sim/report/compare/trace_timelines.h"

namespace ascsim {
namespace {

Status execute_compare(const Arguments& arguments) {
    if (arguments.has("timeline")) {
        if (arguments.has("json")) throw Error(Code::InvalidInput, "--timeline and --json cannot be used together");
        print_result(trace_timelines_text({arguments.operands.begin(), arguments.operands.end()}, style_for(stdout)));
        return Status::Ok;
    }
    const Profile a = load_profile(arguments.operands[0]);
    const Profile b = load_profile(arguments.operands[1]);
    print_result(arguments.has("json") ? profiles_json(a, b) : comparison_text(a, b, style_for(stdout)));
    return Status::Ok;
}

}  // namespace

Subcommand compare_command() {
    return {.name = "compare",
            .usage = {"OUTPUT_FOLDER OUTPUT_FOLDER", "OUTPUT_FOLDER MSPROF_FOLDER"},
            .summary = "Compare two runs, or one run with msprof's CSV files",
            .min_operands = 2,
            .max_operands = 2,
            .options = {{"json", nullptr, "Print the times of every launch of both runs as JSON instead"},
                        {"timeline", nullptr, "Draw the pipes of both runs on one time scale instead"}},
            .run = execute_compare};
}

}  // namespace ascsim
