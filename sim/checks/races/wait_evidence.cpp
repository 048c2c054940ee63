#include "sim/checks/races/wait_evidence.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "sim/checks/trials/wait_trial.h"

namespace ascsim {
namespace {

constexpr std::size_t kReplacementsKept = 1024;

/// A wait goes round this much more often with the older value than with the real one. A call's first trial asks for
/// more, since a loop that soon gives up and goes on is no wait.
constexpr std::int64_t kRoundsMore = 16;
constexpr std::int64_t kRoundsMoreAtFirst = 512;
constexpr std::int64_t kEndlessRounds = 1 << 16;
constexpr double kTrialSeconds = 10;

/// A call is trusted for one change of value after this many waits for it, and for all after this many words in all.
/// It is given up after this many without a wait.
constexpr int kEnoughWaits = 8;
constexpr int kEnoughWords = 96;
constexpr int kEnoughRefusals = 32;

std::string key_of(const std::vector<std::byte>& value) {
    return {reinterpret_cast<const char*>(value.data()), value.size()};
}

/// An atomic add to a counter is subtracted, so that the reader's own later adds stay in the value.
void take_back(const GmMark& write, std::span<std::byte> value, const std::byte* before, const std::byte* after) {
    const bool adds = write.atomic == AtomicMode::Add && value.size() % sizeof(std::uint32_t) == 0;
    if (!adds) std::copy_n(before, value.size(), value.begin());
    for (std::size_t at = 0; adds && at < value.size(); at += sizeof(std::uint32_t)) {
        const auto word_of = [at](const std::byte* bytes) {
            std::uint32_t word = 0;
            std::memcpy(&word, bytes + at, sizeof word);
            return word;
        };
        const std::uint32_t word = word_of(value.data()) - (word_of(after) - word_of(before));
        std::memcpy(&value[at], &word, sizeof word);
    }
}

}  // namespace

void WaitEvidence::remember_replaced(const GmMark& write, Range bytes) {
    if (replaced_.size() < kReplacementsKept) replaced_.emplace_back();
    Replaced& entry = replaced_[replacements_++ % kReplacementsKept];
    entry.write = write;
    entry.begin = bytes.begin;
    entry.bytes.assign(memory_.at(bytes.begin), memory_.at(bytes.end));
}

bool WaitEvidence::polls(SiteId site) const {
    const auto found = records_.find(site);
    return found != records_.end() && found->second.waits > 0;
}

std::vector<GmMark> WaitEvidence::awaited(const Look& look, const std::vector<Sighting>& seen) {
    Record& record = records_[look.mark.site];
    std::vector<GmMark> writes;
    if (record.waits == 0 && record.goes_on >= kEnoughRefusals) return writes;
    // Until it is known to poll, the call is tried on all that it reads: it may be waiting for a word that is to come.
    if (record.waits == 0)
        ++(holds_back(look, look.bytes, past_of(look, look.bytes, seen).values.front(), record) ? record.waits
                                                                                                : record.goes_on);
    std::vector<Range> words;
    for (const Sighting& each : seen) {
        if (record.waits > 0 && std::ranges::count(words, each.bytes) == 0) words.push_back(each.bytes);
    }
    for (const Range word : words) {
        if (record.waits + record.goes_on >= kEnoughWords) {
            for (const Sighting& each : seen) {
                if (each.bytes == word) writes.push_back(each.write);
            }
            continue;
        }
        const Past past = past_of(look, word, seen);
        std::copy_n(past.writes.begin(), needed(look, past, record), std::back_inserter(writes));
    }
    verdicts_.clear();
    snapshot_.discard();
    return writes;
}

std::size_t WaitEvidence::needed(const Look& look, const Past& past, Record& record) {
    const std::size_t all = past.writes.size();
    int& waits_for_change = record.changes[key_of(past.values[all - 1]) + key_of(past.values[all])];
    if (waits_for_change >= kEnoughWaits && record.goes_on == 0) return all;
    const auto holds = [&](const Value& value) { return holds_back(look, past.word, value, record); };
    // The core may come by at any time, so it needs the writes up to the first that lets it pass.
    const bool waits = holds(past.values.front());
    const bool needs_last = waits && holds(past.values[all - 1]);
    ++(waits ? record.waits : record.goes_on);
    waits_for_change += needs_last ? 1 : 0;
    if (needs_last || !waits) return needs_last ? all : 0;
    return static_cast<std::size_t>(std::partition_point(past.values.begin() + 1, past.values.end() - 2, holds) -
                                    past.values.begin());
}

bool WaitEvidence::holds_back(const Look& look, Range word, const Value& value, const Record& record) {
    if (!snapshot_.taken() && trials_.running() == nullptr) trials_.take(snapshot_);
    if (trials_.running() != nullptr) return false;
    const auto [verdict, is_new] = verdicts_.try_emplace({word.begin, key_of(value)}, false);
    if (!is_new) return verdict->second;

    const auto run = [&](const Value& held, std::int64_t enough) {
        return trials_.run<WaitTrial>(snapshot_, {look.mark.core, look.mark.site, word, held, enough}, kTrialSeconds);
    };
    const auto lasts = [](const std::optional<WaitTrial::Answer>& answer, std::int64_t rounds, std::int64_t anyway) {
        return answer && (answer->idle_rounds >= rounds || (answer->stopped && answer->idle_rounds > anyway));
    };
    const std::int64_t more = record.waits == 0 ? kRoundsMoreAtFirst : kRoundsMore;
    const auto held_back = run(value, more);
    if (!held_back || !lasts(held_back, more, 0)) return false;
    const WaitTrial::Answer real = run({}, kEndlessRounds).value_or(WaitTrial::Answer{kEndlessRounds});
    // What waits is then a later read, which the core reaches whatever this one finds.
    if (held_back->detour && real.detour) return false;
    const std::int64_t anyway = real.idle_rounds;
    return verdict->second =
               anyway == 0 || anyway == kEndlessRounds || lasts(run(value, anyway + more), anyway + more, anyway);
}

WaitEvidence::Past WaitEvidence::past_of(const Look& look, Range word, const std::vector<Sighting>& seen) const {
    // Worked out backwards.
    Past past{word, {}, {Value(memory_.at(word.begin), memory_.at(word.end))}};
    Value real = past.values.back();
    const auto undo = [&](const GmMark& write, Range part) {
        past.writes.push_back(write);
        past.values.push_back(past.values.back());
        return past.values.back().data() + (part.begin - word.begin).value;
    };
    for (std::size_t age = 1; age <= std::min(replacements_, kReplacementsKept); ++age) {
        const Replaced& entry = replaced_[(replacements_ - age) % kReplacementsKept];
        const GmMark& write = entry.write;
        const Range part = intersection({entry.begin, entry.begin + Bytes(entry.bytes.size())}, word);
        if (part.empty()) continue;
        const bool is_known =
            write.core == look.mark.core || look.clock.was_told(write.core, Pipe::Scalar, write.stamp);
        const std::byte* before = entry.bytes.data() + (part.begin - entry.begin).value;
        std::byte* after = real.data() + (part.begin - word.begin).value;
        if (!is_known || std::ranges::count(seen, write, &Sighting::write) != 0)
            take_back(write, {undo(write, part), static_cast<std::size_t>(part.size().value)}, before, after);
        std::copy_n(before, part.size().value, after);
    }
    // Zeros stand in for what a long write, or one of long ago, replaced.
    for (const Sighting& each : seen) {
        const Range part = intersection(each.bytes, word);
        if (!part.empty() && std::ranges::count(past.writes, each.write) == 0)
            std::fill_n(undo(each.write, part), part.size().value, std::byte{0});
    }
    std::ranges::reverse(past.writes);
    std::ranges::reverse(past.values);
    return past;
}

}  // namespace ascsim
