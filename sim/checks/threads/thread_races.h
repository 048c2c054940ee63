// Finds races between SIMT threads.
//
// Each element keeps its last write and two of its reads since. An access is stamped with its warp's round, which says
// in which function, between which barriers and between which meetings of the warp it lies.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "sim/checks/context.h"
#include "sim/checks/races/ordering.h"

namespace ascsim {

class ThreadRaces {
public:
    explicit ThreadRaces(CheckContext& context) : context_(context) {}

    void launch_started();
    void block_started(const BlockEvent& event);
    /// `clock` is that of the vector pipe.
    void threads_started(CoreId core, const Command& command, const Clock& clock);
    void warp_ran(const WarpRound& round);

    /// The line and the core of the last store there in the latest launch.
    std::optional<std::pair<SiteId, CoreId>> last_store(Address address);

private:
    /// `Fresh` goes past the cache. `Same` stores what was there. `Signal` is meant to be read while it changes.
    enum class Use : std::uint8_t { Read, Fresh, Write, Same, Update, Signal };

    struct Mark {
        /// Counted from 1. Zero for no access.
        std::uint32_t round = 0;
        std::uint32_t site : 24 = 0;
        std::uint32_t lane : 5 = 0;
        std::uint32_t use : 3 = 0;
    };
    struct Round {
        std::uint32_t function = 0;
        std::uint32_t phase = 0;
        std::uint8_t warp = 0;
    };
    /// The latest round in which a warp passed a fence, and the latest in which a flag that it has read was written.
    struct Handover {
        std::uint32_t released = 0;
        std::uint32_t acquired = 0;
    };
    struct Function {
        CoreId core{};
        std::int64_t block = 0;
        Stamp stamp = 0;
        Clock clock;
        /// By warp, once one has needed it.
        std::vector<Handover> warps;
        /// The same for the whole block, which learns of a warp's acquire at the next barrier.
        std::uint32_t released_phase = 0;
        std::uint32_t phase = 0;
        std::uint32_t acquired = 0;
        std::uint32_t acquiring = 0;
        /// Up to which round it has heard from each block that has stored a flag, and from whoever may be behind one.
        std::map<std::int64_t, std::uint32_t> heard;
        std::uint32_t heard_from_any = 0;
    };
    /// Its elements have `1 << shift` bytes: the most that every access so far allows.
    struct Page {
        int shift = 0;
        std::vector<Mark> writes;
        std::vector<std::array<Mark, 2>> reads;
    };
    struct Region {
        Range range;
        std::vector<Page> pages;
        /// Reads are only logged until the first write, and only the first so many.
        std::vector<std::pair<Range, Mark>> early_reads;
    };
    struct CoreThreads {
        std::int64_t block = 0;
        std::uint32_t function = 0;
        Region ub;
    };

    Region* region_of(CoreId core, Space space, Address address);
    void open(Region& region);
    void visit(Region& region, Range bytes, Mark mark, bool checks);
    void meet(Mark old, Mark mark, Range bytes);
    bool is_ordered(Mark old, Mark mark) const;
    Mark last_write(CoreId core, Space space, Address address);
    void note_handover(const WarpRound& round, Function& function);
    std::uint32_t hear(Function& function, Mark flag, bool is_awaited_load);
    std::string actor(Mark mark) const;
    std::string name_of_bytes(CoreId core, Range bytes) const;

    CheckContext& context_;
    std::vector<CoreThreads> cores_;
    std::vector<Function> functions_;
    std::vector<Round> rounds_;
    bool has_fences_ = false;
    /// By the end of the allocation.
    std::map<Address, Region> regions_;
    /// Of the access that is being checked.
    Space space_ = Space::None;
    const ThreadMemory* variables_ = nullptr;
};

}  // namespace ascsim
