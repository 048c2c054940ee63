// Give a queue a second buffer, so that one pipe fills one while another empties the other.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/advice/changes/flag_budget.h"
#include "sim/advice/changes/pipe_order.h"
#include "sim/advice/changes/retile.h"
#include "sim/advice/changes/second_buffers.h"
#include "sim/advice/rules/rules.h"

namespace ascsim {
namespace {

constexpr double kHalfSize = 0.5;

/// How the second buffers get their room.
enum class Room { Spare, HalfBuffers, HalfTiles };

class DoubleBufferPlan {
public:
    DoubleBufferPlan(const Evidence& launch, Chains chains)
        : launch_(launch), buffers_(launch.buffers), chains_(std::move(chains)) {}

    /// Gives up the second buffers that cannot be had. False if none is left, or if they would let something race.
    bool settle() {
        drop_chains_that_keep_data(launch_, chains_);
        keep_within_ids();
        if (!chains_.empty() && !fits()) make_room();
        return !chains_.empty() && fits() && !loses_order(launch_.record, doubled(chains_), launch_.auto_sync);
    }

    Record changed_record() const {
        return with_second_buffers(loop_ ? with_half_tiles(launch_, *loop_) : launch_.record, chains_, buffers_,
                                   moves());
    }

    std::vector<SiteId> sites() const {
        std::vector<SiteId> sites;
        for (const auto& chain : chains_) sites.push_back(site_of(chain));
        return sites;
    }

    std::string message() const {
        const Space space = buffers_.regions()[*chains_.rbegin()->second.begin()].space;
        return fmt::format(
            "With one buffer for each tile, the pipes wait for each other instead of overlapping. {}, and {}; {}.{}",
            doubling_text(), size_step_text(), room_text(buffers_, space, buffers_.used(moves(), space)),
            short_of_ids_ ? " There are too few event ids to double-buffer the other queues." : "");
    }

private:
    SiteId site_of(const Chains::value_type& chain) const {
        return chain.first.first == QueueId::None ? chain.first.second : buffers_.regions()[*chain.second.begin()].site;
    }

    static std::vector<Placement> with_copies(std::vector<Placement> placements, const Chains& chains) {
        for (const auto& [chain, regions] : chains) {
            for (const std::size_t region : regions) placements[region].copies = 2;
        }
        return placements;
    }
    std::vector<Move> moves() const { return buffers_.arrange(with_copies(sizes_, chains_)); }
    bool fits() const { return buffers_.fits(moves()); }

    /// With tiles as they are, whether or not they fit.
    Record doubled(const Chains& chains) const {
        return with_second_buffers(launch_.record, chains, buffers_,
                                   buffers_.arrange(with_copies(std::vector<Placement>(sizes_.size()), chains)));
    }

    /// A free buffer holds an event id, and a TPipe holds only so many buffers.
    bool has_ids_for(const Chains& chains, const IdUses& before) const {
        constexpr std::size_t kMostBuffers = 64;
        const IdUses after = id_uses(doubled(chains));
        for (std::size_t pair = 0; pair < Flag::kPairs; ++pair) {
            if (!ids_suffice(before[pair], after[pair], launch_.chip.event_ids)) return false;
        }
        return launch_.record.buffers.size() + chains.size() <= kMostBuffers;
    }

    /// Takes as many lines as the ids allow, each with all its chains.
    void keep_within_ids() {
        const IdUses before = id_uses(launch_.record);
        short_of_ids_ = !has_ids_for(chains_, before);
        if (!short_of_ids_) return;
        Chains kept;
        for (const auto& chain : chains_) {
            Chains more = kept;
            for (const auto& other : chains_) {
                if (launch_.sites.locate(site_of(other)) == launch_.sites.locate(site_of(chain))) more.insert(other);
            }
            if (more.size() > kept.size() && has_ids_for(more, before)) kept = std::move(more);
        }
        chains_ = std::move(kept);
    }

    void make_room() {
        if (halve_spare_buffers() || halve_tiles()) return;
        sizes_.assign(sizes_.size(), {});
        room_ = Room::Spare;
        loop_.reset();
        // A cube kernel may have room in some of its memories.
        const std::vector<Move> all = moves();
        std::erase_if(chains_, [&](const auto& chain) {
            return std::ranges::any_of(chain.second, [&](std::size_t region) {
                const Space space = buffers_.regions()[region].space;
                return buffers_.used(all, space) > buffers_.room(space);
            });
        });
    }

    /// Buffers that are half empty can be split in two, with tiles as they are.
    bool halve_spare_buffers() {
        if (launch_.has_unrecorded_work()) return false;
        std::vector<Access> accesses = launch_.record.spans;
        for (const Instruction& shape : launch_.record.shapes)
            accesses.insert(accesses.end(), shape.footprint.begin(), shape.footprint.end());
        std::erase_if(accesses, [](const Access& access) { return access.space == Space::Gm; });
        std::vector<Bytes> reached(sizes_.size());
        for (const Access& access : accesses) {
            const std::size_t region = buffers_.region_of(access);
            reached[region] = std::max(reached[region], access.hull().end - buffers_.regions()[region].range.begin);
        }
        for (const auto& [chain, regions] : chains_) {
            for (const std::size_t region : regions) {
                if (reached[region] * 2 > buffers_.regions()[region].range.size()) return false;
                sizes_[region].scale = kHalfSize;
            }
        }
        room_ = Room::HalfBuffers;
        return fits();
    }

    bool halve_tiles() {
        loop_ = find_tile_loop(launch_);
        if (!loop_) return false;
        for (std::size_t each = 0; each < sizes_.size(); ++each)
            sizes_[each].scale = loop_->filled[each] > Bytes(0) ? kHalfSize : 1;
        room_ = Room::HalfTiles;
        return fits();
    }

    bool waits_for_mutex(SiteId site) const {
        return std::ranges::any_of(launch_.record.blocks, [site](const BlockRecord& block) {
            return std::ranges::any_of(
                block.entries, [site](const Entry& entry) { return entry.site == site && entry.flag.is_mutex(); });
        });
    }

    std::string doubling_text() const {
        if (const auto& [queue, site] = chains_.rbegin()->first; queue == QueueId::None) {
            return fmt::format("Alternate between two sets of buffers, each with its own {} ids",
                               waits_for_mutex(site) ? "mutex" : "flag");
        }
        const bool all = std::ranges::all_of(launch_.record.buffers, [&](const Buffer& buffer) {
            return buffer.queue == QueueId::None || chains_.contains({buffer.queue, SiteId::None});
        });
        if (all) return "Give InitBuffer 2 buffers for each queue";
        return fmt::format("Give InitBuffer 2 buffers only at {}", launch_.lines_text(sites()));
    }

    std::string size_step_text() const {
        if (room_ == Room::Spare) return "keep the tile size";
        if (room_ == Room::HalfBuffers) return "halve the length of each buffer, which is still enough for a tile";
        const auto is_odd = [](Bytes filled) { return filled.value % (2 * kBlockBytes) != 0; };
        const bool rounds = loop_ && std::ranges::any_of(loop_->filled, is_odd);
        return rounds ? "halve the tile size to make room, rounded down to whole 32-byte blocks"
                      : "halve the tile size to make room";
    }

    const Evidence& launch_;
    const BufferMap& buffers_;
    Chains chains_;
    /// By region, without the second buffers.
    std::vector<Placement> sizes_{buffers_.regions().size()};
    Room room_ = Room::Spare;
    /// For Room::HalfTiles.
    std::optional<TileLoop> loop_;
    bool short_of_ids_ = false;
};

}  // namespace

std::optional<Proposal> advise_double_buffer(Evidence& launch) {
    if (launch.saturates_hbm() || !launch.has_headroom()) return std::nullopt;
    Chains chains = single_buffers(launch);
    if (chains.empty()) return std::nullopt;
    DoubleBufferPlan plan(launch, std::move(chains));
    if (!plan.settle()) return std::nullopt;
    return Proposal{plan.message(), launch.gain_of(plan.changed_record(), Scope::Buffers), plan.sites()};
}

}  // namespace ascsim
