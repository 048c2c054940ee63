// Give every core the same work. It is estimated: all would end when the average one does, if memory keeps up.
#include <fmt/core.h>

#include <algorithm>

#include "sim/advice/rules.h"

namespace ascsim {
namespace {

SiteId heaviest_site(const Path& path) {
    const auto time_at_a_line = [](const PathPart& part) { return part.site == SiteId::None ? Cycles(0) : part.time; };
    return std::ranges::max_element(path.parts, {}, time_at_a_line)->site;
}

}  // namespace

std::optional<Proposal> advise_balance_cores(Evidence& launch) {
    const Census& census = launch.census;
    // One core may have more to do because it gathers the results of the others.
    if (census.last_meeting > census.first_work) return std::nullopt;
    const CoreUse& slowest = *std::ranges::max_element(census.cores, {}, &CoreUse::finish);
    double cores = 0;
    double work = 0;
    double time = 0;
    const CoreUse* busiest = &slowest;
    for (const CoreUse& core : census.cores) {
        if (core.blocks == 0 || launch.chip.kind_of(core.id) != launch.chip.kind_of(slowest.id)) continue;
        ++cores;
        work += static_cast<double>(core.work.value);
        time += static_cast<double>(std::max(core.finish - census.first_work, Cycles(0)).value);
        if (core.work > busiest->work) busiest = &core;
    }
    if (work == 0) return std::nullopt;

    // A core that merely waits its turn for memory ends late too, so the work itself has to be uneven.
    const double excess = static_cast<double>(busiest->work.value) * cores / work;
    const double balanced = std::max({time / cores, launch.working_time() / excess, launch.memory_floor()});
    const auto used = static_cast<std::int64_t>(cores);
    const bool last_round_is_short = busiest->blocks > 1 && launch.block_dim % used != 0;
    const std::string remedy = last_round_is_short
                                   ? fmt::format(
                                         "It runs {} of the {} blocks: launch one block for each core instead, "
                                         "and share the work out evenly.",
                                         busiest->blocks, launch.block_dim)
                                   : "Share the work out evenly, so that no core has more than a tile above another.";
    return Proposal{fmt::format("{} has {:.2f} times the work of the average core, and the launch waits for it. {}",
                                launch.chip.core_name(busiest->id), excess, remedy),
                    launch.gain_at(balanced),
                    {heaviest_site(launch.path)},
                    true};
}

}  // namespace ascsim
