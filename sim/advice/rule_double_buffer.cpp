// Give a buffer a twin, so that one pipe fills it while another empties the other.
//
// A pipe that waits until a buffer is free again then waits for the use before last, whether a TQue's flags say so or
// the kernel's own.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "sim/advice/retile.h"
#include "sim/advice/rules.h"

namespace ascsim {
namespace {

/// The waits of one queue's AllocTensor, or of one WaitFlag in the source.
using Chain = std::pair<QueueId, SiteId>;
/// With the regions that each guards.
using Chains = std::map<Chain, std::set<std::size_t>>;

Chain chain_of(const Entry& wait) { return {wait.queue, wait.queue == QueueId::None ? wait.site : SiteId::None}; }

/// For a flag that runs against the flow of data, the pipe whose copies show which buffer it frees.
std::optional<Pipe> copying_pipe(Flag flag, bool rereads_gm) {
    // Between a store and a load it may order the bytes in GM instead.
    if (flag.from == Pipe::Mte3 && flag.to == Pipe::Mte2 && rereads_gm) return std::nullopt;
    if (flag.from == Pipe::Scalar || flag.to == Pipe::Scalar) return std::nullopt;
    if (flag.to == Pipe::Mte2 || (flag.from == Pipe::Cube && flag.to == Pipe::Mte1)) return flag.to;
    if (flag.from == Pipe::Mte3 || (flag.from == Pipe::Fixpipe && flag.to == Pipe::Cube)) return flag.from;
    return std::nullopt;
}

/// Finds the chains that guard a single buffer, and those buffers.
class SingleBuffers {
public:
    explicit SingleBuffers(const Evidence& launch) : launch_(launch) {
        rereads_gm_ = std::ranges::any_of(launch.census.tensors, [](const TensorUse& tensor) {
            return tensor.read > Bytes(0) && tensor.written > Bytes(0);
        });
        for (const BlockRecord& block : launch.record.blocks) scan(block);
        for (const auto& [site, used] : regions_by_copy_) {
            if (used.regions.size() > 1) continue;
            for (const Chain& chain : used.chains) chains[chain].insert(*used.regions.begin());
        }
        std::erase_if(chains, [&](const auto& chain) { return chain.second.empty(); });
    }

    Chains chains;

private:
    /// What the copies of one site use, and the hand-written waits that they follow.
    struct CopyUse {
        std::set<std::size_t> regions;
        std::set<Chain> chains;
    };

    void scan(const BlockRecord& block) {
        // The waits since each pipe last signalled another.
        std::array<std::vector<Chain>, kPipeCount> guards;
        for (const Entry& entry : block.entries) {
            if (entry.queue != QueueId::None) {
                add_queue(entry);
            } else if (entry.kind == CommandKind::WaitFlag && entry.cause == Cause::Kernel) {
                const std::optional<Pipe> pipe = copying_pipe(entry.flag, rereads_gm_);
                if (pipe) guards[index_of(*pipe)].push_back(chain_of(entry));
                // One flag from the store back to the loads frees the buffers of both.
                if (pipe == Pipe::Mte2 && entry.flag.from == Pipe::Mte3)
                    guards[index_of(Pipe::Mte3)].push_back(chain_of(entry));
            } else if (entry.kind == CommandKind::SetFlag) {
                guards[index_of(entry.pipe)].clear();
            } else if (entry.is_instruction() && !guards[index_of(entry.pipe)].empty()) {
                add_copy(entry, guards[index_of(entry.pipe)]);
            }
        }
    }

    void add_queue(const Entry& wait) {
        const auto [chain, is_new] = chains.try_emplace(chain_of(wait));
        const std::vector<Region>& regions = launch_.buffers.regions();
        if (!is_new || std::ranges::count(launch_.record.buffers, wait.queue, &Buffer::queue) != 1) return;
        const auto found = std::ranges::find(regions, wait.queue, &Region::queue);
        if (found != regions.end()) chain->second.insert(static_cast<std::size_t>(found - regions.begin()));
    }

    void add_copy(const Entry& copy, const std::vector<Chain>& guards) {
        const Access* local = local_access(launch_.record.shape_of(copy));
        if (local == nullptr) return;
        CopyUse& use = regions_by_copy_[copy.site];
        use.regions.insert(launch_.buffers.region_of(*local));
        use.chains.insert(guards.begin(), guards.end());
    }

    const Evidence& launch_;
    bool rereads_gm_ = false;
    std::map<SiteId, CopyUse> regions_by_copy_;
};

std::vector<Placement> twins_for(const Chains& chains, const BufferMap& buffers) {
    std::vector<Placement> placements(buffers.regions().size());
    for (const auto& [chain, regions] : chains) {
        for (const std::size_t region : regions) placements[region].copies = 2;
    }
    return placements;
}

void alternate(Record& record, const Chains& chains, const BufferMap& buffers, const std::vector<Move>& moves) {
    const auto twin_shapes = static_cast<std::uint32_t>(record.shapes.size());
    for (std::uint32_t each = 0; each < twin_shapes; ++each) {
        record.add_shape(record.shapes[each]);
        buffers.relocate(record.shapes[each], moves, 0);
        // Only the vector unit's time depends on which of the twins it works on.
        buffers.relocate(record.shapes.back(), moves, record.shapes.back().pipe == Pipe::Vector ? 1 : 0);
    }
    for (BlockRecord& block : record.blocks) {
        for (const std::vector<std::size_t>& turns : instructions_by_site(block)) {
            for (std::size_t turn = 1; turn < turns.size(); turn += 2) block.entries[turns[turn]].shape += twin_shapes;
        }
        std::map<Chain, std::uint32_t> earlier;
        for (Entry& entry : block.entries) {
            if (entry.kind != CommandKind::WaitFlag || !chains.contains(chain_of(entry))) continue;
            // The first wait gets a link that nothing sets, and so is left out.
            const auto [last, is_first] = earlier.try_emplace(chain_of(entry), block.links);
            if (is_first) ++block.links;
            std::swap(entry.link, last->second);
        }
    }
}

std::string double_buffer_message(const Chains& chains, const BufferMap& buffers, const std::vector<Move>& moves,
                                  bool halved) {
    const bool queues = chains.rbegin()->first.first != QueueId::None;
    const Space space = buffers.regions()[*chains.rbegin()->second.begin()].space;
    return fmt::format("With one buffer for each tile, the pipes take turns. {}{}; {}.",
                       queues ? "Give InitBuffer 2 buffers for each queue"
                              : "Alternate between two sets of buffers, each with flag ids of its own",
                       halved ? ", and halve the tile size to make room" : ", and keep the tile size",
                       room_text(buffers, space, buffers.used(moves, space)));
}

}  // namespace

std::optional<Proposal> advise_double_buffer(Evidence& launch) {
    if (launch.saturates_hbm() || !launch.has_headroom()) return std::nullopt;
    const BufferMap& buffers = launch.buffers;
    Chains chains = SingleBuffers(launch).chains;
    if (chains.empty()) return std::nullopt;

    std::vector<Placement> placements = twins_for(chains, buffers);
    std::vector<Move> moves = buffers.arrange(placements);
    std::optional<Record> changed;
    if (!buffers.fits(moves)) changed = with_half_tiles(launch, placements);
    const bool halved = changed.has_value();
    if (!halved) {
        // A cube kernel may have room in some of its memories.
        std::erase_if(chains, [&](const auto& chain) {
            return std::ranges::any_of(chain.second, [&](std::size_t region) {
                const Space space = buffers.regions()[region].space;
                return buffers.used(moves, space) > buffers.room(space);
            });
        });
        placements = twins_for(chains, buffers);
    }
    moves = buffers.arrange(placements);
    if (chains.empty() || !buffers.fits(moves)) return std::nullopt;
    if (!halved) changed = launch.record;

    alternate(*changed, chains, buffers, moves);
    std::vector<SiteId> sites;
    for (const auto& [chain, regions] : chains)
        sites.push_back(chain.first == QueueId::None ? chain.second : buffers.regions()[*regions.begin()].site);
    return Proposal{double_buffer_message(chains, buffers, moves, halved), launch.gain_of(*changed), sites};
}

}  // namespace ascsim
