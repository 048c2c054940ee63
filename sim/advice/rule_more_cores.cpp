// Spread the work over more cores. It is estimated: each core keeps its pace, until memory cannot keep up.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/advice/rules.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

/// Cores slow one another down before memory is saturated, so the two limits meet in a curve: a norm of this order.
constexpr double kKnee = 4;

/// The pieces that the work can be dealt out in.
struct Pieces {
    SiteId site = SiteId::None;
    std::int64_t count = 0;
    /// Whether each ends in a store, so that the first store tells how long one piece takes alone.
    bool stored = false;
};

Pieces pieces_of(const Evidence& launch) {
    const std::vector<SiteUse>& sites = launch.census.sites;
    const auto site_at = [&](auto found) { return static_cast<SiteId>(found - sites.begin()); };
    if (launch.main_copy() == SiteId::None) {
        // Two cores must not share a cache line.
        constexpr std::int64_t kElementsInPiece = 64;
        const auto busiest = std::ranges::max_element(sites, {}, &SiteUse::accesses);
        return busiest == sites.end() ? Pieces{} : Pieces{site_at(busiest), busiest->accesses / kElementsInPiece};
    }
    // A sum along K stays on one core, so a matrix product has as many pieces as its result.
    const auto store = std::ranges::max_element(sites, {}, &SiteUse::gm_written);
    const bool stores_tiles = store->gm_written > Bytes(0) && store->instructions > launch.block_dim;
    if (stores_tiles || launch.census.cube_time > Cycles(0)) return {site_at(store), store->instructions, true};
    return {launch.main_copy(), sites[index_of(launch.main_copy())].instructions};
}

}  // namespace

std::optional<Proposal> advise_more_cores(Evidence& launch) {
    const CoreKind kind = launch.chip.kind_of(launch.record.cores.back());
    const int available = launch.chip.core(kind).count;
    const Pieces pieces = pieces_of(launch);
    const auto pieces_each = [&](std::int64_t blocks) { return static_cast<double>(divide_up(pieces.count, blocks)); };
    // What follows a meeting of all cores, such as one core gathering their results, is taken to get no shorter.
    const Cycles until_meeting = launch.census.last_meeting - launch.census.first_work;
    const double now = until_meeting > Cycles(0) ? static_cast<double>(until_meeting.value) : launch.working_time();
    const double gathering = launch.working_time() - now;
    const double floor = launch.memory_floor();
    if (pieces_each(launch.block_dim) < 2 || floor >= now) return std::nullopt;

    const double alone = std::pow(std::pow(now, kKnee) - std::pow(floor, kKnee), 1 / kKnee);
    const auto until_first_store = static_cast<double>((launch.census.first_result - launch.census.first_work).value);
    const double first =
        std::max(pieces.stored ? std::min(until_first_store / now, 1.0) : 0, 1 / pieces_each(launch.block_dim));
    std::int64_t best = 0;
    double best_gain = 0;
    for (std::int64_t blocks = launch.block_dim + 1; blocks <= available; ++blocks) {
        const double left = first + (1 - first) * (pieces_each(blocks) - 1) / (pieces_each(launch.block_dim) - 1);
        const double time = std::pow(std::pow(alone * left, kKnee) + std::pow(floor, kKnee), 1 / kKnee);
        const Cycles overhead = launch.chip.launch.per_block * (blocks - launch.block_dim);
        const double gain = launch.gain_at(time + gathering + static_cast<double>(overhead.value));
        if (gain <= best_gain) continue;
        best = blocks;
        best_gain = gain;
    }
    return Proposal{
        fmt::format("The launch uses {} of the chip's {}, and GM has bandwidth to spare. Launch {} blocks, "
                    "and give each its share of this work by GetBlockIdx.",
                    launch.block_dim, counted(available, kind == CoreKind::Cube ? "cube core" : "vector core"), best),
        best_gain,
        {pieces.site},
        true};
}

}  // namespace ascsim
