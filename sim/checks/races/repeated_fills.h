// Finds a fill of GM that may overwrite the value which the fill before it is still copying out of UB.
#pragma once

#include <vector>

#include "sim/checks/context.h"

namespace ascsim {

/// Our own fill waits for its copies, so this goes by program order: any synchronisation after MTE3 will do.
class RepeatedFills {
public:
    /// With automatic synchronisation it only warns, because the device compiler may order the two.
    explicit RepeatedFills(CheckContext& context)
        : context_(context), copying_(static_cast<std::size_t>(context.chip.core_count())) {}

    void block_started(CoreId core) { copying_[index_of(core)] = {}; }
    void issued(CoreId core, const Command& command);

private:
    struct Fill {
        SiteId site = SiteId::None;
        std::uint64_t value = 0;
        Address staged_at;
        /// Whether our own wait, with which the call ends, has come.
        bool has_ended = false;
    };

    CheckContext& context_;
    /// Each core's last fill, until something waits for MTE3.
    std::vector<Fill> copying_;
};

}  // namespace ascsim
