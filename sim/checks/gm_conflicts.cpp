#include "sim/checks/gm_conflicts.h"

#include <fmt/core.h>

#include <algorithm>

namespace ascsim {
namespace {

constexpr const char* kFlushHint = "DataCacheCleanAndInvalid";

const char* verb_of(const GmMark& mark) {
    if (mark.use == GmUse::Atomic) return "atomically updates";
    return mark.reads() ? "reads" : "writes";
}

bool is_about_cache(Hazard hazard) {
    return hazard == Hazard::Stale || hazard == Hazard::Unflushed || hazard == Hazard::Clobbered;
}

}  // namespace

GmConflicts::Key GmConflicts::key_of(Hazard hazard, const GmMark& a, const GmMark& b) {
    return {hazard, std::min(a.site, b.site), std::max(a.site, b.site), a.core == b.core};
}

void GmConflicts::add(const GmConflict& conflict) {
    const Key key = key_of(conflict.hazard, conflict.first, conflict.second);
    const auto [entry, is_new] = tallies_.try_emplace(key, Tally{conflict, conflict.second, tallies_.size()});
    Tally& tally = entry->second;
    if (is_new) return;
    GmConflict& example = tally.example;
    if (example.first == conflict.first && example.second == conflict.second &&
        example.bytes.end == conflict.bytes.begin) {
        example.bytes.end = conflict.bytes.end;
    }
    if (tally.latest != conflict.second) ++example.count;
    tally.latest = conflict.second;
}

void GmConflicts::add_overwrite(const GmConflict& conflict) {
    const Storage& storage = context_.memory.storage();
    overwrites_.push_back(conflict);
    replaced_.insert(replaced_.end(), storage.at(conflict.bytes.begin), storage.at(conflict.bytes.end));
}

void GmConflicts::compare_overwrites() {
    const Storage& storage = context_.memory.storage();
    const std::byte* before = replaced_.data();
    for (GmConflict& conflict : overwrites_) {
        if (std::equal(storage.at(conflict.bytes.begin), storage.at(conflict.bytes.end), before))
            conflict.hazard = Hazard::Identical;
        before += conflict.bytes.size().value;
        add(conflict);
    }
    overwrites_.clear();
    replaced_.clear();
}

void GmConflicts::judge() {
    settle();
    std::vector<const GmConflict*> found(tallies_.size());
    for (const auto& [key, tally] : tallies_) {
        const GmConflict& conflict = tally.example;
        found[tally.rank] = &conflict;
        for (const GmMark* mark : {&conflict.first, &conflict.second}) {
            if (mark->use == GmUse::Look && polling_.polls(mark->site)) polling_.note_poll(mark->site, conflict.bytes);
        }
    }
    for (const GmConflict* conflict : found) {
        if (harmless(*conflict)) continue;
        Diagnostic diagnostic = is_about_cache(conflict->hazard)                ? describe_cache(*conflict)
                                : conflict->first.core == conflict->second.core ? describe_on_one_core(*conflict)
                                                                                : describe(*conflict);
        diagnostic.count = conflict->count;
        context_.findings.add(std::move(diagnostic));
    }
    tallies_.clear();
}

/// Whether the cores that run this line all store the same values, so that a reader gets those whoever is last.
bool GmConflicts::only_rewrites(const GmMark& write) const {
    const auto met = [&](Hazard hazard) { return tallies_.contains({hazard, write.site, write.site, false}); };
    return write.overwrites() && met(Hazard::Identical) && !met(Hazard::Unordered);
}

bool GmConflicts::harmless(const GmConflict& conflict) const {
    const GmMark& first = conflict.first;
    const GmMark& second = conflict.second;
    if (conflict.hazard == Hazard::Clobbered) return false;
    if (polling_.holds_flag_words(second.reads() ? conflict.bytes : conflict.reach)) return true;
    const bool also_worse = tallies_.contains(key_of(Hazard::Unordered, first, second));
    switch (conflict.hazard) {
        case Hazard::Identical:
        case Hazard::RoundedUp: return also_worse || first.core == second.core;
        case Hazard::Unordered:
            return first.core != second.core &&
                   ((first.reads() && only_rewrites(second)) || (second.reads() && only_rewrites(first)));
        default: return false;
    }
}

std::string GmConflicts::actor(const GmMark& mark) const {
    return fmt::format("{} on {}", context_.call_at(mark.site), context_.chip.core_name(mark.core));
}

std::vector<Location> GmConflicts::places(const GmMark& main, const GmMark& other) const {
    return {context_.sites.locate(main.site),
            context_.sites.locate(other.site, fmt::format("{} {} here", actor(other), verb_of(other)))};
}

Diagnostic GmConflicts::describe(const GmConflict& conflict) const {
    const bool reader_first = conflict.first.reads();
    const GmMark& main = reader_first ? conflict.first : conflict.second;
    const GmMark& other = reader_first ? conflict.second : conflict.first;
    Diagnostic race{Code::GmRace,
                    fmt::format("{} {} {}, which {} {} with nothing to order the two cores", actor(main), verb_of(main),
                                context_.global_bytes(conflict.bytes), actor(other), verb_of(other)),
                    "put SyncAll, or a cross-core flag on the pipe that writes, between the two", places(main, other)};
    if (conflict.hazard == Hazard::Identical) {
        race.severity = Severity::Warning;
        race.message += "; they write identical bytes";
        race.hint = "this does no harm as long as the values stay the same";
    } else if (conflict.hazard == Hazard::RoundedUp) {
        race.severity = Severity::Warning;
        race.message += "; it is only the end of the last block of a copy";
        race.hint = "this does no harm if those elements are discarded; DataCopyPad reads an exact length";
    } else if (main.overwrites() && other.overwrites()) {
        race.message += "; the last writer wins";
        race.hint =
            "give each core bytes of its own: DataCopyPad stores an exact length, where DataCopy stores whole blocks";
    }
    return race;
}

Diagnostic GmConflicts::describe_on_one_core(const GmConflict& conflict) const {
    const bool in_order = conflict.first.stamp <= conflict.second.stamp;
    const GmMark& earlier = in_order ? conflict.first : conflict.second;
    const GmMark& later = in_order ? conflict.second : conflict.first;
    const std::string missing = earlier.pipe == later.pipe ? fmt::format("PipeBarrier<{}>", barrier_name(later.pipe))
                                                           : event_name(earlier.pipe, later.pipe);
    Diagnostic race{
        Code::Race,
        fmt::format("{} on {} {} {} while {} on {} at {} may still be {} them: {} is missing",
                    context_.call_at(later.site), name_of(later.pipe), verb_of(later),
                    context_.global_bytes(conflict.bytes), context_.call_at(earlier.site), name_of(earlier.pipe),
                    context_.line_of(earlier.site, later.site), earlier.reads() ? "reading" : "writing", missing),
        {},
        places(later, earlier)};
    flags_.explain_gap(race, later.core, earlier.pipe, earlier.stamp, later.pipe, later.stamp);
    if (earlier.pipe == later.pipe) race.hint += ": copies on one pipe may land out of order";
    return race;
}

Diagnostic GmConflicts::describe_cache(const GmConflict& conflict) const {
    const auto caches = [&](const GmMark& mark) {
        return mark.use == (conflict.hazard == Hazard::Clobbered ? GmUse::Carried : GmUse::LateWrite);
    };
    const bool second_caches = conflict.hazard == Hazard::Stale || caches(conflict.second);
    const GmMark& scalar = second_caches ? conflict.second : conflict.first;
    const GmMark& other = second_caches ? conflict.first : conflict.second;
    const std::string bytes = context_.global_bytes(conflict.bytes);
    Diagnostic result{Code::CacheLineShared, {}, {}, places(scalar, other)};
    if (conflict.hazard == Hazard::Stale) {
        result.message = fmt::format("{} reads {} from a cache line that was fetched before {} had written them",
                                     actor(scalar), bytes, actor(other));
        result.hint = fmt::format("call {} on the line after the wait, and before the read", kFlushHint);
    } else if (conflict.hazard == Hazard::Unflushed) {
        result.message = fmt::format("{} stores {} in its data cache, where they still are when {} {} them",
                                     actor(scalar), bytes, actor(other), verb_of(other));
        result.hint = fmt::format("call {} on the line after the store, and before the signal or the copy", kFlushHint);
    } else {
        constexpr std::int64_t kLine = 64;
        const Address line{conflict.bytes.begin.value / kLine * kLine};
        result.message = fmt::format(
            "{} writes back a whole 64-byte cache line, {}, over what {} writes in it, so stores can vanish",
            actor(scalar), context_.global_bytes({line, line + Bytes(kLine)}), actor(other));
        result.hint = scalar.core == other.core
                          ? fmt::format(
                                "call {} on the line before the copy, and wait for the copy before the next "
                                "scalar access to it",
                                kFlushHint)
                          : "give each core whole 64-byte lines, or store from UB with DataCopyPad";
    }
    return result;
}

}  // namespace ascsim
