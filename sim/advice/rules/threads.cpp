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

/// How often each warp stores to GM at the line where it does so most.
std::int64_t passes_of(const ThreadUseTotals& function) {
    std::int64_t passes = 0;
    for (const auto& [site, line] : function.lines) passes = std::max(passes, line.stores / function.warps);
    return passes;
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

std::optional<Proposal> advise_cores_for_threads(Evidence& launch) {
    const ChipSpec& chip = launch.chip;
    const std::int64_t used = std::ssize(launch.record.cores);
    const std::int64_t available = chip.core(CoreKind::Vector).count;
    const auto time_of = [&](const auto& each) { return phase_time(chip.threads, each.second.totals); };
    const auto& longest = *std::ranges::max_element(launch.totals.threads, {}, time_of);
    const auto& [call, function] = longest;
    if (used != launch.block_dim || launch.totals.signals_across_cores || passes_of(function) < 2) return std::nullopt;

    // Each line comes from HBM, or goes there, at least once.
    const auto floor = static_cast<double>(chip.memory.hbm_rate.time(launch.totals.gm_bytes()).value);
    const double before = static_cast<double>(time_of(longest)) / Rate::kScale / static_cast<double>(used);
    const Cycles per_block = chip.launch.per_block + (launch.totals.fetched_code ? chip.memory.cold_turn : Cycles(0));
    std::int64_t best = 0;
    double best_time = before;
    for (std::int64_t blocks = 2 * used; blocks <= std::min(available, used * passes_of(function)); blocks += used) {
        const double time = std::max(before * static_cast<double>(used) / static_cast<double>(blocks), floor) +
                            static_cast<double>((per_block * (blocks - used)).value);
        if (time >= best_time) continue;
        best = blocks;
        best_time = time;
    }
    if (best == 0) return std::nullopt;
    return Proposal{fmt::format("The launch uses {} of the chip's {} vector cores, and each thread loops over {} "
                                "results. Launch {} blocks, and divide the loop among them with blockIdx and gridDim.",
                                used, available, passes_of(function), best),
                    launch.gain_at(launch.working_time() - before + best_time),
                    {call == SiteId::None ? function.lines.begin()->first : call},
                    true};
}

std::optional<Proposal> advise_more_threads(Evidence& launch) {
    // Each thread must have a loop whose iterations further threads can take.
    constexpr std::int64_t kLeastPasses = 2;
    std::optional<Proposal> best;
    for (const auto& [call, function] : launch.totals.threads) {
        const std::int64_t passes = passes_of(function);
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
