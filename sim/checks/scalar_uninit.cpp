#include "sim/checks/scalar_uninit.h"

#include "sim/checks/output_uninit.h"

namespace ascsim {
namespace {

using Pattern = UninitTrial::Pattern;
constexpr Pattern kOtherValues[] = {Pattern::Rising, Pattern::Falling, Pattern::AllOnes, Pattern::One, Pattern::Zero};
constexpr std::size_t kMostLoadsTriedSingly = 8;

}  // namespace

void ScalarUninit::loaded(SiteId site, const UninitOrigin* origin) {
    trials_.checkpoint_load();
    loads_.try_emplace(site, origin);
}

void ScalarUninit::launch_finished(LaunchOutcome outcome, const Polling& polling) {
    // A core that waits for a word finds there what was there before, but only if it comes early.
    polls_.clear();
    for (const auto& [site, origin] : loads_) {
        if (origin->in_gm && polling.holds_polled_words(origin->first)) polls_.push_back(site);
    }
    for (const SiteId site : polls_) loads_.erase(site);
    if (!loads_.empty() && trials_.has_checkpoint() && outcome == LaunchOutcome::Completed) try_other_values();
    loads_.clear();
    written_.clear();
}

void ScalarUninit::try_other_values() {
    for (const Pattern pattern : kOtherValues) {
        const Effect together = effect_of(pattern, SiteId::None);
        // The host traps on a division by zero, and the chip does not.
        if (!together.any() || (together.stops && pattern == Pattern::Zero)) continue;
        bool blamed = false;
        auto load = loads_.begin();
        for (std::size_t tried = 0; loads_.size() > 1 && tried < std::min(loads_.size(), kMostLoadsTriedSingly);
             ++tried, ++load) {
            const Effect alone = effect_of(pattern, load->first);
            if (alone.any()) blame(load->first, alone);
            blamed = blamed || alone.any();
        }
        if (!blamed) blame((load == loads_.end() ? loads_.begin() : load)->first, together);
        return;
    }
}

ScalarUninit::Effect ScalarUninit::effect_of(Pattern pattern, SiteId site) const {
    // Bytes of an element may agree by chance.
    constexpr Bytes kChanceGap{3};
    std::vector<SiteId> spared = polls_;
    for (const auto& [other, origin] : loads_) {
        if (site != SiteId::None && other != site) spared.push_back(other);
    }
    const auto results = trials_.run_from_checkpoint<UninitTrial>({pattern, spared, written_.hulls()});
    if (!results) return {.stops = true};
    const Storage& storage = context_.memory.storage();
    Effect effect;
    for (const UninitTrial::Piece& piece : *results) {
        Address at = piece.begin;
        for (const std::byte other : piece.bytes) {
            const Range byte{at, at + Bytes(1)};
            at = byte.end;
            if (other == *storage.at(byte.begin) || storage.any_uninit(byte)) continue;
            if (effect.changed.empty() || byte.begin - effect.changed.back().end > kChanceGap)
                effect.changed.push_back(byte);
            effect.changed.back().end = byte.end;
        }
    }
    return effect;
}

void ScalarUninit::blame(SiteId site, const Effect& effect) {
    const UninitMark mark{.origin = loads_.at(site), .site = site, .through_scalar = true};
    for (const Range range : effect.changed) trail_.mark_in_gm(range, mark);
    if (effect.stops) report_decisive_uninit(context_, bounds_, mark, trials_.results() == AllocationRole::Scratch);
}

}  // namespace ascsim
