#include "sim/runtime/issue/step_costs.h"

#include <algorithm>

#include "models/timing/scalar_timing.h"

namespace ascsim {

std::size_t StepCosts::first_of(const CodeTable& table, CodeAddress place) {
    const auto [known, is_new] = firsts_.try_emplace({place.image, place.offset}, steps_.size());
    if (is_new) add(table);
    return known->second;
}

void StepCosts::add(const CodeTable& table) {
    const auto* operations = reinterpret_cast<const ScalarOperation*>(&table + 1);
    const auto* copies = reinterpret_cast<const std::uint32_t*>(operations + table.operations);
    const auto* lines = reinterpret_cast<const CodeTable::Line*>(copies + table.steps);
    const auto* names = reinterpret_cast<const char*>(lines + table.lines);
    std::vector<SiteId> sites;
    for (const CodeTable::Line& line : std::span(lines, table.lines))
        sites.push_back(line.number == 0 ? SiteId::None
                                         : sites_.intern(names + line.file, static_cast<int>(line.number)));

    const std::size_t first = steps_.size();
    steps_.resize(first + table.steps);
    const std::span code(operations, table.operations);
    for (const ScalarOperation& operation : code) {
        StepCost& step = steps_[first + operation.step];
        step.operations += operation.kind >= ScalarOperation::Kind::Integer ? 1 : 0;
        if (operation.kind == ScalarOperation::Kind::RunTimeCall) step.sizes = StepCost::Sizes::RunTime;
        if (operation.kind == ScalarOperation::Kind::ChangingCall) step.sizes = StepCost::Sizes::Changing;
    }
    for (const ScalarCharge& charge : schedule_scalar_code(code, pipeline_)) {
        std::vector<StepCost::Share>& shares = steps_[first + charge.step].shares;
        const auto known = std::ranges::find(shares, sites[charge.line], &StepCost::Share::site);
        StepCost::Share& share =
            known == shares.end() ? shares.emplace_back(StepCost::Share{sites[charge.line]}) : *known;
        share.time += charge.time;
    }
    for (std::size_t step = 0; step < table.steps; ++step) {
        for (StepCost::Share& share : steps_[first + step].shares) share.time /= copies[step];
    }
}

}  // namespace ascsim
