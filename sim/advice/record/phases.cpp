#include "sim/advice/record/phases.h"

#include <algorithm>
#include <utility>

namespace ascsim {

void PhaseLog::worked_until(CoreId core, Cycles end) {
    if (!whole_) return;
    Cycles& last = phases_.back()[index_of(core)].end;
    last = std::max(last, end);
    has_work_ = true;
}

void PhaseLog::add(CoreId core, const SiteRun& one) {
    if (!whole_) return;
    std::vector<SiteRun>& runs = phases_.back()[index_of(core)].runs;
    const auto run = std::find_if(runs.rbegin(), runs.rend(), [&](const SiteRun& each) {
        return each.site == one.site && each.stores == one.stores;
    });
    if (run == runs.rend()) return runs.push_back(one);
    run->count += one.count;
    run->bytes += one.bytes;
    run->largest = std::max(run->largest, one.largest);
    run->reach = {std::min(run->reach.begin, one.reach.begin), std::max(run->reach.end, one.reach.end)};
    run->hbm_work += one.hbm_work;
    run->last_issue = one.last_issue;
    run->end = one.end;
}

void PhaseLog::all_cores_met() {
    constexpr std::size_t kMostPhases = 128;
    if (!std::exchange(has_work_, false)) return;
    whole_ = phases_.size() < kMostPhases;
    if (whole_) phases_.push_back(Phase(phases_.back().size()));
}

}  // namespace ascsim
