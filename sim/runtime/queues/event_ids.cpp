#include "sim/runtime/queues/event_ids.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/arch/lookup.h"

namespace ascsim {

EventIds::EventIds(Issuer& issuer)
    : issuer_(issuer),
      ids_(issuer.state().spec.event_ids),
      queues_use_mutexes_(generation_of(issuer.state().spec).features.mutexes &&
                          issuer.core_kind() == CoreKind::Vector) {}

void EventIds::fail_exhausted(Flag wanted) const {
    const Pool& ids = pools_[wanted.pair()];
    std::vector<Location> locations{issuer_.here()};
    const auto* const holders_end = ids.holders.begin() + ids_;
    for (const auto* holder = ids.holders.begin(); holder != holders_end; ++holder) {
        if (std::find(ids.holders.begin(), holder, *holder) != holder) continue;
        locations.push_back(issuer_.state().sites.locate(
            *holder, fmt::format("this call holds {} of them", std::count(holder, holders_end, *holder))));
    }
    throw Error(Code::EventIdsExhausted,
                fmt::format("all {} ids of the event {} are in use", ids_, event_name(wanted.from, wanted.to)),
                locations,
                "a freed buffer keeps its id until it is allocated again: use fewer buffers at this position, or call "
                "FreeAllEvent on a queue that is no longer needed");
}

}  // namespace ascsim
