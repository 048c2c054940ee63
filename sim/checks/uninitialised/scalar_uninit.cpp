#include "sim/checks/uninitialised/scalar_uninit.h"

#include "sim/checks/uninitialised/output_uninit.h"
#include "sim/checks/uninitialised/undefined_causes.h"

namespace ascsim {
namespace {

using Pattern = UninitTrial::Pattern;
constexpr Pattern kOtherValues[] = {Pattern::Rising, Pattern::Falling, Pattern::AllOnes, Pattern::One, Pattern::Zero};
/// The run itself gave these zero. The smallest comes first, since a large count makes a trial long.
constexpr Pattern kOtherThanZero[] = {Pattern::One, Pattern::AllOnes, Pattern::Rising};
constexpr std::size_t kMostLoadsTriedSingly = 8;

}  // namespace

void ScalarUninit::loaded(SiteId site, const UninitOrigin* origin) {
    trials_.checkpoint_load();
    loads_.try_emplace(site, origin);
}

void ScalarUninit::launch_finished(LaunchOutcome outcome, const Polling& polling) {
    std::vector<SiteId> from_memory;
    std::vector<SiteId> undefined;
    for (const auto& [site, origin] : loads_) {
        // A core that waits for a word finds there what was there before, but only if it comes early.
        if (origin->in_gm && polling.holds_polled_words(origin->first)) continue;
        (origin->undefined ? undefined : from_memory).push_back(site);
    }
    if (trials_.has_checkpoint() && outcome == LaunchOutcome::Completed) {
        try_other_values(from_memory, kOtherValues);
        try_other_values(undefined, kOtherThanZero);
    }
    if (outcome == LaunchOutcome::Stopped || follows_bad_call(context_)) {
        for (const SiteId site : undefined)
            warn_of_undefined(context_, site, *loads_.at(site)->undefined, "which may be the cause of a later error");
    }
    loads_.clear();
    written_.clear();
}

void ScalarUninit::try_other_values(Sites sites, std::span<const Pattern> patterns) {
    if (sites.empty()) return;
    for (const Pattern pattern : patterns) {
        const Effect together = effect_of(pattern, sites);
        if (together.any()) return blame_among(sites, pattern, together);
    }
}

void ScalarUninit::blame_among(Sites sites, Pattern pattern, const Effect& together) {
    // Too many to try singly are halved first.
    while (sites.size() > kMostLoadsTriedSingly) {
        const Sites earlier = sites.first(sites.size() / 2);
        sites = effect_of(pattern, earlier).any() ? earlier : sites.subspan(earlier.size());
    }
    bool blamed = false;
    for (std::size_t each = 0; sites.size() > 1 && each < sites.size(); ++each) {
        const Effect alone = effect_of(pattern, sites.subspan(each, 1));
        if (alone.any()) blame(sites[each], alone);
        blamed = blamed || alone.any();
    }
    if (!blamed) blame(sites.front(), together);
}

ScalarUninit::Effect ScalarUninit::effect_of(Pattern pattern, Sites sites) const {
    // Bytes of an element may agree by chance.
    constexpr Bytes kChanceGap{3};
    std::vector<SiteId> spared;
    for (const auto& [site, origin] : loads_) {
        if (!std::ranges::binary_search(sites, site)) spared.push_back(site);
    }
    const auto results = trials_.run_from_checkpoint<UninitTrial>({pattern, spared, written_.hulls()});
    if (!results) return {.stops = true};
    const Storage& storage = context_.memory.storage();
    // A count of zero leaves results unwritten, and then that count is the thing to report.
    const bool unwritten_counts = loads_.at(sites.front())->undefined.has_value();
    Effect effect;
    for (const UninitTrial::Piece& piece : *results) {
        Address at = piece.begin;
        for (const std::byte other : piece.bytes) {
            const Range byte{at, at + Bytes(1)};
            at = byte.end;
            if (other == *storage.at(byte.begin) || (!unwritten_counts && storage.any_uninit(byte))) continue;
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
