// Replace a scalar loop over a tensor's elements by vector instructions. The new code is unknown, so its time is
// estimated as that of simple vector instructions, and of copies if the loop reaches into GM.
#include <fmt/core.h>

#include "sim/advice/rules/rules.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

/// A shorter run of accesses is no slower than a vector instruction with its flags.
constexpr std::int64_t kShortestLoop = 16;

bool walks_regularly(const SiteUse& site) {
    return site.accesses >= kShortestLoop && site.regular_accesses * 2 >= site.accesses;
}

Cycles vectorised_time(const ChipSpec& chip, const ElementWork& work) {
    const auto row = chip.vector_costs.find("binary");
    const VectorCost cost = row == chip.vector_costs.end() ? VectorCost{} : row->second;
    const Cycles compute = cost.fixed + cost.per_repeat_16bit * divide_up(work.bytes.value, kRepeatBytes);
    if (!work.in_gm) return compute;
    const GlobalMemorySpec& memory = chip.memory;
    return compute + memory.miss_rate.time(work.bytes) + memory.load.latency + memory.miss_latency +
           memory.store.latency;
}

}  // namespace

std::optional<Proposal> advise_vectorise(Evidence& launch) {
    std::vector<SiteId> sites;
    std::int64_t accesses = 0;
    for (std::size_t each = 0; each < launch.totals.sites.size(); ++each) {
        if (!walks_regularly(launch.totals.sites[each])) continue;
        accesses += launch.totals.sites[each].accesses;
        sites.push_back(static_cast<SiteId>(each));
    }
    if (sites.empty() || launch.path.share(resource_of(Pipe::Scalar)) < kLeastGain) return std::nullopt;

    const auto is_regular = [&](SiteId site) { return std::ranges::binary_search(sites, site); };
    Record changed = launch.record;
    bool found = false;
    bool in_gm = false;
    for (BlockRecord& block : changed.blocks) {
        bool after_loop = false;
        for (Entry& entry : block.entries) {
            ElementWork& work = entry.elements;
            if (work.count > 0) after_loop = is_regular(work.site);
            if (work.count >= kShortestLoop && after_loop) {
                work.time = std::min(work.time, vectorised_time(launch.chip, work));
                found = true;
                in_gm = in_gm || work.in_gm;
            }
            // The flags that auto-sync puts before and after the loop go with it.
            if (entry.kind == CommandKind::WaitFlag && entry.cause == Cause::AutoSync &&
                (entry.pipe == Pipe::Scalar ? is_regular(entry.site) : after_loop))
                entry.blank(block.links++);
        }
    }
    if (!found) return std::nullopt;
    return Proposal{fmt::format("The scalar unit makes {} loads and stores here, one element at a time and at regular "
                                "addresses. {} with vector instructions, which process {} bytes in each repeat.",
                                grouped(accesses),
                                in_gm ? "Bring the data into UB with DataCopy and work on it" : "Work on whole tensors",
                                kRepeatBytes),
                    launch.gain_of(changed), launch.by_weight(sites), true};
}

}  // namespace ascsim
