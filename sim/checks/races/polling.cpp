#include "sim/checks/races/polling.h"

#include <algorithm>
#include <utility>

namespace ascsim {
namespace {

/// A word that is read only after this many further writes of the same call gets a later clock than its own.
constexpr std::uint32_t kReleasesKept = 256;
constexpr std::size_t kUnseenKept = 1024;

}  // namespace

void Polling::begin_launch(std::size_t cores) {
    cores_.assign(cores, {});
    evidence_.begin_launch();
    flag_words_.clear();
    library_words_.clear();
}

std::uint32_t Polling::release(const GmMark& write, const Clock& clock) {
    cores_[index_of(write.core)].looking = write.site;
    std::vector<Releases>& by_site = cores_[index_of(write.core)].releases;
    if (by_site.size() <= index_of(write.site)) by_site.resize(index_of(write.site) + 1);
    Releases& releases = by_site[index_of(write.site)];
    if (releases.clocks.size() < kReleasesKept) releases.clocks.emplace_back();
    releases.clocks[releases.count % kReleasesKept] = clock;
    return ++releases.count;
}

const Clock& Polling::released_by(const GmMark& write) const {
    const Releases& releases = cores_[index_of(write.core)].releases[index_of(write.site)];
    const std::uint32_t oldest = releases.count - std::min(releases.count, kReleasesKept);
    return releases.clocks[std::max(write.release - 1, oldest) % kReleasesKept];
}

void Polling::library_waits(CoreId core, Range word) {
    cores_[index_of(core)].library_waits = true;
    library_words_.assign(blocks_of(word), true);
}

void Polling::looked(const GmMark& look, const Clock& clock, Range bytes) {
    CorePolls& polls = cores_[index_of(look.core)];
    const bool declared = look.pipe == Pipe::Scalar && std::exchange(polls.library_waits, false);
    if (std::exchange(polls.looking, look.site) != look.site && !polls.judged.empty()) polls.judged.clear();
    if (seen_.empty()) return;
    std::vector<GmMark> awaited;
    if (declared) {
        std::ranges::transform(seen_, std::back_inserter(awaited), &Sighting::write);
    } else {
        // A loop finds the same writes again while it waits for another.
        std::erase_if(seen_, [&](const Sighting& each) {
            return polls.judged.contains({each.write.core, each.write.stamp});
        });
        for (const Sighting& each : seen_) polls.judged.emplace(each.write.core, each.write.stamp);
        if (!seen_.empty()) awaited = evidence_.awaited({look, clock, bytes}, seen_);
        if (!awaited.empty()) note_flag_words(bytes);
    }
    seen_.clear();
    for (const GmMark& write : awaited) {
        if (look.pipe == Pipe::Scalar) {
            ordering_.acquire(look.core, write.core, released_by(write));
            continue;
        }
        found(look, write);
    }
}

void Polling::found(const GmMark& look, const GmMark& update) {
    Ring<Unseen>& unseen = cores_[index_of(look.core)].unseen;
    if (unseen.size() == kUnseenKept) unseen.pop();
    unseen.push({look, update.core, released_by(update)});
}

void Polling::act_on_copies(CoreId core) {
    for (Ring<Unseen>& unseen = cores_[index_of(core)].unseen; !unseen.empty(); unseen.pop()) {
        const Unseen& first = unseen.front();
        if (!ordering_.clock(core, Pipe::Scalar).knows(core, core, first.look.pipe, first.look.stamp)) return;
        ordering_.acquire(core, first.writer, first.released);
    }
}

/// Copies write whole blocks, so the rest of a flag's block goes with it.
Range Polling::blocks_of(Range words) {
    return {Address{words.begin.value / kBlockBytes * kBlockBytes}, Address{round_up(words.end.value, kBlockBytes)}};
}

bool Polling::any_in(const PagedIntervalMap<bool>& words, Range range) {
    bool any = false;
    words.for_each_in(range, [&](Range /*part*/, bool /*flag*/) { any = true; });
    return any;
}

}  // namespace ascsim
