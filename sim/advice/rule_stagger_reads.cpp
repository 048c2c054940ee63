// Let cores that read the same data start at different places in it: requests for one address take turns.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "sim/advice/rules.h"

namespace ascsim {
namespace {

/// One block's loads from one site.
struct Walk {
    std::size_t block = 0;
    std::vector<std::size_t> turns;
};

/// The walks that begin with the same two addresses at the same site.
std::map<std::tuple<SiteId, Address, Address>, std::vector<Walk>> crowds_of(const Record& record) {
    std::map<std::tuple<SiteId, Address, Address>, std::vector<Walk>> crowds;
    for (std::size_t block = 0; block < record.blocks.size(); ++block) {
        const std::vector<Entry>& entries = record.blocks[block].entries;
        for (std::vector<std::size_t>& turns : instructions_by_site(record.blocks[block])) {
            if (turns.size() < 2) continue;
            const Entry& first = entries[turns[0]];
            const Address second = entries[turns[1]].gm;
            const Access* access = record.gm_access(first);
            if (access == nullptr || access->writes() || second == first.gm) continue;
            crowds[{first.site, first.gm, second}].push_back({block, std::move(turns)});
        }
    }
    std::erase_if(crowds, [](const auto& crowd) { return crowd.second.size() < 2; });
    return crowds;
}

/// Starts a walk `rank` parts in `crowd` into its addresses, from where it wraps round.
void rotate(BlockRecord& block, const Walk& walk, std::size_t rank, std::size_t crowd) {
    std::vector<Address> addresses;
    addresses.reserve(walk.turns.size());
    for (const std::size_t turn : walk.turns) addresses.push_back(block.entries[turn].gm);
    const std::size_t distinct = std::set(addresses.begin(), addresses.end()).size();
    const std::size_t shift = distinct < crowd ? rank % distinct : rank * distinct / crowd;
    for (std::size_t each = 0; each < addresses.size(); ++each)
        block.entries[walk.turns[each]].gm = addresses[(each + shift) % addresses.size()];
}

}  // namespace

std::optional<Proposal> advise_stagger_reads(Evidence& launch) {
    const auto is_shared = [](const TensorUse& tensor) { return tensor.read > tensor.touched.size(); };
    if (launch.path.share(Resource::GmBandwidth) < kLeastGain || std::ranges::none_of(launch.census.tensors, is_shared))
        return std::nullopt;
    const auto crowds = crowds_of(launch.record);
    if (crowds.empty()) return std::nullopt;

    Record changed = launch.record;
    std::vector<SiteId> sites;
    std::set<CoreId> largest;
    for (const auto& [start, walks] : crowds) {
        std::set<CoreId> cores;
        for (std::size_t rank = 0; rank < walks.size(); ++rank) {
            BlockRecord& block = changed.blocks[walks[rank].block];
            rotate(block, walks[rank], rank, walks.size());
            cores.insert(block.core);
        }
        if (cores.size() > largest.size()) largest = cores;
        sites.push_back(std::get<SiteId>(start));
    }
    return Proposal{fmt::format("{} cores read the same addresses of GM here at the same time, and their requests take "
                                "turns. Start each core at a different tile, such as (i + GetBlockIdx()) % tiles, and "
                                "let it wrap round.",
                                largest.size()),
                    launch.gain_of(changed), launch.by_weight(sites)};
}

}  // namespace ascsim
