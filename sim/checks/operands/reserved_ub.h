// Finds data that a call overwrites when it takes scratch space at the top of UB, and that the kernel reads afterwards.
#pragma once

#include <vector>

#include "sim/checks/context.h"

namespace ascsim {

/// It goes by program order. Such a call names its scratch space as an operand that it does not touch.
class ReservedUb {
public:
    explicit ReservedUb(CheckContext& context);

    void block_started(CoreId core) { cores_[index_of(core)].clear(); }
    void instruction_issued(CoreId core, const Instruction& instruction, SiteId site);
    void scalar_accessed(const ScalarAccess& access);
    bool covers(Range part_of_ub) const { return reserved_.overlaps(part_of_ub); }

private:
    struct ByteState {
        bool holds_data = false;
        /// The call that overwrote the kernel's data.
        SiteId lost_to = SiteId::None;
    };

    void take(CoreId core, Range scratch, SiteId site);
    void access(CoreId core, const Access& access, SiteId site);
    void report(CoreId core, Address address, SiteId taker, SiteId reader) const;

    CheckContext& context_;
    Range reserved_;
    /// Empty for a core that has not written there.
    std::vector<std::vector<ByteState>> cores_;
};

}  // namespace ascsim
