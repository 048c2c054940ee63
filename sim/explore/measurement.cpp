#include "sim/explore/measurement.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/base/text.h"
#include "sim/report/json.h"
#include "sim/report/path_names.h"

namespace ascsim {
namespace {

std::string on_one_line(const Diagnostic& error) {
    const std::string place = error.locations.empty() ? "" : stable_place(error.locations.front()) + ": ";
    return fmt::format("{}{}[{}]: {}", place, name_of(error.severity), name_of(error.code),
                       error.message.substr(0, error.message.find('\n')));
}

}  // namespace

Measurement measure(const RunResult& result) {
    Measurement measurement{.status = result.status};
    if (!result.launches.empty() && result.launches.front().completed) {
        const LaunchReport& launch = result.launches.front();
        measurement.cycles = launch.cycles.value;
        measurement.duration_us = json_number(launch.duration_us());
        measurement.bound = launch.analysis.bound;
        measurement.caveats = launch.caveats;
        measurement.spread = launch.spread;
    }
    std::set<std::string> codes;
    for (const Diagnostic& diagnostic : result.diagnostics) codes.emplace(name_of(diagnostic.code));
    measurement.codes.assign(codes.begin(), codes.end());
    auto error = std::ranges::find(result.diagnostics, Severity::Error, &Diagnostic::severity);
    // With --strict a warning is cause enough.
    if (error == result.diagnostics.end() && result.status == Status::Failed) error = result.diagnostics.begin();
    if (error != result.diagnostics.end()) {
        measurement.cause = name_of(error->code);
        measurement.problem = on_one_line(*error);
    } else if (result.status == Status::Internal) {
        measurement.cause = name_of(result.status);
        measurement.problem = join(result.notes, " ");
    }
    measurement.values_checked = !result.outputs.empty() && std::ranges::all_of(result.outputs, &OutputReport::checked);
    measurement.values_wrong =
        std::ranges::any_of(result.outputs, [](const OutputReport& output) { return output.mismatches > 0; });
    return measurement;
}

}  // namespace ascsim
