#include "sim/advice/changes/retile.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "models/isa/operation.h"

namespace ascsim {
namespace {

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

/// A call with a mask takes its repeats in 8 bits, and a copy its rows in 12.
bool fits_its_fields(const Instruction& shape) {
    constexpr std::int64_t kMostRepeats = 255;
    if (const Access* access = gm_access(shape)) return access->runs() <= kMostBursts;
    if (shape.program != nullptr) return true;
    return shape.lanes.counted || shape.operation->opcode == Opcode::DataCopy || shape.repeats <= kMostRepeats;
}

/// A reduction or a sort gives one result for what it is given, so a larger tile takes more of them.
bool is_lane_wise(const Instruction& shape) { return !shape.operation->has(Trait::AcrossLanes); }

/// Whether an inner loop steps through the parts of a buffer, rather than going over all of it again.
bool steps_through(const Instruction& first, const Instruction& second) {
    return !std::ranges::equal(first.operands, second.operands, [](const Operand& a, const Operand& b) {
        return a.space != Space::Gm && (a.bounds != b.bounds || a.address == b.address);
    });
}

class Enlarger {
public:
    Enlarger(const Evidence& launch, double factor, const std::vector<Move>& moves)
        : launch_(launch), record_(launch.record), factor_(factor), moves_(moves) {}

    /// The whole launch has `stretch` times the tiles of the record.
    std::optional<Record> enlarge(const std::vector<Recurrence>& loops, double stretch) {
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
        if (overflows_) return std::nullopt;
        return std::move(result_);
    }

private:
    /// Adds a block that covers `covered` of the old tiles.
    void enlarge(const BlockRecord& block, const Recurrence& loop, double covered) {
        BlockRecord& target = result_.blocks.emplace_back(
            BlockRecord{block.core, {}, block.links, block.whole, block.index, block.fetches});
        std::vector<std::size_t> seen(loop.keys());
        for (const Entry& entry : block.entries) {
            const std::size_t iteration = seen[Recurrence::key_of(entry)]++;
            if (!loop.loops(entry)) {
                add(target, entry, 1, Bytes(0));
                continue;
            }
            const std::size_t tile = loop.nested(entry) ? iteration * loop.tiles() / loop.count(entry) : iteration;
            const double size = std::min<double>(covered - static_cast<double>(tile) * factor_, factor_);
            if (size <= 0) continue;
            if (entry.is_instruction()) {
                add_enlarged(target, block, loop, entry, iteration, size);
            } else {
                add(target, entry, 1, Bytes(0));
            }
            Cycles& elements = target.entries.back().elements.time;
            elements = Cycles(static_cast<double>(elements.value) * size);
        }
    }

    void add_enlarged(BlockRecord& target, const BlockRecord& block, const Recurrence& loop, Entry entry,
                      std::size_t iteration, double size) {
        const std::vector<std::size_t>& iterations = loop.positions(entry);
        const Address first = block.entries[iterations[0]].gm;
        const Bytes step = block.entries[iterations[1]].gm - first;
        const auto address_at = [&](double old_iteration) {
            const std::size_t known = std::min(static_cast<std::size_t>(old_iteration), iterations.size() - 1);
            const double beyond = old_iteration - static_cast<double>(known);
            return block.entries[iterations[known]].gm +
                   Bytes(std::llround(static_cast<double>(std::max(step, Bytes(0)).value) * beyond));
        };
        const double old_iteration = static_cast<double>(iteration) * factor_;
        const Access* access = record_.gm_access(entry);
        const auto shape_at = [&](std::size_t each) -> const auto& {
            return record_.shape_of(block.entries[iterations[each]]);
        };
        if ((loop.nested(entry) && steps_through(shape_at(0), shape_at(1))) || !is_lane_wise(record_.shape_of(entry))) {
            for (std::size_t each = 0; static_cast<double>(each) < size; ++each) {
                entry.gm = address_at(old_iteration + static_cast<double>(each));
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
        const std::int64_t offset =
            std::llround(static_cast<double>((entry.gm - tensor.touched.begin).value) * factor_);
        entry.gm =
            dealt_out ? tensor.touched.begin + Bytes(offset % tensor.touched.size().value) : address_at(old_iteration);
        add(target, entry, size, apart && !dealt_out ? step : Bytes(0));
    }

    void add(BlockRecord& target, Entry entry, double size, Bytes row_pitch) {
        if (entry.is_instruction()) {
            const auto [known, is_new] = shapes_.try_emplace({entry.shape, size, row_pitch});
            if (is_new) {
                Instruction shape = record_.shape_of(entry);
                launch_.buffers.relocate(shape, moves_);
                known->second = result_.add_shape(size == 1 ? shape : resized(shape, size, row_pitch));
                overflows_ |= fits_its_fields(shape) && !fits_its_fields(result_.shapes.back());
            }
            entry.shape = known->second;
        }
        target.entries.push_back(entry);
    }

    const Evidence& launch_;
    const Record& record_;
    const double factor_;
    const std::vector<Move>& moves_;
    Record result_;
    bool overflows_ = false;
    std::map<std::tuple<std::uint32_t, double, Bytes>, std::uint32_t> shapes_;
};

/// Runs the loop a second time, over the second half of each tile.
void add_second_halves(const Record& halved, BlockRecord& block, const std::function<bool(const Entry&)>& in_loop) {
    const auto first = std::ranges::find_if(block.entries, in_loop);
    if (first == block.entries.end()) return;
    auto last = std::find_if(block.entries.rbegin(), block.entries.rend(), in_loop).base();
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

std::vector<Move> room_for_tiles(const Evidence& launch, const TileLoop& loop, double factor) {
    std::vector<Placement> placements(loop.filled.size());
    for (std::size_t each = 0; each < placements.size(); ++each) {
        if (loop.filled[each] == Bytes(0)) continue;
        const auto size = static_cast<double>(launch.buffers.regions()[each].range.size().value);
        // A buffer may be padded a little beyond its tile.
        constexpr double kFull = 0.875;
        const double filling = static_cast<double>(round_up(loop.filled[each].value, kBlockBytes)) / size;
        placements[each].scale = filling >= kFull ? factor : std::max(filling * factor, 1.0);
    }
    // A buffer outside the loop that is as long as a full one is most likely sized by the tile too.
    const std::vector<Region>& regions = launch.buffers.regions();
    std::set<Bytes> tile_sizes;
    for (std::size_t each = 0; each < regions.size(); ++each) {
        if (placements[each].scale == factor) tile_sizes.insert(regions[each].range.size());
    }
    for (std::size_t each = 0; each < regions.size(); ++each) {
        if (loop.filled[each] == Bytes(0) && tile_sizes.contains(regions[each].range.size()))
            placements[each].scale = factor;
    }
    return launch.buffers.arrange(placements);
}

std::optional<Record> with_larger_tiles(const Evidence& launch, const TileLoop& loop, double factor,
                                        const std::vector<Move>& moves) {
    return Enlarger(launch, factor, moves).enlarge(loop.blocks, loop.stretch);
}

Record with_half_tiles(const Evidence& launch, const TileLoop& loop) {
    constexpr double kHalf = 0.5;
    Record halved = launch.record;
    std::vector<bool> done(halved.shapes.size());
    for (std::size_t each = 0; each < halved.blocks.size(); ++each) {
        BlockRecord& block = halved.blocks[each];
        const Recurrence& own = loop.blocks[each];
        const auto in_loop = [&](const Entry& entry) { return own.tiles() == 0 || own.loops(entry); };
        for (const Entry& entry : block.entries) {
            if (!entry.is_instruction() || !in_loop(entry) || done[entry.shape]) continue;
            done[entry.shape] = true;
            halved.shapes[entry.shape] = resized(halved.shapes[entry.shape], kHalf, Bytes(0));
        }
        add_second_halves(halved, block, [&](const Entry& entry) { return entry.is_instruction() && in_loop(entry); });
    }
    return halved;
}

}  // namespace ascsim
