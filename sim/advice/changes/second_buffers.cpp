#include "sim/advice/changes/second_buffers.h"

#include <algorithm>
#include <optional>

namespace ascsim {
namespace {

Chain chain_of(const Entry& wait) { return {wait.queue, wait.queue == QueueId::None ? wait.site : SiteId::None}; }

/// A WaitFlag in the source, or a Lock of a mutex that another pipe has unlocked.
bool is_own_wait(const Entry& entry) {
    const bool locks = entry.flag.is_mutex() && entry.flag.from != entry.flag.to;
    return entry.kind == CommandKind::WaitFlag && (entry.cause == Cause::Kernel || locks);
}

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
        rereads_gm_ = std::ranges::any_of(launch.totals.tensors, [](const TensorUse& tensor) {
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
            } else if (is_own_wait(entry)) {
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

/// Follows which of each region's two buffers a block is using. It changes over when the pipe that fills a region
/// writes it again after another pipe has used it.
class BuffersInUse {
public:
    BuffersInUse(const BufferMap& buffers, const std::vector<Move>& moves)
        : seconds(moves.size()), buffers_(buffers), moves_(moves), turns_(moves.size()) {}

    /// By region.
    std::vector<bool> seconds;

    /// Whether the access goes to a second buffer.
    bool use(const Access& access, Pipe pipe) {
        if (access.space == Space::Gm) return false;
        const std::size_t region = buffers_.region_of(access);
        if (moves_[region].placement.copies == 1) return false;
        Turn& turn = turns_[region];
        if (!turn.filler) turn.filler = pipe;
        // A vector or scalar write may prepare a buffer that a copy then fills, as padding does.
        if (pipe != turn.filler) {
            turn.handed_on |= !access.writes();
        } else if (access.writes() && std::exchange(turn.handed_on, false)) {
            seconds[region] = !seconds[region];
        }
        return seconds[region];
    }

private:
    struct Turn {
        std::optional<Pipe> filler;
        bool handed_on = false;
    };

    const BufferMap& buffers_;
    const std::vector<Move>& moves_;
    std::vector<Turn> turns_;
};

/// Whether a queue's buffer is read, after an AllocTensor, further than it has been written since.
bool keeps_data(const Evidence& launch, const BlockRecord& block, QueueId queue, std::size_t region) {
    const Range range = launch.buffers.regions()[region].range;
    const Space space = launch.buffers.regions()[region].space;
    // Of the first use, and of the present one.
    std::optional<Bytes> first_written;
    Bytes written;
    // A write to the same address again adds nothing.
    std::map<Address, Bytes> writes;
    bool stale = false;
    const auto use = [&](const Access& access) {
        if (access.space != space || !range.overlaps(access.hull())) return;
        if (access.writes()) {
            const Bytes bytes = Bytes(round_up(access.length.value, kBlockBytes)) * access.runs();
            Bytes& most = writes[access.address];
            if (bytes > most) written += bytes - std::exchange(most, bytes);
        }
        stale |= !access.writes() && first_written && written < std::min(access.bytes(), *first_written);
    };
    for (const Entry& entry : block.entries) {
        std::ranges::for_each(launch.record.spans_of(entry), use);
        if (entry.queue == queue) {
            if (stale) return true;
            first_written = first_written.value_or(written);
            written = Bytes(0);
            writes.clear();
        }
        if (!entry.is_instruction()) continue;
        // An instruction reads before it writes.
        for (const bool writing : {false, true}) {
            for (const Access& access : launch.record.shape_of(entry).footprint) {
                if (access.writes() == writing && !access.approximate) use(access);
            }
        }
    }
    // A short last tile may be computed at full length.
    return stale && written == Bytes(0);
}

void wait_for_use_before_last(BlockRecord& block, const Chains& chains) {
    std::map<Chain, std::uint32_t> earlier;
    for (Entry& entry : block.entries) {
        if (entry.kind != CommandKind::WaitFlag || !chains.contains(chain_of(entry))) continue;
        // The first wait gets a link that nothing sets, and so is left out.
        const auto [last, is_first] = earlier.try_emplace(chain_of(entry), block.links);
        if (is_first) ++block.links;
        std::swap(entry.link, last->second);
    }
}

}  // namespace

Chains single_buffers(const Evidence& launch) { return SingleBuffers(launch).chains; }

void drop_chains_that_keep_data(const Evidence& launch, Chains& chains) {
    std::erase_if(chains, [&](const auto& chain) {
        const QueueId queue = chain.first.first;
        return queue != QueueId::None && std::ranges::any_of(launch.record.blocks, [&](const BlockRecord& block) {
                   return keeps_data(launch, block, queue, *chain.second.begin());
               });
    });
}

Record with_second_buffers(Record record, const Chains& chains, const BufferMap& buffers,
                           const std::vector<Move>& moves) {
    const std::vector<Instruction> shapes = std::exchange(record.shapes, {});
    const std::vector<Access> spans = record.spans;
    // By the old shape, and a bit for each of its accesses that goes to a second buffer.
    std::map<std::pair<std::uint32_t, std::uint64_t>, std::uint32_t> known;
    for (BlockRecord& block : record.blocks) {
        BuffersInUse in_use(buffers, moves);
        for (Entry& entry : block.entries) {
            const ElementWork& work = entry.elements;
            for (std::size_t each = work.first_span; each < work.first_span + work.spans; ++each) {
                if (spans[each].space == Space::Gm) continue;
                record.spans[each].address = buffers.moved(spans[each], moves, in_use.use(spans[each], Pipe::Scalar));
            }
            if (!entry.is_instruction()) continue;
            std::uint64_t bits = 0;
            for (const Access& access : shapes[entry.shape].footprint)
                bits = bits * 2 + (in_use.use(access, entry.pipe) ? 1 : 0);
            const auto [shape, is_new] = known.try_emplace({entry.shape, bits});
            if (is_new) {
                shape->second = record.add_shape(shapes[entry.shape]);
                buffers.relocate(record.shapes.back(), moves, in_use.seconds);
            }
            entry.shape = shape->second;
        }
        wait_for_use_before_last(block, chains);
    }
    return record;
}

}  // namespace ascsim
