#include "sim/checks/trials/discard_trial.h"

namespace ascsim {

DiscardTrial::DiscardTrial(const TrialBench& given, const Question& question)
    : Trial(given), as_uninit_(question.as_uninit) {
    for (const ReadBytes& read : question.reads) reads_[{read.site, read.core}].assign({read.begin, read.end}, true);
}

void DiscardTrial::executing(const Step& step, CoreState& /*state*/) {
    const auto found = reads_.find({step.command.site, step.core});
    if (found == reads_.end()) return;
    Storage& storage = bench.memory.storage();
    for (const Access& access : step.command.instruction->footprint) {
        if (access.space != Space::Gm || access.writes()) continue;
        found->second.for_each_in(access.hull(), [&](Range part, bool /*read*/) { marked_.push_back(part); });
    }
    for (const Range part : marked_) storage.for_each_uninit_run(part, [&](Range run) { were_uninit_.push_back(run); });
    for (const Range part : marked_) storage.set_uninit(part, as_uninit_);
}

void DiscardTrial::retired(const Step& /*step*/) {
    Storage& storage = bench.memory.storage();
    for (const Range part : marked_) storage.set_uninit(part, false);
    for (const Range run : were_uninit_) storage.set_uninit(run, true);
    marked_.clear();
    were_uninit_.clear();
}

void DiscardTrial::launch_finished(const LaunchEnd& event) {
    if (event.outcome != LaunchOutcome::Completed) Snapshot::give_up();
    for (const auto& [begin, allocation] : bench.memory.allocations()) {
        if (allocation.role != bench.results) continue;
        bench.memory.storage().for_each_uninit_run(allocation.range,
                                                   [&](Range run) { uninit_.in_results += run.size(); });
    }
    conclude(uninit_);
}

}  // namespace ascsim
