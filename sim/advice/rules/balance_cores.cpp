// Give every core the same work. It is estimated: in each loop that can be dealt out, all cores would end when one with
// an even share of its tiles does, if memory keeps up.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/advice/changes/work_split.h"
#include "sim/advice/rules/rules.h"

namespace ascsim {
namespace {

/// Nothing for a loop that cannot be dealt out again.
std::optional<double> balanced_time(const Evidence& launch, const Loop& loop) {
    // One core may have more to do because it gathers the results of the others, and all may read the same table.
    const bool keeps_its_cores = loop.cores == 1 ? launch.totals.signals_across_cores : !loop.addresses_differ;
    if (keeps_its_cores || loop.most_pieces <= 1) return std::nullopt;
    const auto cores = static_cast<double>(cores_used(launch, loop.kind));
    const double share = std::min(std::ceil(loop.pieces / cores - 1e-6), loop.most_pieces);
    const double at_mean_pace = std::accumulate(loop.times.begin(), loop.times.end(), 0.0) * share / loop.pieces;
    // However few tiles a core has, the first takes its whole way through the pipes.
    const double first = std::max(loop.first_piece, loop.longest / loop.most_pieces);
    const double at_own_pace = first + (loop.longest - first) * (share - 1) / (loop.most_pieces - 1);
    const double time = loop.even && loop.cores > 1 ? at_mean_pace : at_own_pace;
    const double knee = std::pow(std::pow(time, kKnee) + std::pow(loop.floor, kKnee), 1 / kKnee);
    return std::min(loop.longest, std::max(knee, at_mean_pace));
}

}  // namespace

std::optional<Proposal> advise_balance_cores(Evidence& launch) {
    const LaunchTotals& totals = launch.totals;
    const CoreUse& slowest = *std::ranges::max_element(totals.cores, {}, &CoreUse::finish);
    const CoreKind kind = launch.chip.kind_of(slowest.id);
    double work = 0;
    const CoreUse* busiest = &slowest;
    for (const CoreUse& core : totals.cores) {
        if (core.blocks == 0 || launch.chip.kind_of(core.id) != kind) continue;
        work += static_cast<double>(core.work.value);
        if (core.work > busiest->work) busiest = &core;
    }
    if (work == 0) return std::nullopt;

    // A core that merely waits its turn for memory ends late too, so the work itself has to be uneven.
    const std::int64_t used = cores_used(launch, kind);
    const double excess = static_cast<double>(busiest->work.value * used) / work;
    const double at_best = launch.working_time() / excess;
    if (launch.gain_at(at_best) < kLeastGain) return std::nullopt;
    const WorkSplit split(launch);
    std::vector<SiteId> sites;
    for (const Loop* loop : split.loops()) {
        if (balanced_time(launch, *loop).value_or(loop->longest) < loop->longest) sites.push_back(loop->lead.site);
    }
    const double saved = split.saved([&](const Loop& loop) { return balanced_time(launch, loop); });

    const bool last_round_is_short = busiest->blocks > 1 && launch.block_dim % used != 0;
    const std::string remedy =
        last_round_is_short
            ? fmt::format(
                  "It runs {} of the {} blocks. Launch one block for each core instead, and divide the work evenly.",
                  busiest->blocks, launch.block_dim)
            : "Divide the work evenly, so that the cores differ by at most one tile.";
    return Proposal{fmt::format("{} has {:.2f} times the work of the average core, and the launch waits for it. {}",
                                launch.chip.core_name(busiest->id), excess, remedy),
                    launch.gain_at(std::max(launch.working_time() - saved, at_best)), sites, true};
}

}  // namespace ascsim
