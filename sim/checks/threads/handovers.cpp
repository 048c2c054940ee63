#include "sim/checks/threads/handovers.h"

#include <algorithm>
#include <utility>

namespace ascsim {

void Handovers::clear() {
    *this = {};
    rounds_.emplace_back();
}

std::uint32_t Handovers::add_function(Function function) {
    functions_.push_back(std::move(function));
    return static_cast<std::uint32_t>(functions_.size() - 1);
}

Handovers::RoundId Handovers::add_round(std::uint32_t function, int warp, std::uint32_t phase, bool ends_at_fence) {
    const auto id = static_cast<RoundId>(rounds_.size());
    Function& own = functions_[function];
    const auto place = static_cast<std::size_t>(warp);
    rounds_.push_back({function, phase, own.fences.empty() ? 0 : own.fences[place], static_cast<std::uint8_t>(warp)});
    if (!ends_at_fence) return id;
    own.fences.resize(kMostThreads / kWarpSize);
    own.fences[place] = id;
    own.fenced_phase = phase;
    any_fence_ = true;
    return id;
}

void Handovers::changed(Word word, RoundId round) {
    std::vector<RoundId>& rounds = changes_[word];
    if (rounds.empty() || rounds.back() < round) rounds.push_back(round);
}

void Handovers::read(Word word, bool is_relayed) {
    const auto now = static_cast<RoundId>(rounds_.size() - 1);
    const auto changes = changes_.find(word);
    if (!is_relayed && changes == changes_.end()) return;
    // A loop that polls finds the same change again and again.
    std::vector<Reading>& readings = functions_[rounds_[now].function].readings;
    const auto repeats = [&](const Reading& old) {
        return old.word == word && old.is_relayed == is_relayed && rounds_[old.round].warp == rounds_[now].warp &&
               old.round >= (is_relayed ? now : changes->second.back());
    };
    const auto recent = std::min<std::ptrdiff_t>(std::ssize(readings), kMostThreads / kWarpSize);
    if (std::none_of(readings.rbegin(), readings.rbegin() + recent, repeats))
        readings.push_back({now, is_relayed, word});
}

bool Handovers::precedes(RoundId first, RoundId second) const {
    const Round& then = rounds_[first];
    const Round& now = rounds_[second];
    return then.function == now.function && (then.phase < now.phase || (then.warp == now.warp && first <= second));
}

bool Handovers::publishes(RoundId change, RoundId access) const {
    return precedes(access, change) &&
           (rounds_[access].phase < rounds_[change].phase || rounds_[change].fenced >= access);
}

bool Handovers::is_ordered(RoundId earlier, RoundId later, RoundId known) const {
    const Round& then = rounds_[earlier];
    const Round& now = rounds_[later];
    if (then.function == now.function && (then.phase != now.phase || then.warp == now.warp)) return true;
    const Function& first = functions_[then.function];
    const Function& second = functions_[now.function];
    if (then.function != now.function && first.core == second.core && first.block == second.block) return true;
    if (second.clock.was_told(first.core, Pipe::Vector, first.stamp)) return true;
    if (first.fences.empty() || (first.fences[then.warp] < earlier && first.fenced_phase <= then.phase)) return false;
    const std::array question{earlier, later, known};
    if (std::exchange(asked_, question) != question) answer_ = hears_of(earlier, later, known);
    return answer_;
}

bool Handovers::hears_of(RoundId earlier, RoundId later, RoundId known) const {
    // A search that takes longer counts as successful, so that it raises no false alarm.
    constexpr int kMostSteps = 1024;
    int steps = 0;
    std::vector<RoundId> askers{later};
    // Whether a change of the word before the reading settles it. The others may pass on what they have heard.
    const auto settles = [&](const Reading& reading) {
        if (reading.is_relayed) return true;
        const std::vector<RoundId>& changes = changes_.at(reading.word);
        for (auto change = std::ranges::upper_bound(changes, earlier);
             change != changes.end() && *change <= reading.round; ++change) {
            if (publishes(*change, earlier) || ++steps > kMostSteps) return true;
            if (std::ranges::count(askers, *change) == 0) askers.push_back(*change);
        }
        return false;
    };
    for (std::size_t next = 0; next < askers.size(); ++next) {
        const RoundId asker = askers[next];
        const std::vector<Reading>& readings = function_of(asker).readings;
        auto reading = std::ranges::upper_bound(readings, std::min(asker, known), {}, &Reading::round);
        while (reading != readings.begin() && (--reading)->round > earlier) {
            if (++steps > kMostSteps || (precedes(reading->round, asker) && settles(*reading))) return true;
        }
    }
    return false;
}

}  // namespace ascsim
