// Advice on SIMT functions. It is estimated from the totals of their phases, since a replay cannot run their code.
#include <fmt/core.h>

#include <algorithm>

#include "sim/advice/rules/rules.h"

namespace ascsim {
namespace {

/// The gain if a function's totals were these.
double gain_with(Evidence& launch, const ThreadUseTotals& function, const ThreadTotals& changed) {
    const auto before = static_cast<double>(phase_time(launch.chip.threads, function.totals));
    if (before == 0) return 0;
    const double share = 1 - static_cast<double>(phase_time(launch.chip.threads, changed)) / before;
    const auto cores = std::ranges::count_if(launch.totals.cores, [](const CoreUse& core) { return core.blocks > 0; });
    const double saved = share * before / Rate::kScale / static_cast<double>(std::max<std::int64_t>(cores, 1));
    return launch.gain_at(std::max(launch.working_time() - saved, launch.memory_floor()));
}

void keep_better(std::optional<Proposal>& best, Proposal proposal) {
    if (!best || proposal.gain > best->gain) best = std::move(proposal);
}

}  // namespace

// Only for evenly spaced accesses: where data chooses the addresses, as in a gather, no order of threads helps.
std::optional<Proposal> advise_coalesce(Evidence& launch) {
    std::optional<Proposal> best;
    for (const auto& [call, function] : launch.totals.threads) {
        ThreadTotals changed = function.totals;
        std::vector<SiteId> sites;
        const ThreadLine* worst = nullptr;
        for (const auto& [site, line] : function.lines) {
            if (line.scatter * 4 <= line.transfer) continue;
            changed.transfer -= line.scatter;
            const bool is_worst = worst == nullptr || line.scatter > worst->scatter;
            sites.insert(is_worst ? sites.begin() : sites.end(), site);
            if (is_worst) worst = &line;
        }
        if (worst == nullptr) continue;
        keep_better(
            best,
            {fmt::format(
                 "On average, the accesses of a warp here touch {} lines of GM, although {} would be enough for their "
                 "bytes. Make adjacent threads access adjacent elements, or pass the data through an array in UB.",
                 worst->lines / worst->accesses, divide_up(worst->needed_lines, worst->accesses)),
             gain_with(launch, function, changed), sites, true});
    }
    return best;
}

std::optional<Proposal> advise_more_threads(Evidence& launch) {
    // Each thread must have a loop whose iterations further threads can take.
    constexpr std::int64_t kLeastPasses = 2;
    std::optional<Proposal> best;
    for (const auto& [call, function] : launch.totals.threads) {
        std::int64_t passes = 0;
        for (const auto& [site, line] : function.lines) passes = std::max(passes, line.stores / function.warps);
        if (passes < kLeastPasses || function.threads >= kMostThreads) continue;
        const std::int64_t proposed = std::min<std::int64_t>(round_up(function.threads * passes, kWarpSize),
                                                             function.threads < 1024 ? 1024 : kMostThreads);
        ThreadTotals changed = function.totals;
        changed.latency = changed.latency * function.threads / proposed;
        const std::string bound =
            proposed > function.bound ? fmt::format(", with __launch_bounds__({})", proposed) : "";
        keep_better(best, {fmt::format("The {} threads of a block spend much of their time waiting, and there are too "
                                       "few warps to hide this latency. Start {} threads{}.",
                                       function.threads, proposed, bound),
                           gain_with(launch, function, changed),
                           {call == SiteId::None ? function.lines.begin()->first : call},
                           true});
    }
    return best;
}

}  // namespace ascsim
