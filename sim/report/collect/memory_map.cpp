#include "sim/report/collect/memory_map.h"

#include <algorithm>

namespace ascsim {
namespace {

/// A kernel that resets its TPipe in a loop declares buffers without end.
constexpr std::size_t kMostDeclaredBuffers = 256;
/// In one memory. Beyond this, a new range joins its neighbour.
constexpr std::size_t kMostPlacedRanges = 64;

}  // namespace

void MemoryMap::declare(const Buffer& buffer) {
    if (declared_.size() < kMostDeclaredBuffers) declared_.push_back(buffer);
}

void MemoryMap::touch(const Instruction& instruction, SiteId site) {
    for (const Access& access : instruction.footprint) {
        if (access.space != Space::Gm && !access.approximate && instruction.operand_of(access).buffer == BufferId::None)
            place(access.space, access.hull(), site);
    }
}

void MemoryMap::place(Space space, Range range, SiteId site) {
    std::vector<Placed>& list = placed_[index_of(space)];
    auto first = std::partition_point(list.begin(), list.end(),
                                      [&](const Placed& each) { return each.range.end <= range.begin; });
    auto last = std::find_if(first, list.end(), [&](const Placed& each) { return each.range.begin >= range.end; });
    if (first == last) {
        // A raw pointer does not say which buffer it came from.
        const auto holds = [&](const Buffer& buffer) { return buffer.space == space && buffer.range.overlaps(range); };
        if (std::ranges::any_of(declared_, holds)) return;
        if (list.size() < kMostPlacedRanges) {
            list.insert(first, {range, site});
            return;
        }
        if (first != list.begin()) --first;
        last = first + 1;
    }
    first->range = {std::min(first->range.begin, range.begin), std::max((last - 1)->range.end, range.end)};
    list.erase(first + 1, last);
}

void MemoryMap::append_to(std::vector<BufferReport>& buffers, const CoreSpec& core, SiteTable& sites) const {
    for (const Buffer& buffer : declared_) {
        buffers.push_back({buffer.space, buffer.range, core.capacity[index_of(buffer.space)],
                           static_cast<int>(buffer.queue), sites.locate(buffer.site)});
    }
    for (std::size_t space = 0; space < kSpaceCount; ++space) {
        if (core.capacity[space] == Bytes(0)) continue;
        for (const Placed& each : placed_[space]) {
            buffers.push_back(
                {static_cast<Space>(space), each.range, core.capacity[space], 0, sites.locate(each.first_use), true});
        }
    }
}

}  // namespace ascsim
