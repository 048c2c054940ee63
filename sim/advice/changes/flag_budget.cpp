#include "sim/advice/changes/flag_budget.h"

#include <algorithm>
#include <bit>

namespace ascsim {

IdUses id_uses(const Record& record) {
    IdUses most;
    for (const BlockRecord& block : record.blocks) {
        IdUses now;
        std::vector<int*> counted_in(block.links);
        for (const Entry& entry : block.entries) {
            if (!entry.is_flag() || entry.flag.id >= Flag::kInternalId) continue;
            if (entry.kind == CommandKind::WaitFlag) {
                if (counted_in[entry.link] != nullptr) --*counted_in[entry.link];
                continue;
            }
            IdUse& use = now[entry.flag.pair()];
            counted_in[entry.link] = entry.cause == Cause::Queue ? &use.queued : &use.others;
            ++*counted_in[entry.link];
            IdUse& peak = most[entry.flag.pair()];
            peak.queued = std::max(peak.queued, use.queued);
            peak.others = std::max(peak.others, use.others);
            if (entry.cause == Cause::Kernel) peak.own_ids |= 1U << entry.flag.id;
        }
    }
    return most;
}

bool ids_suffice(const IdUse& before, const IdUse& after, int ids) {
    if (after.total() <= before.total()) return true;
    // TPipe gives out the lowest free id, so one above all that were in use was chosen by number.
    const unsigned chosen = before.own_ids >> before.total() << before.total();
    return after.total() <= ids && after.queued <= std::countr_zero(chosen);
}

}  // namespace ascsim
