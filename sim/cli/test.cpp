// ascsim test: runs the cases that operator projects ship.
#include <cstdio>

#include "sim/base/process.h"
#include "sim/cli/shared_options.h"
#include "sim/suite/test_report.h"

namespace ascsim {
namespace {

TestRequest test_request_of(const Arguments& arguments) {
    constexpr std::int64_t kMostCases = 1'000'000;
    TestRequest request{.folders = {arguments.operands.begin(), arguments.operands.end()},
                        .settings = {.entry = arguments.text("entry").value_or(""),
                                     .chip = arguments.text("chip"),
                                     .defines = defines_of(arguments),
                                     .include_dirs = include_dirs_of(arguments)},
                        .options = run_options_of(arguments),
                        .filter = arguments.text("case").value_or(""),
                        .workers = workers_of(arguments),
                        .out = output_folder_of(arguments)};
    for (const std::string& assignment : arguments.all("set")) {
        const std::string& key = request.settings.overrides.emplace_back(parse_override(assignment)).key;
        if (const std::string top = key.substr(0, key.find('.')); top == "tensors" || top == "attrs") {
            throw Error(Code::InvalidInput,
                        "--set " + key + " does not apply to `ascsim test`, because each case sets it", {},
                        "pass it to `ascsim run` instead, with a case's run file from the output folder");
        }
    }
    request.options.quiet = true;
    request.options.trace = false;
    if (const auto most = arguments.integer("max-cases", 0, kMostCases)) request.max_cases = *most;
    if (const auto most = arguments.integer("max-elements", 0, INT64_MAX)) request.max_elements = *most;
    if (const auto shard = arguments.text("shard")) request.shard = parse_shard(*shard);
    return request;
}

Status execute_test(const Arguments& arguments) {
    const TestRequest request = test_request_of(arguments);
    const TestResults results = run_tests(request);
    std::fputs(test_failures(results, arguments.program, style_for(stderr)).c_str(), stderr);
    print_result(test_tables(results, style_for(stdout)));
    if (!request.options.runs_checks()) print_result("Not checked: races and uninitialised data.\n");
    if (results.count(CaseVerdict::Passed) + results.count(CaseVerdict::Unchecked) +
            results.count(CaseVerdict::Failed) ==
        0)
        print_remark("No case could be run and judged, so nothing was tested.");
    write_named_file(arguments, "junit", test_junit(results));
    return results.status();
}

}  // namespace

Subcommand test_command() {
    std::vector<Option> options = with_simulation_options(
        {{"junit", "FILE", "Also write the results as JUnit XML"},
         {"max-cases", "N", "Run at most N cases of each operator (default 8; 0 for all)"},
         {"max-elements", "N",
          "Skip cases whose tensors have more than this many elements (default 2000000; 0 for no limit)"},
         {"case", "TEXT", "Run only the cases whose names contain TEXT"},
         {"entry", "NAME", "Which of a project's operators to test (default: all)"},
         {"shard", "K/N", "Run only the K-th of N parts of the work"},
         kJobsOption,
         {"out,o", "DIR", "Keep the cases' run files under DIR (default ascsim-out)"}});
    std::erase_if(options, [](const Option& each) {
        const std::string_view name = each.names;
        return name == "timing-only" || name == "no-trace" || name.starts_with("optimise");
    });
    return {.name = "test",
            .usage = {"PROJECT_OR_FOLDER... [OPTION...]"},
            .summary = "Run the test cases that operator projects ship",
            .min_operands = 1,
            .max_operands = Subcommand::kAnyNumber,
            .options = options,
            .run = execute_test};
}

}  // namespace ascsim
