// Finds cross-core counters that only timing keeps from overflowing: nothing makes the setter wait for the waiter. The
// model itself ends a launch in which one does overflow.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "sim/checks/context.h"
#include "sim/checks/races/ordering.h"

namespace ascsim {

class BackPressure {
public:
    BackPressure(CheckContext& context, const Ordering& ordering) : context_(context), ordering_(ordering) {}

    void launch_started();
    void rose(CoreId target, const Command& set);
    void waited(CoreId core, const Command& wait);
    void launch_completed();

private:
    struct Counter {
        /// The rises, less the waits that the setters are known to follow.
        std::int64_t height = 0;
        /// The other waits.
        Ring<Stamp> waits;
        SiteId wait_site = SiteId::None;
    };

    struct Suspect {
        CoreId target;
        std::uint8_t id;
        std::int64_t height;
    };

    CheckContext& context_;
    const Ordering& ordering_;
    std::vector<std::array<Counter, CrossCoreFlag::kAllIds>> counters_;
    /// By the site of the set.
    std::map<SiteId, Suspect> suspects_;
};

}  // namespace ascsim
