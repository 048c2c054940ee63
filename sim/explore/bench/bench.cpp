#include "sim/explore/bench/bench.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/base/text.h"
#include "sim/explore/xml.h"
#include "sim/report/caveats.h"
#include "sim/report/formats/diagnostic_text.h"

namespace ascsim {
namespace {

using Change = BenchCase::Change;

/// A run with changed timing may be held against the plain chip's baseline: its caveat names the changes.
bool is_for_other_chip(const BaselineCase& before, const BaselineCase& now) {
    return (!before.chip.empty() && !equal_ignoring_case(before.chip, now.chip)) ||
           (!before.chip_changes.empty() && before.chip_changes != now.chip_changes);
}

std::string chip_of(const BaselineCase& each) {
    return each.chip_changes.empty() ? each.chip : fmt::format("{} with {}", each.chip, each.chip_changes);
}

/// From the outputs themselves, since `suppress` can hide a mismatch.
std::string values_of(const RunResult& result) {
    const auto is_wrong = [](const OutputReport& output) { return output.mismatches > 0; };
    if (std::ranges::any_of(result.outputs, is_wrong))
        return result.status == Status::Ok ? "wrong (suppressed)" : "wrong";
    const auto unchecked = std::ranges::count(result.outputs, false, &OutputReport::checked);
    if (unchecked == std::ssize(result.outputs)) return "unchecked";
    return unchecked == 0 ? "right" : fmt::format("{} of {} unchecked", unchecked, result.outputs.size());
}

std::string cases_not_run(const std::vector<BenchCase>& cases, Baseline baseline) {
    for (const BenchCase& each : cases) baseline.erase(each.name);
    if (baseline.empty()) return {};
    std::vector<std::string> names;
    for (const auto& [name, figures] : baseline) names.push_back(name);
    return fmt::format("In the baseline, but not run: {}\n", some_names(names));
}

Change change_of(const BenchCase& each, double tolerance) {
    if (!each.now.ok()) return Change::Broken;
    if (!each.before) return Change::New;
    if (each.before->model != each.record.model) return Change::OtherModel;
    if (is_for_other_chip(*each.before, each.record)) return Change::OtherChip;
    if (each.now.duration_us > each.before->duration_us * (1 + tolerance)) return Change::Slower;
    return each.now.duration_us < each.before->duration_us * (1 - tolerance) ? Change::Faster : Change::Same;
}

/// It names no case, so that it can be printed once for all.
Diagnostic other_model(std::int64_t recorded) {
    return {Code::InvalidInput,
            fmt::format(
                "the baseline is from timing model {}, and this ascsim has model {}, so the times cannot be compared",
                recorded, kTimingModel),
            recorded > kTimingModel
                ? "upgrade ascsim to the release that recorded the baseline"
                : "run this command with --update on kernels that passed with the earlier ascsim, and commit the "
                  "baseline together with the upgrade"};
}

std::string change_text(const BenchCase& each) {
    if (!each.before || !each.now.cycles || is_for_other_chip(*each.before, each.record) ||
        each.before->model != each.record.model || each.before->duration_us == 0)
        return "-";
    return fmt::format("{:+.2f}%", 100 * (each.now.duration_us / each.before->duration_us - 1));
}

std::string verdict_of(const BenchCase& each) {
    switch (each.change) {
        case Change::Same: return "ok";
        case Change::Faster: return "faster";
        case Change::Slower: return "slower";
        case Change::New: return "new";
        case Change::OtherChip: return "other chip";
        case Change::OtherModel: return "other model";
        case Change::Broken: break;
    }
    return std::string(name_of(each.now.status));
}

std::string junit_case(const BenchCase& each) {
    std::string body;
    const auto error = std::ranges::find(each.diagnostics, Severity::Error, &Diagnostic::severity);
    if (each.status != Status::Ok) {
        std::string details;
        for (const Diagnostic& diagnostic : each.diagnostics) details += diagnostic_text(diagnostic, {});
        const bool known = error != each.diagnostics.end();
        body = fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n",
                           each.status == Status::Failed ? "failure" : "error",
                           known ? name_of(error->code) : each.now.cause,
                           xml_text(known ? split(error->message, '\n').front() : each.now.problem), xml_text(details));
    }
    if (each.now.cycles) {
        std::vector<std::string> lines{fmt::format("{} cycles, {} us, change {}, values {}", *each.now.cycles,
                                                   each.now.duration_us, change_text(each), each.values)};
        lines.insert(lines.end(), each.caveats.begin(), each.caveats.end());
        body += fmt::format("      <system-out>{}</system-out>\n", xml_text(join(lines, "\n")));
    }
    return fmt::format("    <testcase classname=\"ascsim.bench\" name=\"{}\">\n{}    </testcase>\n",
                       xml_text(each.name), body);
}

}  // namespace

BenchCase judge_case(const std::string& name, const std::filesystem::path& run_file, const RunResult& result,
                     const Baseline& baseline, const BenchRules& rules) {
    BenchCase judged{.name = name,
                     .now = measure(result),
                     .values = values_of(result),
                     .caveats = caveats_of(result.launches),
                     .diagnostics = result.diagnostics};
    judged.record = {result.chip, judged.now.cycles.value_or(0), judged.now.duration_us, result.chip_changes,
                     kTimingModel};
    if (const auto found = baseline.find(name); found != baseline.end()) judged.before = found->second;
    judged.change = change_of(judged, rules.tolerance);
    if (!rules.recording && judged.change == Change::New) {
        judged.diagnostics.push_back({Code::InvalidInput,
                                      fmt::format("the baseline has no case '{}'", name),
                                      "record it with --update",
                                      {{run_file}}});
    } else if (!rules.recording && judged.change == Change::OtherModel && judged.before) {
        judged.diagnostics.push_back(other_model(judged.before->model));
    } else if (!rules.recording && judged.change == Change::OtherChip && judged.before) {
        judged.diagnostics.push_back(
            {Code::InvalidInput,
             fmt::format("the baseline of {} is for the chip {}, and this run for {}", name, chip_of(*judged.before),
                         chip_of(judged.record)),
             "choose the baseline's chip with --chip and --set, or record this one with --update",
             {{run_file}}});
    } else if (!rules.recording && judged.change == Change::Slower && judged.before) {
        const BaselineCase& before = *judged.before;
        judged.diagnostics.push_back({Code::Regression,
                                      fmt::format("{} takes {} instead of {} ({}); the tolerance is {:g}%", name,
                                                  time_text(judged.now.duration_us), time_text(before.duration_us),
                                                  change_text(judged), 100 * rules.tolerance),
                                      "if that is intended, record it with --update",
                                      {{run_file}}});
    }
    judged.status = std::max(judged.now.status, status_of(judged.diagnostics));
    return judged;
}

std::string bench_table(const std::vector<BenchCase>& cases, const Baseline& baseline, const Style& style) {
    std::vector<std::vector<std::string>> rows{{"case", "baseline", "now", "change", "values", "result"}};
    std::map<std::string, int> counts;
    for (const BenchCase& each : cases) {
        const std::string verdict = verdict_of(each);
        ++counts[verdict];
        rows.push_back(
            {printable(each.name), each.before ? time_text(each.before->duration_us) : "-",
             each.now.cycles ? time_text(each.now.duration_us) : "-", change_text(each), each.values,
             style.paint(each.status == Status::Ok ? Colour::Green : Colour::Red,
                         each.change == Change::Broken ? fmt::format("{} ({})", verdict, each.now.cause) : verdict)});
    }
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [verdict, count] : counts) parts.push_back(fmt::format("{} {}", count, verdict));
    return table(rows, "lrrrll", "") + fmt::format("\n{}: {}\n", counted(std::ssize(cases), "case"), join(parts)) +
           cases_not_run(cases, baseline) + caveat_lines(caveats_of(cases), style);
}

std::string bench_junit(const std::vector<BenchCase>& cases) {
    const auto failures = std::ranges::count(cases, Status::Failed, &BenchCase::status);
    const auto errors = std::ssize(cases) - failures - std::ranges::count(cases, Status::Ok, &BenchCase::status);
    const std::string counts =
        fmt::format(R"(name="ascsim bench" tests="{}" failures="{}" errors="{}")", cases.size(), failures, errors);
    std::string xml =
        fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n", counts);
    for (const BenchCase& each : cases) xml += junit_case(each);
    return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace ascsim
