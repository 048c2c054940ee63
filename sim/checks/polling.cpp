#include "sim/checks/polling.h"

#include <algorithm>

namespace ascsim {
namespace {

/// A word that is looked at only after this many further short writes of its core gets a later clock than its own.
constexpr std::uint32_t kReleasesKept = 256;
constexpr std::size_t kFindingsKept = 1024;

}  // namespace

void Polling::begin_launch(std::size_t cores) {
    cores_.assign(cores, {});
    flag_words_.clear();
}

std::uint32_t Polling::release(CoreId core, const Clock& clock) {
    CorePolls& polls = cores_[index_of(core)];
    if (polls.releases.size() < kReleasesKept) polls.releases.emplace_back();
    polls.releases[polls.released % kReleasesKept] = clock;
    return ++polls.released;
}

void Polling::looked(const GmMark& look, Range bytes) {
    CorePolls& polls = cores_[index_of(look.core)];
    polls.behind.erase(look.site);
    Visit& visit = polls.visits[static_cast<std::size_t>(bytes.begin.value / 4) % polls.visits.size()];
    if (visit.address == bytes.begin && visit.site == look.site && visit.loop == polls.loop) {
        found({look, std::nullopt, bytes});
    }
    visit = {bytes.begin, look.site, polls.loop};
}

void Polling::saw(const GmMark& look, const GmMark& write) {
    if (write.release != 0 && write.core != look.core) found({look, write, {}});
}

void Polling::found(const Finding& finding) {
    if (finding.look.pipe == Pipe::Scalar) return act_on(finding);
    Ring<Finding>& unseen = cores_[index_of(finding.look.core)].unseen;
    if (unseen.size() == kFindingsKept) unseen.pop();
    unseen.push(finding);
}

void Polling::act_on_copies(CoreId core) {
    for (Ring<Finding>& unseen = cores_[index_of(core)].unseen; !unseen.empty(); unseen.pop()) {
        const GmMark& look = unseen.front().look;
        if (!ordering_.clock(core, Pipe::Scalar).knows(core, core, look.pipe, look.stamp)) return;
        act_on(unseen.front());
    }
}

void Polling::act_on(const Finding& finding) {
    if (!finding.write) return note_poll(finding.look.site, finding.bytes);
    const CorePolls& writer = cores_[index_of(finding.write->core)];
    const std::uint32_t oldest = writer.released - std::min(writer.released, kReleasesKept);
    const Clock& released = writer.releases[std::max(finding.write->release - 1, oldest) % kReleasesKept];
    ordering_.acquire(finding.look.core, finding.write->core, released, finding.look.site);
}

void Polling::note_poll(SiteId site, Range words) {
    spinning_.insert(site);
    // Copies write whole blocks, so the rest of a flag's block goes with it.
    const Address block{words.begin.value / kBlockBytes * kBlockBytes};
    flag_words_.assign({block, Address{round_up(words.end.value, kBlockBytes)}}, true);
}

bool Polling::polls(SiteId site) const {
    const auto on_its_line = [&, line = sites_.locate(site)](SiteId other) { return sites_.locate(other) == line; };
    if (std::ranges::any_of(spinning_, on_its_line)) return true;
    // A poll that comes too early looks again.
    return std::ranges::any_of(useful_, on_its_line) &&
           std::ranges::none_of(cores_, [site](const CorePolls& core) { return core.behind.contains(site); });
}

bool Polling::holds_flag_words(Range range) const {
    bool any = false;
    flag_words_.for_each_in(range, [&](Range /*part*/, bool /*flag*/) { any = true; });
    return any;
}

}  // namespace ascsim
