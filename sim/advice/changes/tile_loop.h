// Finds the loop over tiles in a record, and says whether its tiles can change their size.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "sim/advice/evidence.h"

namespace ascsim {

/// How often each kind of command recurs at each site of a block.
class Recurrence {
public:
    Recurrence(const Record& record, const BlockRecord& block);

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
    /// The copy that they are counted by.
    SiteId site() const { return site_; }
    bool loops(const Entry& entry) const { return tiles_ > 0 && count(entry) >= std::max<std::size_t>(2, tiles_ / 4); }
    /// In a loop within the tile, such as one over its rows.
    bool nested(const Entry& entry) const { return loops(entry) && count(entry) * 2 > tiles_ * 3; }

private:
    std::vector<std::vector<std::size_t>> positions_;
    std::vector<std::size_t> counts_;
    std::size_t tiles_ = 0;
    double full_tiles_ = 0;
    SiteId site_ = SiteId::None;
};

struct TileLoop {
    /// By Record::blocks.
    std::vector<Recurrence> blocks;
    /// By region: how much of it a pass uses, and whether that is by a copy to or from GM.
    std::vector<Bytes> filled;
    std::vector<bool> copied;
    /// How many times the record's instructions the launch has.
    double stretch = 1;
};

/// Nothing unless the kernel is a loop over tiles whose size is free.
std::optional<TileLoop> find_tile_loop(const Evidence& launch);

}  // namespace ascsim
