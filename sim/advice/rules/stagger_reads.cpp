// Let cores that read the same data start at different places in it: requests for one address take turns.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "sim/advice/rules/rules.h"

namespace ascsim {
namespace {

/// One block's loads from one site.
struct Walk {
    std::size_t block = 0;
    std::vector<std::size_t> iterations;
};

bool may_wait_for_a_core(const Entry& entry) {
    return entry.kind == CommandKind::CrossCoreWait || entry.elements.count > 0;
}

/// The walks that begin with the same two addresses at the same site.
using Crowds = std::map<std::tuple<SiteId, Address, Address>, std::vector<Walk>>;

Crowds crowds_of(const Record& record) {
    Crowds crowds;
    for (std::size_t block = 0; block < record.blocks.size(); ++block) {
        const std::vector<Entry>& entries = record.blocks[block].entries;
        for (std::vector<std::size_t>& iterations : instructions_by_site(record.blocks[block])) {
            if (iterations.size() < 2) continue;
            const Entry& first = entries[iterations[0]];
            const Address second = entries[iterations[1]].gm;
            const Access* access = record.gm_access(first);
            if (access == nullptr || access->writes() || second == first.gm) continue;
            // Tiles that the launch writes may become ready in their order.
            const bool waits =
                std::any_of(entries.begin() + static_cast<std::ptrdiff_t>(iterations.front()),
                            entries.begin() + static_cast<std::ptrdiff_t>(iterations.back()), may_wait_for_a_core);
            if (waits && record.tensors[record.tensor_of(first)].written > Bytes(0)) continue;
            crowds[{first.site, first.gm, second}].push_back({block, std::move(iterations)});
        }
    }
    std::erase_if(crowds, [](const auto& crowd) { return crowd.second.size() < 2; });
    return crowds;
}

/// Starts a walk `shift` tiles into its addresses, from where it wraps around.
void rotate(BlockRecord& block, const Walk& walk, std::size_t shift) {
    std::vector<Address> addresses;
    addresses.reserve(walk.iterations.size());
    for (const std::size_t iteration : walk.iterations) addresses.push_back(block.entries[iteration].gm);
    shift %= std::set(addresses.begin(), addresses.end()).size();
    for (std::size_t each = 0; each < addresses.size(); ++each)
        block.entries[walk.iterations[each]].gm = addresses[(each + shift) % addresses.size()];
}

Record staggered(Record record, const Crowds& crowds, std::size_t stride) {
    for (const auto& [start, walks] : crowds) {
        for (const Walk& walk : walks) {
            BlockRecord& block = record.blocks[walk.block];
            rotate(block, walk, static_cast<std::size_t>(block.index) * stride);
        }
    }
    return record;
}

}  // namespace

std::optional<Proposal> advise_stagger_reads(Evidence& launch) {
    const auto is_shared = [](const TensorUse& tensor) { return tensor.read > tensor.touched.size(); };
    if (launch.path.share(Resource::GmBandwidth) < kLeastGain || std::ranges::none_of(launch.totals.tensors, is_shared))
        return std::nullopt;
    const Crowds crowds = crowds_of(launch.record);
    if (crowds.empty()) return std::nullopt;

    std::vector<SiteId> sites;
    std::size_t largest = 0;
    for (const auto& [start, walks] : crowds) {
        std::set<CoreId> cores;
        for (const Walk& walk : walks) cores.insert(launch.record.blocks[walk.block].core);
        largest = std::max(largest, cores.size());
        sites.push_back(std::get<SiteId>(start));
    }
    // A core with several loads in flight still meets a neighbour that is one tile ahead.
    constexpr std::size_t kWidestStride = 3;
    std::size_t stride = 1;
    double gain = launch.gain_of(staggered(launch.record, crowds, stride));
    for (std::size_t wider = 2; wider <= kWidestStride; ++wider) {
        const double more = launch.gain_of(staggered(launch.record, crowds, wider));
        if (more > gain + kLeastGain) std::tie(stride, gain) = std::pair{wider, more};
    }
    return Proposal{fmt::format("{} cores read the same addresses of GM here at the same time, so their requests are "
                                "served one after another. Start each core at a different tile, such as (i + "
                                "{}GetBlockIdx()) % tiles, and wrap around at the end.",
                                largest, stride == 1 ? "" : fmt::format("{} * ", stride)),
                    gain, launch.by_weight(sites)};
}

}  // namespace ascsim
