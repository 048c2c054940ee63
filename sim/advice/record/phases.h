// When each core's call sites moved data to and from GM, in each part of a launch between two meetings of all cores.
#pragma once

#include <cstdint>
#include <vector>

#include "models/isa/units.h"

namespace ascsim {

/// The copies or scalar accesses to GM of one call site, on one core and in one phase.
struct SiteRun {
    SiteId site = SiteId::None;
    bool stores = false;
    bool scalar = false;
    std::int64_t count = 1;
    Bytes bytes;
    Bytes largest;
    /// From the lowest address to the highest.
    Range reach;
    /// In 1/Rate::kScale of a cycle.
    std::int64_t hbm_work = 0;
    /// When the scalar unit issued the first and the last.
    Cycles first_issue;
    Cycles last_issue;
    /// When the first began and ended, and when the last ended.
    Cycles start;
    Cycles first_end;
    Cycles end;
};

struct CorePhase {
    std::vector<SiteRun> runs;
    /// When its last instruction or scalar access ended. Zero if it had none.
    Cycles end;
};

/// By CoreId.
using Phase = std::vector<CorePhase>;

class PhaseLog {
public:
    /// One that logs nothing.
    PhaseLog() = default;
    explicit PhaseLog(std::size_t cores) : phases_(1, Phase(cores)), whole_(true) {}

    /// The first phases only, if there were very many.
    const std::vector<Phase>& phases() const { return phases_; }
    bool whole() const { return whole_; }

    void worked_until(CoreId core, Cycles end);
    /// Takes one copy or access, or an ElementRun.
    void add(CoreId core, const SiteRun& one);
    void all_cores_met();

private:
    std::vector<Phase> phases_;
    bool whole_ = false;
    bool has_work_ = false;
};

}  // namespace ascsim
