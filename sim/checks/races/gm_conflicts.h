// The conflicts in global memory that a launch has met. They are judged at its end, when it is known which of the reads
// were polls, which were discarded, and which of the writes only ever stored what was there.
#pragma once

#include <cstddef>
#include <map>
#include <tuple>
#include <vector>

#include "sim/checks/races/gm_conflict.h"
#include "sim/checks/races/lost_stores.h"
#include "sim/checks/races/polling.h"
#include "sim/checks/races/racing_reads.h"

namespace ascsim {

class GmConflicts {
public:
    GmConflicts(CheckContext& context, Polling& polling, const FlagUse& flags, const Trials& trials, LostStores& lost)
        : context_(context), polling_(polling), flags_(flags), lost_(lost), racing_reads_(trials) {}

    void add(const GmConflict& conflict);
    /// For two writes, before the second lands: settle() compares what it replaced.
    void add_overwrite(const GmConflict& conflict);
    /// For a read and another block's write, which does no harm if it only repeats a write that the read follows.
    void add_read_after_write(const GmConflict& conflict, const Clock& reader);
    void add_write_after_read(const GmConflict& conflict) { overwritten_reads_.push_back(conflict); }
    /// Call it before anything else writes GM.
    void settle() {
        if (!overwrites_.empty() || !overwritten_reads_.empty()) compare_overwrites();
    }

    /// Reports them, and forgets them.
    void judge();

private:
    /// The bool is GmConflict::one_block.
    using Key = std::tuple<Hazard, SiteId, SiteId, bool>;

    struct Tally {
        GmConflict example;
        /// The second access of the latest instance, whose pieces count once.
        GmMark latest;
        std::size_t rank = 0;
    };

    static Key key_of(Hazard hazard, const GmConflict& conflict);
    void compare_overwrites();
    bool repeats_a_write(const GmMark& write, Range bytes) const;
    bool harmless(const Tally& tally) const;
    bool harmless_on_flag_words(const GmConflict& conflict) const;
    bool loses_an_update(const GmConflict& conflict) const;
    std::vector<const GmConflict*> harmful() const;

    CheckContext& context_;
    Polling& polling_;
    const FlagUse& flags_;
    LostStores& lost_;
    RacingReads racing_reads_;
    std::map<Key, Tally> tallies_;
    /// For each core, its writes that met another core's write of the same values.
    std::map<CoreId, IntervalMap<GmMark>> repeated_writes_;
    std::vector<GmConflict> overwrites_;
    std::vector<GmConflict> overwritten_reads_;
    std::vector<std::byte> replaced_;
};

}  // namespace ascsim
