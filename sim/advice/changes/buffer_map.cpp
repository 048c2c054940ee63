#include "sim/advice/changes/buffer_map.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "models/arch/lookup.h"
#include "models/isa/operation.h"

namespace ascsim {
namespace {

Bytes whole_blocks(Bytes bytes, double scale) {
    return Bytes(round_up(std::llround(static_cast<double>(bytes.value) * scale), kBlockBytes));
}

std::vector<Region> parts_in_use(const Record& record) {
    std::vector<Region> parts;
    parts.reserve(record.buffers.size());
    for (const Buffer& buffer : record.buffers)
        parts.push_back({buffer.space, buffer.range, buffer.queue, buffer.site, true});
    for (const Instruction& shape : record.shapes) {
        for (const Access& access : shape.footprint) {
            if (access.space == Space::Gm) continue;
            const Range bounds = shape.operand_of(access).bounds;
            const Range hull = access.hull();
            const Address begin = bounds.contains(hull) ? bounds.begin : hull.begin;
            parts.push_back({access.space, {begin, hull.end}, QueueId::None, shape.site});
        }
    }
    for (const Access& span : record.spans) {
        // A span may reach over several buffers, and must not join them.
        if (span.space != Space::Gm) parts.push_back({span.space, {span.address, span.address + Bytes(1)}});
    }
    std::erase_if(parts, [](const Region& part) { return part.range.empty(); });
    std::stable_sort(parts.begin(), parts.end(), [](const Region& a, const Region& b) {
        return std::tie(a.space, a.range.begin) < std::tie(b.space, b.range.begin);
    });
    return parts;
}

}  // namespace

BufferMap::BufferMap(const ChipSpec& chip, const Record& record) {
    for (const Region& part : parts_in_use(record)) {
        if (regions_.empty() || regions_.back().space != part.space || regions_.back().range.end <= part.range.begin) {
            regions_.push_back(part);
        } else {
            regions_.back().range.end = std::max(regions_.back().range.end, part.range.end);
        }
    }
    pooled_ = std::ranges::any_of(record.buffers, &Buffer::pooled);
    for (const CoreSpec& core : chip.cores) {
        for (std::size_t space = 0; space < kSpaceCount; ++space)
            room_[space] = std::max(room_[space], core.capacity[space]);
    }
    // Select, and the library calls that take what a TPipe leaves over, need the top of UB to stay free.
    const auto selects = [](const Instruction& shape) { return shape.operation->has(Trait::UsesReservedUb); };
    const auto is_scratch = [](const Region& region) { return region.space == Space::Ub && !region.declared; };
    if (generation_of(chip).features.hides_reserved_ub || std::ranges::any_of(record.shapes, selects) ||
        (!record.buffers.empty() && std::ranges::any_of(regions_, is_scratch))) {
        room_[index_of(Space::Ub)] -= chip.reserved_ub;
    }
    if (record.ub_beside_threads > Bytes(0)) room_[index_of(Space::Ub)] = record.ub_beside_threads;
}

std::size_t BufferMap::region_of(const Access& access) const {
    const auto after =
        std::ranges::upper_bound(regions_, std::pair{access.space, access.address}, {}, [](const Region& region) {
            return std::pair{region.space, region.range.begin};
        });
    return static_cast<std::size_t>(after - regions_.begin()) - 1;
}

std::vector<Bytes> BufferMap::filled_by(std::vector<Access> accesses) const {
    std::ranges::sort(accesses, {}, &Access::address);
    std::vector<Bytes> filled(regions_.size());
    std::vector<Address> reached(regions_.size());
    for (const Access& access : accesses) {
        const std::size_t region = region_of(access);
        const Address end = std::max(reached[region], access.hull().end);
        filled[region] += end - std::max(std::exchange(reached[region], end), access.address);
    }
    return filled;
}

std::vector<Move> BufferMap::lay_out(const std::vector<Placement>& placements, bool packed) const {
    std::vector<Move> moves;
    std::array<Address, kSpaceCount> ends{};
    for (std::size_t each = 0; each < regions_.size(); ++each) {
        const Region& region = regions_[each];
        const Placement& placement = placements[each];
        Address& end = ends[index_of(region.space)];
        const Address begin = (packed ? end : std::max(end, region.range.begin)) + placement.gap;
        moves.push_back({begin, whole_blocks(region.range.size(), placement.scale), placement});
        end = begin + moves.back().size * placement.copies;
    }
    return moves;
}

std::vector<Move> BufferMap::arrange(const std::vector<Placement>& placements) const {
    const bool shrinks = std::ranges::any_of(placements, [](const Placement& each) { return each.scale < 1; });
    std::vector<Move> moves = lay_out(placements, shrinks);
    return fits(moves) ? moves : lay_out(placements, true);
}

Bytes BufferMap::used(const std::vector<Move>& moves, Space space) const {
    Address end;
    for (std::size_t each = 0; each < regions_.size(); ++each) {
        if (regions_[each].space == space) end = moves[each].begin + moves[each].size * moves[each].placement.copies;
    }
    return end - Address{0};
}

bool BufferMap::fits(const std::vector<Move>& moves) const {
    return std::ranges::all_of(regions_,
                               [&](const Region& region) { return used(moves, region.space) <= room(region.space); });
}

Address BufferMap::moved(const Access& access, const std::vector<Move>& moves, bool second) const {
    const std::size_t region = region_of(access);
    const Move& move = moves[region];
    return move.begin + move.size * (second ? 1 : 0) +
           whole_blocks(access.address - regions_[region].range.begin, move.placement.scale);
}

void BufferMap::relocate(Instruction& instruction, const std::vector<Move>& moves,
                         const std::vector<bool>& seconds) const {
    for (Access& access : instruction.footprint) {
        if (access.space == Space::Gm) continue;
        const std::size_t region = region_of(access);
        const Move& move = moves[region];
        const bool second = !seconds.empty() && seconds[region];
        const Address begin = move.begin + move.size * (second ? 1 : 0);
        const Address address = moved(access, moves, second);
        if (access.operand < Instruction::kMaxOperands) {
            Operand& operand = instruction.operands[access.operand];
            // An operand with several accesses moves once, with the first.
            if (operand.bounds != Range{begin, begin + move.size})
                operand.address = operand.address + (address - access.address);
            operand.bounds = {begin, begin + move.size};
        }
        access.address = address;
    }
}

}  // namespace ascsim
