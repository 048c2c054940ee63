// Spread the work over more cores. It is estimated: in the loops that the blocks share out, each core keeps its pace
// until memory cannot keep up. All else takes as long as before, or longer.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/advice/changes/work_split.h"
#include "sim/advice/rules/rules.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

std::int64_t whole_pieces(const Loop& loop) { return std::llround(std::ceil(loop.pieces - 1e-6)); }

class Spreader {
public:
    explicit Spreader(const Evidence& launch) : launch_(launch), split_(launch) {
        shared = split_.loops();
        std::erase_if(shared, [&](const Loop* loop) { return !is_shared_out(*loop); });
    }

    /// The longest first.
    std::vector<const Loop*> shared;

    double gain(std::int64_t blocks) const {
        // Cold cores start one after another.
        const std::int64_t cores = std::max(cores_used(launch_, CoreKind::Vector), cores_used(launch_, CoreKind::Cube));
        const Cycles turns =
            launch_.totals.fetched_code ? launch_.chip.memory.cold_turn * (cores / launch_.block_dim) : Cycles(0);
        const Cycles overhead = (launch_.chip.launch.per_block + turns) * (blocks - launch_.block_dim);
        const double saved = split_.saved([&](const Loop& loop) { return time_with(loop, blocks); });
        return launch_.gain_at(launch_.working_time() - saved + static_cast<double>(overhead.value));
    }

    /// Whether each block stores a result of its own outside the loops.
    bool stores_for_each_block() const {
        return std::ranges::any_of(split_.loops(), [](const Loop* loop) {
            return loop->lead.stores && loop->lead.count == 1 && loop->addresses_differ;
        });
    }

    /// Whether a kernel that divides without a remainder would still do all its work.
    bool divides(std::int64_t blocks) const {
        return std::ranges::all_of(
            shared, [&](const Loop* loop) { return !loop->even || whole_pieces(*loop) % workers(*loop, blocks) == 0; });
    }

private:
    std::int64_t workers(const Loop& loop, std::int64_t blocks) const {
        return loop.cores / launch_.block_dim * blocks;
    }

    /// Every block has a part of its own, of several pieces.
    bool is_shared_out(const Loop& loop) const {
        return loop.cores >= launch_.block_dim && (loop.addresses_differ || launch_.block_dim == 1) &&
               loop.most_pieces > 1;
    }

    std::optional<double> time_with(const Loop& loop, std::int64_t blocks) const {
        if (is_shared_out(loop)) return shared_time(loop, blocks);
        if (loop.lead.stores || loop.addresses_differ) return std::nullopt;
        const double more = static_cast<double>(blocks) / static_cast<double>(launch_.block_dim);
        // After a meeting, a loop with a pass for each block gathers their results. The single pass of a single block
        // may be such a loop or one copy, so it gets the mean of the two.
        const std::int64_t passes = loop.lead.count;
        if (loop.follows_meeting && (passes == launch_.block_dim || (passes > 1 && passes + 1 == launch_.block_dim)))
            return loop.longest * (passes > 1 ? more : (1 + more) / 2);
        if (loop.cores < launch_.block_dim || loop.lead.scalar) return std::nullopt;
        // Every block reads these same bytes.
        const Cycles crowded = launch_.chip.memory.same_address_rate.time(loop.lead.bytes * workers(loop, blocks));
        return std::max(loop.longest, static_cast<double>(crowded.value));
    }

    double shared_time(const Loop& loop, std::int64_t blocks) const {
        if (loop.floor >= loop.longest) return loop.longest;
        const double alone = std::pow(std::pow(loop.longest, kKnee) - std::pow(loop.floor, kKnee), 1 / kKnee);
        const double first = std::clamp(loop.first_piece / loop.longest, 1 / loop.most_pieces, 1.0);
        const auto each = static_cast<double>(divide_up(whole_pieces(loop), workers(loop, blocks)));
        const double left = std::min(first + (1 - first) * (each - 1) / (loop.most_pieces - 1), 1.0);
        return std::pow(std::pow(alone * left, kKnee) + std::pow(loop.floor, kKnee), 1 / kKnee);
    }

    const Evidence& launch_;
    WorkSplit split_;
};

/// The kind of core that runs out first. Blocks beyond it would run in a second round, and hang at a SyncAll.
CoreKind scarcest_kind(const Evidence& launch) {
    const auto load = [&](CoreKind kind) {
        return static_cast<double>(cores_used(launch, kind)) / std::max(launch.chip.core(kind).count, 1);
    };
    return load(CoreKind::Cube) >= load(CoreKind::Vector) ? CoreKind::Cube : CoreKind::Vector;
}

std::string spreading_cautions(const Evidence& launch, const Spreader& spreader, std::int64_t blocks) {
    const Loop& loop = *spreader.shared.front();
    std::string text = loop.lead.scalar ? " Give each block whole 64-byte lines." : " Keep the size of the tiles.";
    if (!spreader.divides(blocks))
        text += " The work does not divide evenly, so some blocks must take more than others.";
    if (launch.totals.signals_across_cores || spreader.stores_for_each_block()) {
        text += " Enlarge any workspace or result that has a separate part for each block.";
    } else if (!loop.lead.stores && launch.block_dim == 1) {
        text += " Then combine the blocks' results, for example by atomic writes.";
    }
    const auto is_passed_on = [](const TensorUse& tensor) {
        return tensor.read > Bytes(0) && tensor.written > Bytes(0);
    };
    if (launch.block_dim == 1 && !launch.totals.signals_across_cores &&
        std::ranges::any_of(launch.totals.tensors, is_passed_on))
        text += " A block that reads what another block has written needs a SyncAll first.";
    return text;
}

}  // namespace

std::optional<Proposal> advise_more_cores(Evidence& launch) {
    const CoreKind kind = scarcest_kind(launch);
    const std::int64_t used = cores_used(launch, kind);
    const int available = launch.chip.core(kind).count;
    if (used >= available) return std::nullopt;
    if (!launch.totals.threads.empty() && launch.totals.tensors.empty()) return advise_cores_for_threads(launch);
    const Spreader spreader(launch);
    if (spreader.shared.empty()) return std::nullopt;

    // A number of blocks that divides the work is worth this much gain, since it needs no new code.
    constexpr double kWorthOfDividing = 0.1;
    const std::int64_t step = launch.totals.signals_in_pairs && used == std::ssize(launch.record.cores) ? 2 : 1;
    std::int64_t best = 0;
    double best_worth = 0;
    for (std::int64_t blocks = launch.block_dim + step; blocks * used <= available * launch.block_dim; blocks += step) {
        const double gain = spreader.gain(blocks);
        const double worth = gain + (spreader.divides(blocks) ? kWorthOfDividing : 0);
        if (gain < kLeastGain || worth <= best_worth) continue;
        best = blocks;
        best_worth = worth;
    }
    if (best == 0) return std::nullopt;

    std::vector<SiteId> sites;
    sites.reserve(spreader.shared.size());
    for (const Loop* loop : spreader.shared) sites.push_back(loop->lead.site);
    return Proposal{fmt::format("The launch uses {} of the chip's {}, and GM has spare bandwidth. Launch {} blocks, "
                                "and use GetBlockIdx to divide this work among them.{}",
                                used, counted(available, kind == CoreKind::Cube ? "cube core" : "vector core"), best,
                                spreading_cautions(launch, spreader, best)),
                    spreader.gain(best), sites, true};
}

}  // namespace ascsim
