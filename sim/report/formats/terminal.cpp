#include "sim/report/formats/terminal.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/brief_name.h"
#include "sim/report/caveats.h"
#include "sim/report/formats/text_timeline.h"
#include "sim/report/path_names.h"

namespace ascsim {
namespace {

using Rows = std::vector<std::vector<std::string>>;

constexpr int kBarWidth = 20;
constexpr std::size_t kPathLinesShown = 3;

std::string bar(double share, Pipe pipe, const Style& style) {
    const auto filled = static_cast<std::size_t>(std::lround(std::clamp(share, 0.0, 1.0) * kBarWidth));
    return style.paint(colour_of(pipe), std::string(filled, '#')) +
           style.paint(Colour::Dim, std::string(kBarWidth - filled, '.'));
}

std::string pipe_table(const LaunchReport& launch, const CoreGroup& group, const Style& style) {
    Rows rows;
    for (const Pipe pipe : group.pipes) {
        const PipeUsage& usage = group.usage.of(pipe);
        const double share = group.usage.share(usage.busy);
        std::string work = usage.instructions > 0 ? counted(usage.instructions, "instruction") : "";
        if (usage.moved > Bytes(0)) work += ", " + counted(usage.moved.value, "byte");
        rows.push_back({std::string(name_of(pipe)), time_text(launch.mean_us(usage.busy, group)), percent_text(share),
                        bar(share, pipe, style), work});
    }
    rows.push_back({"overlap", time_text(launch.mean_us(group.usage.overlap, group)),
                    percent_text(group.usage.share(group.usage.overlap))});
    return table(rows, "lrrll");
}

std::string kind_section(const LaunchReport& launch, CoreKind kind, const Style& style) {
    const CoreGroup group = launch.group(kind);
    if (group.cores == 0) return {};
    const std::string cores = counted(group.cores, kind == CoreKind::Cube ? "cube core" : "vector core");
    std::string text = fmt::format("\n  {}, {}{}\n", cores, time_text(launch.mean_us(group.usage.time, group)),
                                   group.cores > 1 ? " each on average" : "");
    return text + pipe_table(launch, group, style);
}

std::string place_for_people(const Location& location) {
    return location.file.empty() ? "" : fmt::format("{}:{}", printable(short_path(location.file)), location.line);
}

std::string advice_text(const Advice& advice, const Style& style) {
    const std::string place = advice.locations.empty() ? "" : place_for_people(advice.locations.front());
    const std::string gain =
        fmt::format("saves about {:.0f}%{}", 100 * advice.gain, advice.estimated ? " (estimated)" : "");
    return fmt::format("  {}{}{} {}\n", place, place.empty() ? "" : ": ",
                       style.paint(Colour::Cyan, fmt::format("advice[{}]:", advice.rule)),
                       style.paint(Colour::Bold, gain)) +
           wrapped(printable(with_short_paths(advice.message)), "    ", style.width);
}

std::string analysis_section(const Analysis& analysis, const Style& style) {
    std::string text;
    if (!analysis.verdict.empty()) text += wrapped(printable(with_short_paths(analysis.verdict)), "  ", style.width);
    Rows rows;
    for (const PathShare& part : analysis.by_line) {
        if (part.at.file.empty() || rows.size() == kPathLinesShown) continue;
        rows.push_back({percent_text(part.share), part.resource, place_for_people(part.at)});
    }
    if (!rows.empty()) text += "  Lines that take most of the critical path:\n" + table(rows, "rll", "    ");
    for (const Advice& advice : analysis.advice) text += "\n" + advice_text(advice, style);
    return text.empty() ? text : "\n" + text;
}

std::string launch_section(const LaunchReport& launch, const std::string& chip, const Style& style) {
    std::string text = fmt::format("{} on {}, {}: ", style.paint(Colour::Bold, printable(brief_name(launch.kernel))),
                                   printable(chip), counted(launch.block_dim, "block"));
    const std::string deduced =
        launch.type_deduced ? fmt::format("  Kernel type: {}, deduced from its calls\n", launch.kernel_type) : "";
    if (!launch.completed) {
        return fmt::format("{}{} after {}\n{}", text, style.paint(Colour::Red, "stopped"),
                           counted(launch.cycles.value, "cycle"), deduced);
    }
    text += fmt::format("{} ({}, then {} for the launch)\n", style.paint(Colour::Bold, time_text(launch.duration_us())),
                        counted(launch.cycles.value, "cycle"), time_text(launch.microseconds(launch.overhead)));
    if (const std::string range = range_text(launch); !range.empty())
        text += fmt::format("  On the chip, expect {} us (80% interval)\n", range);
    text += deduced + kind_section(launch, CoreKind::Cube, style) + kind_section(launch, CoreKind::Vector, style);
    if (const std::string timeline = launch_timeline(launch, style); !timeline.empty()) text += "\n" + timeline;
    return text + analysis_section(launch.analysis, style);
}

/// The launches of one kernel.
struct KernelTotal {
    const LaunchReport* first = nullptr;
    std::int64_t launches = 0;
    double duration_us = 0;
};

std::vector<KernelTotal> totals_by_kernel(const std::vector<LaunchReport>& launches) {
    std::vector<KernelTotal> totals;
    for (const LaunchReport& launch : launches) {
        auto total = std::find_if(totals.begin(), totals.end(), [&](const KernelTotal& known) {
            return known.first->kernel == launch.kernel && launch.completed;
        });
        if (total == totals.end()) total = totals.insert(total, {&launch});
        ++total->launches;
        total->duration_us += launch.duration_us();
    }
    return totals;
}

std::string launches_section(const RunResult& result, const Style& style) {
    std::string text;
    Rows rows{{"kernel", "launches", "total", "mean"}};
    double duration_us = 0;
    for (const KernelTotal& total : totals_by_kernel(result.launches)) {
        text += launch_section(*total.first, result.chip, style) + "\n";
        rows.push_back({printable(brief_name(total.first->kernel)), grouped(total.launches),
                        time_text(total.duration_us),
                        time_text(total.duration_us / static_cast<double>(total.launches))});
        duration_us += total.duration_us;
    }
    if (result.launches.size() <= 1) return text;
    return text + fmt::format("{} launches, {} in all; the first launch of each kernel is shown above\n{}\n",
                              result.launches.size(), style.paint(Colour::Bold, time_text(duration_us)),
                              table(rows, "lrrr"));
}

std::string output_line(const OutputReport& output, const Style& style) {
    const std::string name = printable(output.name);
    if (!output.checked) return fmt::format("{}: not checked\n", name);
    if (output.elements == 0) return fmt::format("{}: has no values\n", name);
    const std::string outcome =
        output.mismatches == 0
            ? style.paint(Colour::Green, output.elements == 1
                                             ? "the value is right"
                                             : fmt::format("all {} values are right", grouped(output.elements)))
            : style.paint(Colour::Red, fmt::format("{} of {} values are wrong", grouped(output.mismatches),
                                                   grouped(output.elements)));
    if (!std::isfinite(output.max_abs_error))
        return fmt::format("{}: {} (NaN or infinity among them)\n", name, outcome);
    return fmt::format("{}: {} (largest error {:.3g})\n", name, outcome, output.max_abs_error);
}

std::string status_line(const RunResult& result, const Style& style) {
    const auto is_error = [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Error; };
    const std::int64_t errors = std::count_if(result.diagnostics.begin(), result.diagnostics.end(), is_error);
    const std::int64_t warnings = static_cast<std::int64_t>(result.diagnostics.size()) - errors;
    std::string text =
        "status: " + style.paint(result.status == Status::Ok ? Colour::Green : Colour::Red, name_of(result.status));
    if (errors > 0) text += ", " + counted(errors, "error");
    if (warnings > 0) text += ", " + counted(warnings, "warning");
    return text + "\n";
}

}  // namespace

std::string terminal_report(const RunResult& result, const Style& style) {
    if (result.launches.empty()) return {};
    std::string text = launches_section(result, style);
    for (const OutputReport& output : result.outputs) text += output_line(output, style);
    text += caveat_lines(caveats_of(result.launches), style);
    for (const std::string& note : result.notes) text += wrapped("note: " + printable(note), "", style.width);
    if (const auto cut = result.trace.value_or(TraceTotals{}); cut.cut_at_us) {
        text += fmt::format("note: the trace is capped at {}, so it shows only the first {}\n",
                            counted(cut.events, "event"), time_text(*cut.cut_at_us));
    }
    return text + status_line(result, style);
}

}  // namespace ascsim
