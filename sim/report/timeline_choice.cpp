#include "sim/report/timeline_choice.h"

#include <utility>

namespace ascsim {

void TimelineChoice::review(LaunchReport& launch, bool has_new_fault) {
    const std::size_t index = launches_++;
    if (!launch.has_timeline()) return;
    const auto [entry, first_of_kernel] = slowest_.try_emplace(launch.kernel);
    const bool chosen = index < kFirstLaunches || first_of_kernel || !launch.completed ||
                        (has_new_fault && faulty_++ < kFaultyLaunches);
    if (const Cycles duration = launch.cycles + launch.overhead; duration > entry->second.duration) {
        entry->second = {index, duration, chosen ? std::nullopt : std::optional(launch)};
    }
    if (chosen) return;
    for (CoreReport& core : launch.cores) core.timeline = {};
}

void TimelineChoice::restore_slowest(std::vector<LaunchReport>& launches) {
    for (auto& entry : slowest_) {
        Slowest& slowest = entry.second;
        if (slowest.copy) launches.at(slowest.index) = std::move(*slowest.copy);
    }
    slowest_.clear();
}

}  // namespace ascsim
