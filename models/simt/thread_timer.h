// The time of a SIMT function. docs/simt.md has the model.
//
// A phase is the work between two barriers. Its warps share the schedulers and the load and store unit, and each waits
// for its own results. Phases are first counted, and then played against the bandwidths that all cores share.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "models/isa/chip_spec.h"
#include "models/memory/direct_access.h"
#include "models/simt/thread_cache.h"
#include "models/simt/thread_totals.h"

namespace ascsim {

class ThreadTimer {
public:
    ThreadTimer(const ChipSpec& chip, ThreadCache& cache, DirectMemory& memory, int warps);

    /// The warp has passed the point so many times.
    void add_work(int warp, const ThreadPoint& point, std::int64_t passes);
    void add_access(int warp, const WarpAccess& access);
    /// Adds to a warp's own time.
    void add_wait(int warp, Cycles time) { warps_[static_cast<std::size_t>(warp)].chain += time.value * Rate::kScale; }
    /// The warp waits until its stores have landed.
    void fence(int warp);
    void end_phase(bool at_barrier);

    /// About how long the warp has run since the function began.
    Cycles elapsed(int warp) const;

    bool has_phases() const { return !phases_.empty(); }
    /// Plays the next part of the phases that have ended, and gives its end.
    Cycles play(Cycles now);

    const ThreadTotals& totals() const { return totals_; }
    /// With `duration` shared out among them.
    const std::map<SiteId, ThreadLine>& lines(Cycles duration);

private:
    struct WarpTime {
        std::int64_t chain = 0;
        /// The latency of its latest loads.
        std::int64_t last_wait = 0;
        bool has_stores = false;
    };
    /// The atomics of a phase on one line of GM.
    struct Turns {
        Cycles line;
        Cycles l2_line;
        Cycles own;
    };
    struct Phase {
        Cycles time;
        LineTraffic traffic;
        std::map<std::int64_t, Turns> atomics;
    };

    ThreadLine& line_of(const ThreadPoint& point);
    void add_local(WarpTime& warp, const WarpAccess& access, ThreadLine& line);
    void add_global(WarpTime& warp, const WarpAccess& access, ThreadLine& line);
    void add_atomics(const WarpAccess& access, std::int64_t number, ThreadLine& line);
    static void wait(WarpTime& warp, const ThreadPoint& point, Cycles latency, ThreadLine& line);

    const ThreadCosts& costs_;
    ThreadCache& cache_;
    DirectMemory& memory_;
    std::vector<WarpTime> warps_;
    ThreadTotals open_;
    Phase phase_;
    std::deque<Phase> phases_;
    Cycles counted_;
    ThreadTotals totals_;
    std::map<SiteId, ThreadLine> lines_;
    std::vector<ThreadLine*> by_site_;
    std::vector<std::int64_t> numbers_;
};

}  // namespace ascsim
