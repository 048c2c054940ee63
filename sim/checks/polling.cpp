#include "sim/checks/polling.h"

#include <algorithm>

#include "sim/checks/trials/wait_trial.h"

namespace ascsim {
namespace {

/// A word that is read only after this many further writes of the same call gets a later clock than its own.
constexpr std::uint32_t kReleasesKept = 256;
constexpr std::size_t kUnseenKept = 1024;
constexpr std::size_t kReplacementsKept = 1024;

/// A wait goes round this much more often with the older value than with the real one.
constexpr std::int64_t kRoundsMore = 16;
constexpr std::int64_t kEndlessRounds = 1 << 16;
constexpr double kTrialSeconds = 10;

/// Trials of one call stop after this many that all show a wait, that all show none, or of either sort.
constexpr int kEnoughWaits = 12;
constexpr int kEnoughRefusals = 32;
constexpr int kEnoughTrials = 64;

bool same_lines(const std::vector<SourceFrame>& a, const std::vector<SourceFrame>& b) {
    return std::ranges::equal(a, b, [](const auto& x, const auto& y) { return x.line == y.line && x.file == y.file; });
}

}  // namespace

void Polling::begin_launch(std::size_t cores) {
    cores_.assign(cores, {});
    replacements_ = 0;
    flag_words_.clear();
    library_words_.clear();
    for (auto& [site, evidence] : evidence_) evidence.ignored.clear();
}

std::uint32_t Polling::release(const GmMark& write, const Clock& clock) {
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

void Polling::remember_replaced(const GmMark& write, Range bytes) {
    if (replaced_.size() < kReplacementsKept) replaced_.emplace_back();
    Replaced& entry = replaced_[replacements_++ % kReplacementsKept];
    entry.write = write;
    entry.begin = bytes.begin;
    entry.bytes.assign(memory_.at(bytes.begin), memory_.at(bytes.end));
}

void Polling::library_waits(CoreId core, Range word) {
    cores_[index_of(core)].library_waits = true;
    library_words_.assign(blocks_of(word), true);
}

void Polling::looked(const GmMark& look, const Clock& clock, Range bytes) {
    CorePolls& polls = cores_[index_of(look.core)];
    const bool declared = look.pipe == Pipe::Scalar && std::exchange(polls.library_waits, false);
    if (seen_.empty()) return;
    if (!declared) keep_awaited(look, clock, bytes);
    for (const Sighting& each : seen_) {
        if (look.pipe == Pipe::Scalar) {
            ordering_.acquire(look.core, each.write.core, released_by(each.write));
            continue;
        }
        if (polls.unseen.size() == kUnseenKept) polls.unseen.pop();
        polls.unseen.push({look, each.write.core, released_by(each.write)});
    }
    seen_.clear();
}

/// Drops the writes from `seen_` that the kernel does not wait for.
void Polling::keep_awaited(const GmMark& look, const Clock& clock, Range bytes) {
    Evidence& evidence = evidence_[look.site];
    const auto key_of = [&](const Sighting& each) { return std::tuple(look.core, each.write.core, each.write.stamp); };
    const auto is_ignored = [&](const Sighting& each) { return evidence.ignored.contains(key_of(each)); };
    const auto is_trusted = [&] {
        return evidence.waits + evidence.goes_on >= (evidence.goes_on == 0 ? kEnoughWaits : kEnoughTrials);
    };
    std::erase_if(seen_, is_ignored);
    if (evidence.waits == 0 && evidence.goes_on >= kEnoughRefusals) seen_.clear();
    if (seen_.empty()) return;
    if (is_trusted()) return note_flag_words(bytes);

    trials_.take(snapshot_);
    if (trials_.running() != nullptr) return seen_.clear();
    std::map<std::pair<Address, Address>, bool> verdicts;
    const auto awaits = [&](Range words) {
        const auto [verdict, is_new] = verdicts.try_emplace({words.begin, words.end}, true);
        if (is_new && !is_trusted()) {
            verdict->second = waits_on(snapshot_, look, clock, words);
            ++(verdict->second ? evidence.waits : evidence.goes_on);
        }
        return verdict->second;
    };
    // A copy may fetch every core's word, and wait for only some.
    const bool is_poll = evidence.waits > 0 || awaits(bytes);
    for (const Sighting& each : seen_) {
        if (!is_poll || !awaits(each.bytes)) evidence.ignored.insert(key_of(each));
    }
    snapshot_.discard();
    std::erase_if(seen_, is_ignored);
    if (!seen_.empty()) note_flag_words(bytes);
}

bool Polling::waits_on(const Snapshot& snapshot, const GmMark& look, const Clock& clock, Range bytes) const {
    const auto run = [&](const std::vector<std::byte>& held, std::int64_t enough) {
        return trials_.run<WaitTrial>(snapshot, {look.core, look.site, bytes, held, enough}, kTrialSeconds);
    };
    return std::ranges::any_of(older_values(look, clock, bytes), [&](const std::vector<std::byte>& older) {
        const auto held_back = run(older, kRoundsMore);
        if (!held_back || held_back->idle_rounds < kRoundsMore) return false;
        const WaitTrial::Answer real = run({}, kEndlessRounds).value_or(WaitTrial::Answer{kEndlessRounds});
        // What waits is then a later read, which the core reaches whatever this one finds.
        if (held_back->detour && real.detour) return false;
        if (real.idle_rounds == 0 || real.idle_rounds == kEndlessRounds) return true;
        const std::int64_t more = real.idle_rounds + kRoundsMore;
        return run(older, more).value_or(WaitTrial::Answer{}).idle_rounds == more;
    });
}

/// What the bytes held before the writes that the look found, and before all those that it is not ordered after.
std::vector<std::vector<std::byte>> Polling::older_values(const GmMark& look, const Clock& clock, Range bytes) const {
    std::vector<std::byte> previous(memory_.at(bytes.begin), memory_.at(bytes.end));
    const auto place = [&](std::vector<std::byte>& value, Address at) {
        return value.begin() + (at - bytes.begin).value;
    };
    // Zeros stand in for what a long write, or one of long ago, replaced.
    for (const Sighting& each : seen_) {
        const Range part = intersection(each.bytes, bytes);
        if (!part.empty()) std::fill(place(previous, part.begin), place(previous, part.end), std::byte{0});
    }
    std::vector<std::byte> oldest = previous;
    for (std::size_t age = 1; age <= std::min(replacements_, kReplacementsKept); ++age) {
        const Replaced& entry = replaced_[(replacements_ - age) % kReplacementsKept];
        const GmMark& write = entry.write;
        const Range part = intersection({entry.begin, entry.begin + Bytes(entry.bytes.size())}, bytes);
        if (part.empty()) continue;
        const auto undo_in = [&](std::vector<std::byte>& value) {
            std::copy_n(entry.bytes.begin() + (part.begin - entry.begin).value, part.size().value,
                        place(value, part.begin));
        };
        const bool was_found = std::ranges::count(seen_, write, &Sighting::write) != 0;
        if (was_found) undo_in(previous);
        if (was_found || (write.core != look.core && !clock.knows(look.core, write.core, write.pipe, write.stamp)))
            undo_in(oldest);
    }
    if (oldest == previous) return {previous};
    return {oldest, previous};
}

void Polling::act_on_copies(CoreId core) {
    for (Ring<Unseen>& unseen = cores_[index_of(core)].unseen; !unseen.empty(); unseen.pop()) {
        const Unseen& first = unseen.front();
        if (!ordering_.clock(core, Pipe::Scalar).knows(core, core, first.look.pipe, first.look.stamp)) return;
        ordering_.acquire(core, first.writer, first.released);
    }
}

bool Polling::polls(SiteId site) const {
    return std::ranges::any_of(evidence_, [&](const auto& entry) {
        return entry.second.waits > 0 && same_lines(sites_.frames(entry.first), sites_.frames(site));
    });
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
