// The points of a launch's thread code, with what the running warp has done at each.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/base/sites.h"
#include "sim/runtime/thread_table.h"

namespace ascsim {

struct LivePoint : ThreadPoint {
    std::uint32_t followers = 0;
    std::uint32_t order = 0;
    std::uint32_t depth = 0;
    /// The bits that must be clear in its address.
    std::int64_t low_bits = 0;

    /// How often the lane that is running has passed it in this round, and the most that any lane has.
    std::uint64_t turn = 0;
    std::uint32_t passes = 0;
    std::uint32_t most_passes = 0;
    /// For each pass, the warp's access.
    std::vector<std::uint32_t> accesses;

    /// The host's addresses of the tensor that it last reached, which hold for one turn of one function.
    std::uint64_t window_turn = 0;
    std::uintptr_t begin = 0;
    std::uintptr_t size = 0;
    Space space = Space::None;
    bool all_valid = false;
    bool is_input = false;
    /// What it has touched in that turn, by GM and UB.
    std::array<std::vector<Range>, 2> runs;
};

class ThreadPoints {
public:
    /// The number of the table's first point.
    std::size_t first_of(const ThreadTable& table, CodeAddress place, const ThreadCosts& costs, SiteTable& sites);
    /// The point for an access that code without a table makes during a call at `call`.
    LivePoint& stand_in(const LivePoint& call, ThreadUse use, const ThreadCosts& costs);
    LivePoint& operator[](std::size_t number) const { return *points_[number]; }

    /// Counts the turns of lanes and of functions.
    std::uint64_t turns = 0;
    /// Counts the rounds that listeners have heard of.
    std::uint32_t rounds = 0;
    /// By their starts, whether GM allocations were wholly initialised when a thread first reached them.
    std::map<Address, bool> valid;

private:
    std::vector<std::unique_ptr<LivePoint>> points_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> firsts_;
    std::map<std::pair<const LivePoint*, ThreadUse>, LivePoint> stand_ins_;
};

}  // namespace ascsim
