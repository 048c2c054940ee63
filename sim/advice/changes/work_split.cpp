#include "sim/advice/changes/work_split.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "sim/advice/changes/dependence.h"

namespace ascsim {
namespace {

double as_double(Cycles time) { return static_cast<double>(time.value); }

/// Numbers the sites so that those have one number whose copies take turns on some core.
std::map<SiteId, SiteId> loop_numbers(const Phase& phase) {
    std::map<SiteId, SiteId> numbers;
    for (const CorePhase& core : phase) {
        std::vector<SiteRun> runs = core.runs;
        std::ranges::sort(runs, {}, &SiteRun::first_issue);
        SiteId open = SiteId::None;
        Cycles open_until;
        for (const SiteRun& run : runs) {
            const SiteId own = numbers.try_emplace(run.site, run.site).first->second;
            if (run.first_issue >= open_until) open = own;
            open_until = std::max(open_until, run.last_issue);
            if (own == open) continue;
            for (auto& [site, number] : numbers) number = number == own ? open : number;
        }
    }
    return numbers;
}

/// A loop's runs, by CoreId.
using LoopRuns = std::map<std::size_t, std::vector<SiteRun>>;

/// Tiles of results if there are several, or else of data. Copies come before scalar accesses.
const SiteRun& lead_of(const LoopRuns& runs) {
    const auto rank = [](const SiteRun& run) { return std::tuple{run.count > 1, !run.scalar, run.stores, run.bytes}; };
    const SiteRun* lead = &runs.begin()->second.front();
    for (const auto& [core, own] : runs) {
        for (const SiteRun& run : own) lead = rank(run) > rank(*lead) ? &run : lead;
    }
    return *lead;
}

double pieces_in(const SiteRun& run, const SiteRun& lead) {
    // Two cores must not share a cache line.
    constexpr std::int64_t kElementsInPiece = 64;
    return static_cast<double>((lead.scalar ? std::min(run.bytes, run.reach.size()) : run.bytes).value) /
           static_cast<double>(lead.largest.value * (lead.scalar ? kElementsInPiece : 1));
}

/// Whether a scalar loop reads elements that it has written for another index, as a running sum does.
bool feeds_itself(const std::vector<SiteRun>& runs) {
    return std::ranges::any_of(runs, [&](const SiteRun& load) {
        return std::ranges::any_of(runs, [&](const SiteRun& store) {
            return load.scalar && !load.stores && store.stores && load.reach != store.reach &&
                   load.reach.overlaps(store.reach);
        });
    });
}

class LoopMeter {
public:
    explicit LoopMeter(const Evidence& launch) : launch_(launch) {}

    Loop measure(const LoopRuns& runs) {
        Loop loop{.lead = lead_of(runs),
                  .cores = std::ssize(runs),
                  .kind = launch_.chip.kind_of(static_cast<CoreId>(runs.begin()->first)),
                  .times = std::vector<double>(launch_.totals.cores.size())};
        std::map<SiteId, Range> reaches;
        std::array<Bytes, 2> bytes{};
        std::int64_t hbm_work = 0;
        for (const auto& [core, own] : runs) {
            const Cycles start = std::ranges::min(own, {}, &SiteRun::start).start;
            loop.times[core] = as_double(std::ranges::max(own, {}, &SiteRun::end).end - start);
            for (const SiteRun& run : own) {
                loop.addresses_differ |= reaches.try_emplace(run.site, run.reach).first->second != run.reach;
                bytes[run.stores ? 1 : 0] += run.bytes;
                hbm_work += run.hbm_work;
                if (run.site != loop.lead.site || run.stores != loop.lead.stores) continue;
                loop.pieces += pieces_in(run, loop.lead);
                loop.even &= run.bytes == loop.lead.largest * loop.lead.count;
                if (run.stores && !run.scalar && run.first_end == loop.lead.first_end)
                    loop.first_piece = as_double(run.first_end - start);
            }
        }
        const GlobalMemorySpec& memory = launch_.chip.memory;
        loop.longest = std::ranges::max(loop.times);
        loop.floor = as_double(std::max(Cycles(hbm_work / Rate::kScale), memory.l2_rate.time(std::ranges::max(bytes))) +
                               memory.load.latency + memory.store.latency);
        loop.most_pieces = pieces_in(loop.lead, loop.lead);
        keep_independent_pieces(loop, feeds_itself(runs.begin()->second));
        return loop;
    }

private:
    void keep_independent_pieces(Loop& loop, bool is_one_chain) {
        if (loop.lead.count < 2) return;
        const auto [known, is_new] = shares_.try_emplace(loop.lead.site);
        if (is_new) known->second = independent_share(launch_.record, loop.lead.site);
        // A sum along K stays on one core, so a matrix product has as many pieces as its result.
        const bool sums_along_k = !loop.lead.stores && launch_.totals.cube_time > Cycles(0);
        const double share = sums_along_k || is_one_chain ? 0 : known->second;
        // A first or last pass may differ from the others.
        constexpr double kNearlyAll = 0.75;
        if (share > kNearlyAll) return;
        const double most = std::max(std::round(loop.most_pieces * share), 1.0);
        loop.pieces = std::round(loop.pieces * most / loop.most_pieces);
        loop.most_pieces = most;
    }

    const Evidence& launch_;
    std::map<SiteId, double> shares_;
};

}  // namespace

WorkSplit::WorkSplit(const Evidence& launch) : launch_(launch) {
    LoopMeter meter(launch);
    for (const Phase& phase : launch.totals.log.phases()) {
        const std::map<SiteId, SiteId> numbers = loop_numbers(phase);
        std::map<SiteId, LoopRuns> runs;
        for (std::size_t core = 0; core < phase.size(); ++core) {
            for (const SiteRun& run : phase[core].runs) runs[numbers.at(run.site)][core].push_back(run);
        }
        std::vector<Loop>& loops = loops_.emplace_back();
        for (const auto& [number, own] : runs)
            loops.emplace_back(meter.measure(own)).follows_meeting = loops_.size() > 1;
    }
}

std::vector<const Loop*> WorkSplit::loops() const {
    std::vector<const Loop*> all;
    for (const std::vector<Loop>& phase : loops_) {
        for (const Loop& loop : phase) all.push_back(&loop);
    }
    std::stable_sort(all.begin(), all.end(), [](const Loop* a, const Loop* b) { return a->longest > b->longest; });
    return all;
}

double WorkSplit::saved(const std::function<std::optional<double>(const Loop&)>& new_time) const {
    const LaunchTotals& totals = launch_.totals;
    double total = 0;
    double end = as_double(totals.origin + totals.first_work);
    for (std::size_t each = 0; each < loops_.size(); ++each) {
        // A phase takes as long as its slowest core.
        std::vector<double> ends;
        for (const CorePhase& core : totals.log.phases()[each]) ends.push_back(std::max(as_double(core.end), end));
        end = std::ranges::max(ends);
        for (const Loop& loop : loops_[each]) {
            const std::optional<double> time = new_time(loop);
            for (std::size_t core = 0; time && core < ends.size(); ++core) {
                if (loop.times[core] > 0) ends[core] += *time - loop.times[core];
            }
        }
        total += end - std::ranges::max(ends);
    }
    // Phases beyond the log are taken to be like those in it.
    return totals.log.whole() ? total
                              : total * launch_.working_time() / (end - as_double(totals.origin + totals.first_work));
}

std::int64_t cores_used(const Evidence& launch, CoreKind kind) {
    return std::ranges::count_if(launch.record.cores, [&](CoreId core) { return launch.chip.kind_of(core) == kind; });
}

}  // namespace ascsim
