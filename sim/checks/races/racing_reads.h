// The bytes of GM that copies read while something else may be writing them. Kernels read past their own rows and
// throw the extra away, which is harmless, so trials find out whether the bytes are used.
#pragma once

#include <map>
#include <set>

#include "sim/checks/trials/discard_trial.h"

namespace ascsim {

class RacingReads {
public:
    explicit RacingReads(const Trials& trials) : trials_(trials) {}

    /// `tried` says whether the launch's checkpoint came before the read.
    void add(const ReadBytes& read, bool tried);
    /// Those of the sites whose racing bytes reach neither a result nor the scalar unit. It forgets the reads.
    std::set<SiteId> discarding(const std::set<SiteId>& sites);

private:
    struct Reads {
        std::set<ReadBytes> bytes;
        bool all_known = true;
    };

    bool all_discard(const std::vector<SiteId>& sites) const;

    const Trials& trials_;
    std::map<SiteId, Reads> reads_;
    /// For a launch that has no checkpoint.
    std::set<SiteId> discarded_before_;
};

}  // namespace ascsim
