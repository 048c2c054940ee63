#include "sim/suite/case_result.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/archive.h"
#include "sim/base/text.h"
#include "sim/driver/guessed_run.h"
#include "sim/explore/measurement.h"

namespace ascsim {
namespace {

/// A value near the middle between two integers may be rounded either way, by the kernel or by the reference.
constexpr std::int64_t kElementsForEachTie = 100;

bool differs_only_at_ties(const CaseResult& planned, const RunResult& run) {
    const auto is_near = [&](const OutputReport& output) {
        return output.mismatches == 0 ||
               (std::ranges::count(planned.quantised, output.name) != 0 && output.max_abs_error <= 1 &&
                output.mismatches <= output.elements / kElementsForEachTie);
    };
    return std::ranges::all_of(run.outputs, is_near) && !run.diagnostics.empty() &&
           std::ranges::all_of(run.diagnostics, [](const Diagnostic& each) { return each.code == Code::Mismatch; });
}

/// Invalid offsets that make two cores store in one place can make one core do so twice.
bool also_races_between_cores(const Diagnostic& race, const RunResult& run) {
    return race.code == Code::Race && std::ranges::any_of(run.diagnostics, [&](const Diagnostic& each) {
               return each.code == Code::GmRace && !each.locations.empty() && !race.locations.empty() &&
                      each.locations[0].file == race.locations[0].file &&
                      each.locations[0].line == race.locations[0].line;
           });
}

void judge_clean_run(CaseResult& planned, const RunResult& run, bool strict) {
    std::vector<std::string> unchecked;
    for (const OutputReport& output : run.outputs) {
        if (!output.checked) unchecked.push_back(output.name);
    }
    planned.verdict = unchecked.size() == run.outputs.size() ? CaseVerdict::Unchecked : CaseVerdict::Passed;
    if (planned.verdict == CaseVerdict::Passed && !unchecked.empty())
        planned.reason = fmt::format("the reference gives no values for {}", join(unchecked));
    if (strict && planned.has_reference && planned.verdict == CaseVerdict::Unchecked) planned.status = Status::Failed;
    if (planned.shape_difference.empty()) return;
    planned.reason += (planned.reason.empty() ? "" : "; ") + planned.shape_difference;
    if (strict) planned.status = Status::Failed;
}

}  // namespace

void archive_members(Archive& archive, CaseResult& one) {
    archive(one.name, one.where, one.verdict, one.reason, one.doubt, one.shape_difference, one.input, one.run_file,
            one.quantised, one.has_reference, one.diagnostics, one.status);
}

void archive_members(Archive& archive, ProjectResult& one) { archive(one.name, one.cases, one.notes); }

void judge_run(CaseResult& planned, const RunResult& run, bool strict) {
    if (run.status == Status::Failed && differs_only_at_ties(planned, run)) {
        planned.reason = "under 1% of the quantised values differ, and only by 1";
        return judge_clean_run(planned, run, strict);
    }
    planned.diagnostics = run.diagnostics;
    if (run.status == Status::Ok) return judge_clean_run(planned, run, strict);

    const auto is_own_fault = [&](const Diagnostic& each) {
        return each.severity == Severity::Error && each.code != Code::Mismatch && !may_come_from_guess(each) &&
               !also_races_between_cores(each, run);
    };
    planned.reason = measure(run).problem;
    planned.status = run.status;
    planned.verdict = run.status == Status::Failed ? CaseVerdict::Failed : CaseVerdict::Error;
    if (planned.doubt.empty() || run.status == Status::Internal || std::ranges::any_of(run.diagnostics, is_own_fault))
        return;
    planned.verdict = CaseVerdict::Inconclusive;
    planned.status = strict ? Status::Failed : Status::Ok;
}

}  // namespace ascsim
