// The parts of a core's memories that a kernel uses, and where they would lie if some grew or moved.
#pragma once

#include <optional>
#include <vector>

#include "sim/advice/record/record.h"

namespace ascsim {

/// A buffer from InitBuffer, or what the instructions touch of a tensor that the kernel placed itself.
struct Region {
    Space space = Space::None;
    Range range;
    QueueId queue = QueueId::None;
    /// Its InitBuffer, or else its first use.
    SiteId site = SiteId::None;
    bool declared = false;
};

/// What becomes of one region.
struct Placement {
    /// Left empty before it.
    Bytes gap;
    double scale = 1;
    int copies = 1;
};

/// Where one region ends up.
struct Move {
    Address begin;
    Bytes size;
    Placement placement;
};

class BufferMap {
public:
    BufferMap(const ChipSpec& chip, const Record& record);

    /// By memory and address. They do not overlap.
    const std::vector<Region>& regions() const { return regions_; }
    /// The index of the region that holds an access to a core's own memory.
    std::size_t region_of(const Access& access) const;
    /// By region, how many different bytes lie in the hulls of these accesses.
    std::vector<Bytes> filled_by(std::vector<Access> accesses) const;

    /// Lays the regions out in their order, each as near to where it was as it can be.
    std::vector<Move> arrange(const std::vector<Placement>& placements) const;
    /// Where the last region of a memory then ends, and how far it may.
    Bytes used(const std::vector<Move>& moves, Space space) const;
    Bytes room(Space space) const { return room_[index_of(space)]; }
    /// Whether any buffer was cut from a TBufPool.
    bool pooled() const { return pooled_; }
    bool fits(const std::vector<Move>& moves) const;

    /// Where an access to a core's own memory goes: to the second copy of its region if `second`.
    Address moved(const Access& access, const std::vector<Move>& moves, bool second) const;
    /// Points an instruction at the moved regions. `seconds` says, by region, in which the second copy is in use.
    void relocate(Instruction& instruction, const std::vector<Move>& moves,
                  const std::vector<bool>& seconds = {}) const;

private:
    std::vector<Move> lay_out(const std::vector<Placement>& placements, bool packed) const;

    std::vector<Region> regions_;
    std::array<Bytes, kSpaceCount> room_{};
    bool pooled_ = false;
};

}  // namespace ascsim
