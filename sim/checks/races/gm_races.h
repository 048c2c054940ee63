// Finds accesses to global memory that nothing orders: between cores, between the pipes of one core, and through the
// scalar unit's data cache.
//
// Accesses are looked at as they take effect, so that it is known which write a read saw and what a write replaced. A
// store through the cache takes effect when its line goes back, and a load is as old as its line.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "sim/checks/races/gm_conflicts.h"
#include "sim/checks/races/line_table.h"

namespace ascsim {

class GmRaces {
public:
    GmRaces(CheckContext& context, Ordering& ordering, const FlagUse& flags, Trials& trials, LostStores& lost);

    void launch_started(const LaunchStart& event);
    void launch_finished();
    void block_started(CoreId core);

    void instruction_dispatched(CoreId core, const Command& command);
    void instruction_executing(CoreId core, const Command& command);
    /// Threads store as they run, before their footprint is known.
    void threads_started() { conflicts_.settle(); }
    void threads_touched(const ThreadFootprint& footprint);
    void cross_core_set_issued(CoreId core);
    void scalar_accessed(const ScalarAccess& access);
    /// Not for a load that may find a write, and so may be a poll.
    bool allows_run(const ScalarAccess& window);
    void library_waits(CoreId core, Range word) { polling_.library_waits(core, word); }
    void scalar_read_local(CoreId core) { polling_.scalar_read(core); }
    void cache_line_moved(const CacheLineEvent& event);

    const Polling& polling() const { return polling_; }
    /// In the latest launch. Of several atomic writes, it is any one.
    std::optional<GmMark> last_store(Address address);

private:
    struct Line {
        Clock at_fill;
        Clock at_store;
        /// One bit for each byte that the scalar unit has stored.
        std::uint64_t stored = 0;
        /// One bit for each byte that it has loaded since the fill.
        std::uint64_t loaded = 0;
        /// The bytes that its atomics have changed in memory since the fill, and the latest of those atomics.
        std::uint64_t updated = 0;
        GmMark update;
        SiteId site = SiteId::None;
        /// A raw pointer has reached it, after which the model stores straight to memory.
        bool in_place = false;
    };

    struct CoreTraffic {
        /// The clocks of the dispatched instructions that touch GM, until they execute.
        std::array<Ring<Clock>, kPipeCount> in_flight;
        LineTable<Line> lines;
        /// The words that its scalar unit has updated atomically.
        std::set<Address> atomic_words;
        /// When it last signalled another core.
        Stamp signalled = 0;
        Stamp block_began = 0;
    };

    /// An access on its way through the history.
    struct Visitor {
        GmMark mark;
        const Clock& clock;
        Range reach;
        /// For a read that goes to memory, and that the scalar unit makes or can see.
        bool may_poll = false;
        /// For a load through the cache: the clock at the fill.
        const Clock* fetched = nullptr;
        /// For a write-back: when the bytes were stored, and whether they are in memory already.
        Stamp stored = 0;
        bool landed = false;
    };

    GmHistory* history_at(Address address);
    void visit(const Access& access, const Visitor& visitor);
    void visit(Range bytes, const Visitor& visitor);
    void meet(const GmMark& old, Range bytes, const Visitor& visitor);
    /// Finds the hazard of two accesses that nothing orders.
    void add_conflict(GmConflict conflict, const Visitor& visitor);
    void read_by_scalar(const ScalarAccess& access, const Clock* fetched, bool is_fetch);
    void release(GmMark& write, const Clock& clock, Range bytes, bool may_be_flag);
    GmMark scalar_mark(CoreId core, SiteId site, GmUse use) const;
    void write_at_once(const ScalarAccess& access);
    void pass_line(const ScalarAccess& atomic);
    void access_line(const ScalarAccess& access);
    void write_back(CoreId core, Range bytes, const Line& line);

    CheckContext& context_;
    Ordering& ordering_;
    LostStores& lost_;
    Polling polling_;
    GmConflicts conflicts_;
    std::vector<CoreTraffic> cores_;
    bool several_blocks_ = false;
    /// By the end of the allocation.
    std::map<Address, GmHistory> histories_;
};

}  // namespace ascsim
