#include "sim/advice/changes/tile_choice.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "sim/advice/changes/retile.h"

namespace ascsim {
namespace {

constexpr std::int64_t kLargestFactor = 1024;

/// What divides the number of tiles of every block. Zero if some tile is short, so that the kernel can handle any rest.
std::int64_t common_tile_count(const Evidence& launch, const TileLoop& loop) {
    std::int64_t common = 0;
    for (std::size_t each = 0; each < loop.blocks.size(); ++each) {
        const Recurrence& block = loop.blocks[each];
        auto tiles = static_cast<std::int64_t>(block.tiles());
        if (block.full_tiles() < static_cast<double>(tiles)) return 0;
        if (tiles > 0 && !launch.record.blocks[each].whole) {
            const std::int64_t all = launch.totals.sites[index_of(block.site())].instructions;
            tiles = all % launch.block_dim == 0 ? all / launch.block_dim : 1;
        }
        if (tiles == 0 && launch.record.blocks[each].whole)
            tiles = std::ranges::any_of(launch.record.blocks[each].entries, &Entry::is_instruction) ? 1 : 0;
        common = std::gcd(common, tiles);
    }
    return common;
}

class TileSearch {
public:
    TileSearch(Evidence& launch, const TileLoop& loop)
        : launch_(launch), loop_(loop), common_(common_tile_count(launch, loop)) {
        for (std::size_t each = 0; each < loop.blocks.size(); ++each) {
            tiles_ = std::max(tiles_,
                              loop.blocks[each].full_tiles() * (launch.record.blocks[each].whole ? 1 : loop.stretch));
        }
    }

    /// The largest tile has the least overhead, but leaves the pipes least to overlap. Go down while that pays.
    std::optional<TileChoice> best() {
        std::optional<TileChoice> best;
        for (const std::int64_t factor : candidates()) {
            const std::vector<Move> moves = room_for_tiles(launch_, loop_, static_cast<double>(factor));
            const std::optional<Record> changed = with_larger_tiles(launch_, loop_, static_cast<double>(factor), moves);
            if (!changed) continue;
            const double gain = launch_.gain_of(*changed, Scope::Buffers);
            if (best && gain <= best->gain) break;
            best = {factor, gain, consequences(factor, moves)};
            if (tiles_ / static_cast<double>(factor) >= kTilesToSettle) break;
        }
        return best;
    }

private:
    bool grows(const std::vector<Move>& moves, std::size_t region) const {
        return moves[region].size > launch_.buffers.regions()[region].range.size();
    }

    bool grows_a_copied_buffer(const std::vector<Move>& moves) const {
        for (std::size_t each = 0; each < moves.size(); ++each) {
            if (loop_.copied[each] && grows(moves, each)) return true;
        }
        return false;
    }

    /// Where the copies leave their buffers half empty, something other than room sets their length, such as a row.
    /// Larger buffers are then no remedy.
    bool allows(std::int64_t factor) const {
        const std::vector<Move> moves = room_for_tiles(launch_, loop_, static_cast<double>(factor));
        return static_cast<double>(factor) < 2 * tiles_ && launch_.buffers.fits(moves) &&
               (!grows_a_copied_buffer(moves) || grows_a_copied_buffer(room_for_tiles(launch_, loop_, 2)));
    }

    /// The largest first. Those that divide the number of tiles need no new code, and are taken unless they are small.
    std::vector<std::int64_t> candidates() const {
        std::vector<std::int64_t> powers;
        for (std::int64_t factor = kLargestFactor; factor >= 2; factor /= 2) {
            if (allows(factor)) powers.push_back(factor);
        }
        if (powers.empty() || common_ == 0) return powers;
        std::vector<std::int64_t> divisors;
        for (std::int64_t factor = std::min(2 * powers.front() - 1, kLargestFactor); factor >= 2; --factor) {
            const bool is_distinct = divisors.empty() || factor * 3 <= divisors.back() * 2;
            if (common_ % factor == 0 && is_distinct && allows(factor)) divisors.push_back(factor);
        }
        return !divisors.empty() && divisors.front() * 4 >= powers.front() ? divisors : powers;
    }

    std::string consequences(std::int64_t factor, const std::vector<Move>& moves) const {
        bool any_grows = false;
        bool all_in_step = true;
        std::vector<SiteId> outside;
        for (std::size_t each = 0; each < moves.size(); ++each) {
            any_grows |= grows(moves, each);
            const Region& region = launch_.buffers.regions()[each];
            if (region.declared && loop_.filled[each] == Bytes(0) && !grows(moves, each))
                outside.push_back(region.site);
            all_in_step &= loop_.filled[each] == Bytes(0) || moves[each].size == region.range.size() * factor;
        }
        std::string text = room_text(launch_.buffers, Space::Ub, launch_.buffers.used(moves, Space::Ub)) + ".";
        if (!any_grows) {
            text = "the buffers are already large enough, so keep their size.";
        } else if (!all_in_step) {
            text = "enlarge each buffer only as far as its tile needs, and " + text;
        }
        if (any_grows && !outside.empty())
            text += fmt::format(" Do not enlarge the buffers at {}.", launch_.lines_text(outside));
        if (!any_grows || !all_in_step)
            text += fmt::format(" If each iteration processes one row, make it process {}.", factor);
        if (common_ % factor != 0) text += " A block's last tile may then be shorter, and needs its own length.";
        return text;
    }

    Evidence& launch_;
    const TileLoop& loop_;
    const std::int64_t common_;
    /// Those of the block that has most.
    double tiles_ = 0;
};

}  // namespace

Bytes tile_bytes(const Evidence& launch) {
    if (launch.main_copy() == SiteId::None) return Bytes(0);
    return launch.totals.sites[index_of(launch.main_copy())].longest_copy;
}

bool suffers_from_small_copies(const Evidence& launch) {
    // Such a copy streams for under a quarter of its latency.
    const PortSpec& port = launch.chip.memory.load;
    const double others = launch.path.share(resource_of(Pipe::Vector)) + launch.path.share(resource_of(Pipe::Scalar));
    return port.rate.time(tile_bytes(launch)) * 4 < port.latency + launch.chip.memory.miss_latency &&
           launch.path.transfer_share() >= others;
}

std::optional<TileChoice> best_larger_tiles(Evidence& launch) {
    const std::optional<TileLoop> loop = find_tile_loop(launch);
    return loop ? TileSearch(launch, *loop).best() : std::nullopt;
}

}  // namespace ascsim
