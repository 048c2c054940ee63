// The conflicts in global memory that a launch has met. They are judged at its end, when it is known which of the reads
// were polls and which of the writes only ever stored what was there.
#pragma once

#include <cstddef>
#include <map>
#include <tuple>
#include <vector>

#include "sim/checks/context.h"
#include "sim/checks/flag_use.h"
#include "sim/checks/polling.h"

namespace ascsim {

enum class Hazard : std::uint8_t {
    Unordered,
    /// Two unordered writes of the same values.
    Identical,
    /// A copy's last block reaches into what another writes.
    RoundedUp,
    /// The scalar unit reads a line that it fetched before the write was complete.
    Stale,
    /// A store is still in the scalar unit's cache when someone else needs it.
    Unflushed,
    /// A line goes back whole, over another's write.
    Clobbered,
};

struct GmConflict {
    Hazard hazard = Hazard::Unordered;
    /// In the order in which they happened.
    GmMark first;
    GmMark second;
    Range bytes;
    /// The hull of the second access.
    Range reach;
    std::int64_t count = 1;
};

class GmConflicts {
public:
    GmConflicts(CheckContext& context, Polling& polling, const FlagUse& flags)
        : context_(context), polling_(polling), flags_(flags) {}

    void add(const GmConflict& conflict);
    /// For two writes, before the second lands: settle() compares what it replaced.
    void add_overwrite(const GmConflict& conflict);
    /// Call it before anything else writes GM.
    void settle() {
        if (!overwrites_.empty()) compare_overwrites();
    }

    /// Reports them, and forgets them.
    void judge();

private:
    using Key = std::tuple<Hazard, SiteId, SiteId, bool>;

    struct Tally {
        GmConflict example;
        /// The second access of the latest instance, whose pieces count once.
        GmMark latest;
        std::size_t rank = 0;
    };

    static Key key_of(Hazard hazard, const GmMark& a, const GmMark& b);
    void compare_overwrites();
    bool harmless(const GmConflict& conflict) const;
    bool only_rewrites(const GmMark& write) const;
    Diagnostic describe(const GmConflict& conflict) const;
    Diagnostic describe_on_one_core(const GmConflict& conflict) const;
    Diagnostic describe_cache(const GmConflict& conflict) const;
    std::string actor(const GmMark& mark) const;
    std::vector<Location> places(const GmMark& main, const GmMark& other) const;

    CheckContext& context_;
    Polling& polling_;
    const FlagUse& flags_;
    std::map<Key, Tally> tallies_;
    std::vector<GmConflict> overwrites_;
    std::vector<std::byte> replaced_;
};

}  // namespace ascsim
