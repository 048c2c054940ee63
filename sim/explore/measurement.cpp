#include "sim/explore/measurement.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/base/text.h"
#include "sim/report/caveats.h"
#include "sim/report/json.h"
#include "sim/report/path_names.h"

namespace ascsim {
namespace {

std::string on_one_line(const Diagnostic& error) {
    const std::string place = error.locations.empty() ? "" : stable_place(error.locations.front()) + ": ";
    return fmt::format("{}{}[{}]: {}", place, name_of(error.severity), name_of(error.code),
                       error.message.substr(0, error.message.find('\n')));
}

/// A program takes the sum of its launches' times, and is bound by what its slowest is.
void add_times(const std::vector<LaunchReport>& launches, Measurement& measurement) {
    std::int64_t cycles = 0;
    double duration_us = 0;
    Cycles slowest{-1};
    for (const LaunchReport& launch : launches) {
        cycles += launch.cycles.value;
        duration_us += launch.duration_us();
        measurement.spread = std::max(measurement.spread, launch.spread);
        // A repeated launch may have its analysis elsewhere.
        if (launch.cycles <= slowest || launch.analysis.bound.empty()) continue;
        slowest = launch.cycles;
        measurement.bound = launch.analysis.bound;
    }
    measurement.cycles = cycles;
    measurement.duration_us = json_number(duration_us);
    measurement.caveats = caveats_of(launches);
}

}  // namespace

Measurement measure(const RunResult& result) {
    Measurement measurement{.status = result.status};
    if (!result.launches.empty() && std::ranges::all_of(result.launches, &LaunchReport::completed))
        add_times(result.launches, measurement);
    std::set<std::string> codes;
    for (const Diagnostic& diagnostic : result.diagnostics) codes.emplace(name_of(diagnostic.code));
    measurement.codes.assign(codes.begin(), codes.end());
    auto error = std::ranges::find(result.diagnostics, Severity::Error, &Diagnostic::severity);
    // With --strict a warning is cause enough.
    if (error == result.diagnostics.end() && result.status == Status::Failed && result.exit_code == 0)
        error = result.diagnostics.begin();
    if (error != result.diagnostics.end()) {
        measurement.cause = name_of(error->code);
        measurement.problem = on_one_line(*error);
    } else if (!measurement.ok()) {
        measurement.cause = result.status == Status::Ok       ? "no-launch"
                            : result.status == Status::Failed ? "exit-code"
                                                              : name_of(result.status);
        measurement.problem = join(result.notes, " ");
    }
    // A program that launches nothing has no time to compare.
    if (result.status == Status::Ok && !measurement.cycles) measurement.status = Status::Failed;
    measurement.values_checked = !result.outputs.empty() && std::ranges::all_of(result.outputs, &OutputReport::checked);
    measurement.values_wrong =
        std::ranges::any_of(result.outputs, [](const OutputReport& output) { return output.mismatches > 0; });
    return measurement;
}

}  // namespace ascsim
