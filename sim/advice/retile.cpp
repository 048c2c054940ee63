#include "sim/advice/retile.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <tuple>
#include <utility>

#include "models/isa/operation.h"

namespace ascsim {
namespace {

constexpr int kLargestFactor = 1024;
/// A block that is recorded in part is stretched to this many of the larger tiles, so that filling the pipes weighs
/// little.
constexpr double kTilesToSettle = 12;

/// How often each kind of command recurs at each site of a block.
class Recurrence {
public:
    Recurrence(const Record& record, const BlockRecord& block) : positions_(instructions_by_site(block)) {
        for (const Entry& entry : block.entries) {
            if (key_of(entry) >= counts_.size()) counts_.resize(key_of(entry) + 1);
            ++counts_[key_of(entry)];
        }
        // The loop over tiles is the outermost one that copies.
        for (const std::vector<std::size_t>& site : positions_) {
            if (site.size() < 2 || (tiles_ > 0 && site.size() >= tiles_)) continue;
            if (record.gm_access(block.entries[site.front()]) == nullptr) continue;
            tiles_ = site.size();
            const auto bytes = [&](std::size_t at) {
                const Access* access = record.gm_access(block.entries[at]);
                return access == nullptr ? 0 : static_cast<double>(access->bytes().value);
            };
            full_tiles_ = static_cast<double>(tiles_ - 1) + std::min(1.0, bytes(site.back()) / bytes(site.front()));
        }
    }

    static std::size_t key_of(const Entry& entry) {
        return index_of(entry.site) * (index_of(CommandKind::CrossCoreWait) + 1) + index_of(entry.kind);
    }
    std::size_t keys() const { return counts_.size(); }
    std::size_t count(const Entry& entry) const { return counts_[key_of(entry)]; }
    const std::vector<std::size_t>& positions(const Entry& instruction) const {
        return positions_[index_of(instruction.site)];
    }

    /// Zero for a block without a loop. A short last tile counts in part towards the full ones.
    std::size_t tiles() const { return tiles_; }
    double full_tiles() const { return full_tiles_; }
    bool loops(const Entry& entry) const { return tiles_ > 0 && count(entry) >= std::max<std::size_t>(2, tiles_ / 4); }
    /// In a loop within the tile, such as one over its rows.
    bool nested(const Entry& entry) const { return loops(entry) && count(entry) * 2 > tiles_ * 3; }

private:
    std::vector<std::vector<std::size_t>> positions_;
    std::vector<std::size_t> counts_;
    std::size_t tiles_ = 0;
    double full_tiles_ = 0;
};

/// Waits of the scalar unit and flags within a tile belong to a row or an element, and no tile size changes those.
bool is_plain_loop(const Evidence& launch, const std::vector<Recurrence>& loops) {
    if (launch.census.signals_across_cores || launch.census.cube_time > Cycles(0)) return false;
    bool any = false;
    for (std::size_t each = 0; each < loops.size(); ++each) {
        any = any || loops[each].tiles() > 0;
        const std::vector<Entry>& entries = launch.record.blocks[each].entries;
        const auto is_fine_grained = [&](const Entry& entry) {
            return entry.kind == CommandKind::WaitFlag && loops[each].loops(entry) &&
                   (entry.pipe == Pipe::Scalar || loops[each].nested(entry));
        };
        const auto last = std::find_if(entries.rbegin(), entries.rend(), std::mem_fn(&Entry::is_instruction));
        if (std::any_of(last, entries.rend(), is_fine_grained)) return false;
    }
    return any;
}

std::vector<Recurrence> loops_of(const Record& record) {
    std::vector<Recurrence> loops;
    loops.reserve(record.blocks.size());
    for (const BlockRecord& block : record.blocks) loops.emplace_back(record, block);
    return loops;
}

/// Scales the regions that the loop works on.
void scale_regions(const Evidence& launch, const std::vector<Recurrence>& loops, double factor,
                   std::vector<Placement>& placements) {
    std::vector<bool> seen(launch.record.shapes.size());
    for (std::size_t each = 0; each < loops.size(); ++each) {
        for (const Entry& entry : launch.record.blocks[each].entries) {
            if (!entry.is_instruction() || seen[entry.shape] || !loops[each].loops(entry)) continue;
            seen[entry.shape] = true;
            for (const Access& access : launch.record.shape_of(entry).footprint) {
                if (access.space != Space::Gm) placements[launch.buffers.region_of(access)].scale = factor;
            }
        }
    }
}

std::int64_t times(std::int64_t amount, double factor) {
    return std::max<std::int64_t>(std::llround(static_cast<double>(amount) * factor), 1);
}

/// An instruction over `factor` times the data. A copy gains rows `row_pitch` apart if that is not zero.
Instruction resized(Instruction shape, double factor, Bytes row_pitch) {
    std::int64_t widest = 0;
    for (Access& access : shape.footprint) {
        if (access.space == Space::Gm && row_pitch > Bytes(0)) {
            access.inner = {times(access.inner.count, factor), access.runs() > 1 ? access.inner.stride : row_pitch};
        } else if (access.space == Space::Gm || access.runs() == 1) {
            access.length = Bytes(times(access.length.value, factor));
        } else {
            access.inner.count = times(access.inner.count, factor);
        }
        widest = std::max(widest, access.bytes().value);
    }
    shape.repeats = shape.lanes.counted ? divide_up(widest, kRepeatBytes) : times(shape.repeats, factor);
    shape.lanes.count = times(shape.lanes.count, factor);
    return shape;
}

/// A reduction or a sort gives one result for what it is given, so a larger tile takes more of them.
bool is_lane_wise(const Instruction& shape) {
    return !shape.operation->cost.starts_with("reduce") && shape.operation->cost != "sort";
}

/// Whether an inner loop steps through the parts of a buffer, rather than going over all of it again.
bool steps_through(const Instruction& first, const Instruction& second) {
    return !std::ranges::equal(first.operands, second.operands, [](const Operand& a, const Operand& b) {
        return a.space != Space::Gm && (a.bounds != b.bounds || a.address == b.address);
    });
}

class Enlarger {
public:
    Enlarger(const Evidence& launch, int factor, const std::vector<Move>& moves)
        : launch_(launch), record_(launch.record), factor_(factor), moves_(moves) {}

    /// The whole launch has `stretch` times the tiles of the record.
    Record enlarge(const std::vector<Recurrence>& loops, double stretch) {
        result_ = {record_.cores, {}, {}, record_.buffers, record_.tensors, record_.l2_capacity};
        double before = 0;
        double after = 0;
        for (std::size_t each = 0; each < loops.size(); ++each) {
            const BlockRecord& block = record_.blocks[each];
            const double tiles = loops[each].full_tiles();
            const double settled = std::min({kTilesToSettle * factor_, tiles * factor_, tiles * stretch});
            const double covered = block.whole ? tiles : std::max(tiles, settled);
            enlarge(block, loops[each], covered);
            before += tiles;
            after += covered;
        }
        result_.work = after / before;
        return std::move(result_);
    }

private:
    /// Adds a block that covers `covered` of the old tiles.
    void enlarge(const BlockRecord& block, const Recurrence& loop, double covered) {
        BlockRecord& target = result_.blocks.emplace_back(BlockRecord{block.core, {}, block.links, block.whole});
        std::vector<std::size_t> seen(loop.keys());
        for (const Entry& entry : block.entries) {
            const std::size_t turn = seen[Recurrence::key_of(entry)]++;
            if (!loop.loops(entry)) {
                add(target, entry, 1, Bytes(0));
                continue;
            }
            const std::size_t tile = loop.nested(entry) ? turn * loop.tiles() / loop.count(entry) : turn;
            const double size = std::min<double>(covered - static_cast<double>(tile) * factor_, factor_);
            if (size <= 0) continue;
            if (entry.is_instruction()) {
                add_enlarged(target, block, loop, entry, turn, size);
            } else {
                add(target, entry, 1, Bytes(0));
            }
            Cycles& elements = target.entries.back().elements.time;
            elements = Cycles(static_cast<double>(elements.value) * size);
        }
    }

    void add_enlarged(BlockRecord& target, const BlockRecord& block, const Recurrence& loop, Entry entry,
                      std::size_t turn, double size) {
        const std::vector<std::size_t>& turns = loop.positions(entry);
        const Address first = block.entries[turns[0]].gm;
        const Bytes step = block.entries[turns[1]].gm - first;
        const auto address_at = [&](std::size_t old_turn) {
            if (old_turn < turns.size()) return block.entries[turns[old_turn]].gm;
            return first + std::max(step, Bytes(0)) * static_cast<std::int64_t>(old_turn);
        };
        const std::size_t old_turn = turn * static_cast<std::size_t>(factor_);
        const Access* access = record_.gm_access(entry);
        const auto shape_at = [&](std::size_t each) -> const auto& {
            return record_.shape_of(block.entries[turns[each]]);
        };
        if ((loop.nested(entry) && steps_through(shape_at(0), shape_at(1))) || !is_lane_wise(record_.shape_of(entry))) {
            for (std::size_t each = 0; static_cast<double>(each) < size; ++each) {
                entry.gm = address_at(old_turn + each);
                add(target, entry, 1, Bytes(0));
            }
            return;
        }
        if (access == nullptr) return add(target, entry, size, Bytes(0));
        if (step == Bytes(0)) return add(target, entry, 1, Bytes(0));

        const TensorUse& tensor = record_.tensors[record_.tensor_of(entry)];
        const bool apart = step > access->length;
        // Cores that take the tiles of a tensor in turn would take the larger ones in turn too.
        const bool dealt_out = apart && access->runs() == 1 && tensor.footprint() == tensor.touched.size();
        entry.gm = dealt_out ? tensor.touched.begin + Bytes((entry.gm - tensor.touched.begin).value * factor_ %
                                                            tensor.touched.size().value)
                             : address_at(old_turn);
        add(target, entry, size, apart && !dealt_out ? step : Bytes(0));
    }

    void add(BlockRecord& target, Entry entry, double size, Bytes row_pitch) {
        if (entry.is_instruction()) {
            const auto [known, is_new] = shapes_.try_emplace({entry.shape, size, row_pitch});
            if (is_new) {
                Instruction shape = record_.shape_of(entry);
                launch_.buffers.relocate(shape, moves_);
                known->second = result_.add_shape(size == 1 ? shape : resized(shape, size, row_pitch));
            }
            entry.shape = known->second;
        }
        target.entries.push_back(entry);
    }

    const Evidence& launch_;
    const Record& record_;
    const int factor_;
    const std::vector<Move>& moves_;
    Record result_;
    std::map<std::tuple<std::uint32_t, double, Bytes>, std::uint32_t> shapes_;
};

/// How many times the record's instructions the launch has.
double launch_over_record(const Evidence& launch) {
    std::int64_t recorded = 0;
    for (const BlockRecord& block : launch.record.blocks)
        recorded += std::ranges::count_if(block.entries, &Entry::is_instruction);
    std::int64_t all = 0;
    for (const SiteUse& site : launch.census.sites) all += site.instructions;
    return static_cast<double>(all) / static_cast<double>(recorded);
}

/// Runs the loop a second time, over the second half of each tile.
void add_second_halves(const Record& halved, BlockRecord& block) {
    const auto first = std::ranges::find_if(block.entries, &Entry::is_instruction);
    auto last = std::find_if(block.entries.rbegin(), block.entries.rend(), std::mem_fn(&Entry::is_instruction)).base();
    while (last != block.entries.end() && last->kind == CommandKind::SetFlag) ++last;
    std::vector<Entry> again(first, last);
    again.front().lead = Cycles(0);
    for (Entry& entry : again) {
        entry.link += block.links;
        if (const Access* access = halved.gm_access(entry)) entry.gm = entry.gm + access->length;
    }
    block.entries.insert(last, again.begin(), again.end());
    block.links *= 2;
}

}  // namespace

Bytes tile_bytes(const Evidence& launch) {
    if (launch.main_copy() == SiteId::None) return Bytes(0);
    const SiteUse& site = launch.census.sites[index_of(launch.main_copy())];
    return Bytes((site.gm_read + site.gm_written).value / site.instructions);
}

bool suffers_from_small_copies(const Evidence& launch) {
    // Such a copy streams for under a quarter of its latency.
    const PortSpec& port = launch.chip.memory.load;
    const double others = launch.path.share(resource_of(Pipe::Vector)) + launch.path.share(resource_of(Pipe::Scalar));
    return port.rate.time(tile_bytes(launch)) * 4 < port.latency + launch.chip.memory.miss_latency &&
           launch.path.transfer_share() >= others;
}

std::optional<TileChoice> best_larger_tiles(Evidence& launch) {
    const std::vector<Recurrence> loops = loops_of(launch.record);
    if (!is_plain_loop(launch, loops)) return std::nullopt;
    const double stretch = launch_over_record(launch);
    double tiles = 0;
    for (std::size_t each = 0; each < loops.size(); ++each)
        tiles = std::max(tiles, loops[each].full_tiles() * (launch.record.blocks[each].whole ? 1 : stretch));

    // The largest tile has the least overhead, but leaves the pipes least to overlap. Go down while that pays.
    std::optional<TileChoice> best;
    for (int factor = kLargestFactor; factor >= 2; factor /= 2) {
        if (factor >= 2 * tiles) continue;
        std::vector<Placement> placements(launch.buffers.regions().size());
        scale_regions(launch, loops, factor, placements);
        const std::vector<Move> moves = launch.buffers.arrange(placements);
        if (!launch.buffers.fits(moves)) continue;
        const double gain = launch.gain_of(Enlarger(launch, factor, moves).enlarge(loops, stretch));
        if (best && gain <= best->gain) break;
        best = {factor, gain, launch.buffers.used(moves, Space::Ub)};
        if (tiles / factor >= kTilesToSettle) break;
    }
    return best;
}

std::optional<Record> with_half_tiles(const Evidence& launch, std::vector<Placement>& placements) {
    constexpr double kHalf = 0.5;
    const std::vector<Recurrence> loops = loops_of(launch.record);
    if (!is_plain_loop(launch, loops)) return std::nullopt;
    scale_regions(launch, loops, kHalf, placements);
    Record halved = launch.record;
    for (Instruction& shape : halved.shapes) shape = resized(shape, kHalf, Bytes(0));
    for (BlockRecord& block : halved.blocks) {
        if (std::ranges::any_of(block.entries, &Entry::is_instruction)) add_second_halves(halved, block);
    }
    return halved;
}

}  // namespace ascsim
