#include "sim/driver/pipeline/testbench.h"

#include <algorithm>

#include "sim/advice/advisor.h"
#include "sim/base/text.h"
#include "sim/checks/checks.h"
#include "sim/compiler/loader/source_lines.h"
#include "sim/driver/run_memory.h"
#include "sim/report/collect/statistics.h"
#include "sim/report/collect/trace.h"
#include "sim/report/collect/waveform.h"
#include "sim/report/folder/output_folder.h"
#include "sim/report/launch_store.h"

namespace ascsim {
namespace {

Advisor::Effort effort_for(const RunOptions& options) {
    if (options.gives_advice()) return Advisor::Effort::BoundAndAdvice;
    // The tables of a sweep show the bound.
    return options.quiet ? Advisor::Effort::Bound : Advisor::Effort::BoundIfShort;
}

}  // namespace

Testbench::Testbench(const ChipSpec& chip, const RunOptions& options, Subject subject,
                     std::vector<Suppression> suppressions)
    : chip_(chip),
      all_checks_(options.runs_checks()),
      subject_(subject),
      memory_(options.memory),
      sites_(user_frames_at),
      findings_(std::move(suppressions)),
      prints_(options.all_prints || options.out.empty() ? std::filesystem::path() : options.out / kPrintsFile),
      device_(chip,
              {.values = !options.timing_only,
               .timeout_seconds = options.timeout_seconds,
               .print = [this](std::string_view text) { prints_.add(text); }},
              sites_, findings_) {
    if (options.plain_checks && !options.timing_only) {
        checks_ =
            &add_listener<Checks>(chip, device_.memory(), sites_, findings_,
                                  CheckOptions{options.checks, subject, [this] { device_.become_copy(*checks_); }});
    }
    if (options.listener != nullptr) device_.add_listener(*options.listener);
    statistics_ = &add_listener<Statistics>(chip, sites_, options.quiet ? 0 : Statistics::kDefaultSlices);
    advisor_ = &add_listener<Advisor>(chip, device_, sites_, effort_for(options));
    if (options.trace && !options.out.empty()) trace_ = &add_listener<Trace>(chip, sites_, options.out / kTraceFile);
    if (!options.waveform.empty()) waveform_ = &add_listener<Waveform>(chip, options.waveform);
    device_.after_each_launch([this] { complete_launch_report(); });
}

Testbench::~Testbench() = default;

void Testbench::complete_launch_report() {
    LaunchReport& launch = statistics_->launches().back();
    launch.analysis = advisor_->take_analysis();
    timelines_.review(launch, findings_.launch_has_new_fault());
    if (store_ != nullptr) store_->offer(launch);
}

void Testbench::check_output(const Output& output) {
    if (checks_ != nullptr) checks_->check_output(output);
}

void Testbench::add_mismatch(Diagnostic mismatch, Address first_wrong) {
    if (checks_ != nullptr) checks_->add_last_store(mismatch, first_wrong);
    findings_.add(std::move(mismatch));
}

RunResult Testbench::finish() {
    if (checks_ != nullptr) checks_->finish();
    RunResult result;
    result.chip = chip_.name;
    result.chip_changes = chip_.timing_changes;
    result.notes = device_.notes();
    if (std::optional<std::string> note = prints_.finish()) result.notes.push_back(std::move(*note));
    if (advisor_->gave_up())
        result.notes.emplace_back(
            "`--timing-only --no-trace` skips the critical path of a long run. To see the bound, leave out "
            "`--no-trace`.");
    result.launches = std::move(statistics_->launches());
    timelines_.restore_slowest(result.launches);
    try {
        if (trace_ != nullptr) result.trace = trace_->finish();
        if (waveform_ != nullptr && !result.launches.empty()) waveform_->finish();
    } catch (const Error& error) {
        findings_.add_fatal(error.diagnostic);
    }
    if (const auto idle = findings_.idle_suppressions(); all_checks_ && !idle.empty())
        result.notes.push_back("`suppress` hid nothing with: " + join(idle) + ".");
    result.diagnostics = findings_.reported();
    if (subject_ != Subject::Program && result.launches.size() == 1) {
        for (Diagnostic& diagnostic : result.diagnostics) diagnostic.launches = {0};
    }
    // Wrong values come after their causes.
    std::stable_partition(result.diagnostics.begin(), result.diagnostics.end(),
                          [](const Diagnostic& each) { return each.code != Code::Mismatch; });
    result.status = status_of(result.diagnostics);
    const bool sound = result.status == Status::Ok;
    const bool recalled =
        sound && memory_ != nullptr && result.launches.size() == 1 && memory_->recall_advice(result.launches.front());
    if (!recalled) advisor_->explain(result.launches, sound);
    return result;
}

}  // namespace ascsim
