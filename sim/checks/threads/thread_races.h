// Finds races between SIMT threads.
//
// Each element keeps its last store, and two of its reads and two of its atomic updates since.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "sim/checks/context.h"
#include "sim/checks/races/ordering.h"
#include "sim/checks/threads/handovers.h"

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
    /// `Fresh` goes past the cache. `Same` stores what was there. `Signal` is meant to be read while it changes, and so
    /// is `Flag`, but only past the cache.
    enum class Use : std::uint8_t { Read, Fresh, Write, Same, Update, Signal, Flag };

    struct Mark {
        /// Counted from 1. Zero for no access.
        std::uint32_t round = 0;
        std::uint32_t site : 24 = 0;
        std::uint32_t lane : 5 = 0;
        std::uint32_t use : 3 = 0;
    };
    /// The latest access, and one by another thread.
    using Marks = std::array<Mark, 2>;
    /// Its elements have `1 << shift` bytes: the most that every access so far allows.
    struct Page {
        int shift = 0;
        std::vector<Mark> writes;
        std::vector<Marks> reads;
        std::vector<Marks> updates;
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
    void keep(std::vector<Marks>& cells, std::size_t count, std::size_t cell, Mark mark) const;
    Mark last_write(CoreId core, Space space, Address address);
    void note_words(const WarpRound& round, const WarpAccess& access, std::uint32_t number);
    void check_access(const WarpRound& round, const WarpAccess& access, std::uint32_t number);
    /// `stamp` is the cache's for the load.
    void check_line(const WarpRound& round, const WarpAccess& access, std::uint32_t stamp);
    std::string actor(Mark mark) const;
    std::string name_of_bytes(CoreId core, Range bytes) const;

    CheckContext& context_;
    std::vector<CoreThreads> cores_;
    Handovers order_;
    /// By the end of the allocation.
    std::map<Address, Region> regions_;
    /// Of the access that is being checked.
    Space space_ = Space::None;
    const ThreadMemory* variables_ = nullptr;
};

}  // namespace ascsim
