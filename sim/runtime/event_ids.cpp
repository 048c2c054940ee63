#include "sim/runtime/event_ids.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace ascsim {

Flag EventIds::lowest_free(Pipe from, Pipe to) const {
    const Pool& ids = pools_[position(from, to)];
    const int id = std::countr_one(ids.taken);
    if (id < issuer_.state().spec.event_ids) return {from, to, static_cast<std::uint8_t>(id)};

    std::vector<Location> locations{issuer_.here()};
    const auto* const holders_end = ids.holders.begin() + id;
    for (const auto* holder = ids.holders.begin(); holder != holders_end; ++holder) {
        if (std::find(ids.holders.begin(), holder, *holder) != holder) continue;
        locations.push_back(issuer_.state().sites.locate(
            *holder, fmt::format("this call holds {} of them", std::count(holder, holders_end, *holder))));
    }
    throw Error(Code::EventIdsExhausted, fmt::format("all {} ids of the event {} are taken", id, event_name(from, to)),
                locations,
                "a freed buffer keeps its id until it is allocated again: use fewer buffers at this position, or call "
                "FreeAllEvent on a queue that is finished with");
}

Flag EventIds::take(Pipe from, Pipe to) {
    const Flag flag = lowest_free(from, to);
    Pool& ids = pool(from, to);
    ids.taken |= 1U << flag.id;
    ids.holders[flag.id] = issuer_.site();
    return flag;
}

}  // namespace ascsim
