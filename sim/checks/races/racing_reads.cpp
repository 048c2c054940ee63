#include "sim/checks/races/racing_reads.h"

namespace ascsim {

void RacingReads::add(const ReadBytes& read, bool tried) {
    constexpr std::size_t kMostPieces = 1 << 16;
    Reads& reads = reads_[read.site];
    reads.all_known = reads.all_known && tried && reads.bytes.size() < kMostPieces;
    if (reads.all_known) reads.bytes.insert(read);
}

std::set<SiteId> RacingReads::discarding(const std::set<SiteId>& sites) {
    constexpr std::size_t kMostTriedSingly = 8;
    std::vector<SiteId> open;
    for (const SiteId site : sites) {
        if (!trials_.checkpoint_precedes_reads()) break;
        discarded_before_.erase(site);
        if (reads_[site].all_known) open.push_back(site);
    }
    if (!open.empty() && all_discard(open)) {
        discarded_before_.insert(open.begin(), open.end());
    } else if (open.size() > 1 && open.size() <= kMostTriedSingly) {
        for (const SiteId site : open) {
            if (all_discard({site})) discarded_before_.insert(site);
        }
    }
    reads_.clear();
    return discarded_before_;
}

bool RacingReads::all_discard(const std::vector<SiteId>& sites) const {
    std::vector<ReadBytes> all;
    for (const SiteId site : sites) all.insert(all.end(), reads_.at(site).bytes.begin(), reads_.at(site).bytes.end());
    const auto as_uninit = trials_.run_from_checkpoint<DiscardTrial>({all, true});
    if (!as_uninit) return false;
    return *as_uninit == DiscardTrial::Answer{} || as_uninit == trials_.run_from_checkpoint<DiscardTrial>({all, false});
}

}  // namespace ascsim
