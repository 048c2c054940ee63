#include "sim/checks/races/gm_conflict.h"

#include <fmt/core.h>

namespace ascsim {
namespace {

constexpr const char* kFlushHint = "DataCacheCleanAndInvalid";

const char* verb_of(const GmMark& mark) {
    if (mark.is_atomic()) return "atomically updates";
    return mark.reads() ? "reads" : "writes";
}

std::string actor_of(const CheckContext& context, const GmMark& mark) {
    return fmt::format("{} on {}", context.call_at(mark.site), context.chip.core_name(mark.core));
}

std::vector<Location> places_of(const CheckContext& context, const GmMark& main, const GmMark& other) {
    return {context.sites.locate(main.site),
            context.sites.locate(other.site, fmt::format("{} {} here", actor_of(context, other), verb_of(other)))};
}

Diagnostic describe_between_cores(const CheckContext& context, const GmConflict& conflict) {
    const bool reader_first = conflict.first.reads();
    const GmMark& main = reader_first ? conflict.first : conflict.second;
    const GmMark& other = reader_first ? conflict.second : conflict.first;
    Diagnostic race{
        Code::GmRace,
        fmt::format("{} {} {}, which {} {} with no synchronisation between the two cores", actor_of(context, main),
                    verb_of(main), context.global_bytes(conflict.bytes), actor_of(context, other), verb_of(other)),
        "between the two accesses, put SyncAll, or a cross-core flag on the pipe that writes",
        places_of(context, main, other)};
    if (main.core == other.core) {
        race.message +=
            "; they are two blocks, which run on the same core here but may run on different cores on the chip";
        race.hint =
            "give each block its own bytes, or use atomic writes: SyncAll does not work with more blocks than cores";
    }
    if (conflict.hazard == Hazard::Identical) {
        race.severity = Severity::Warning;
        race.message += "; they write identical bytes";
        race.hint = "this is harmless as long as the values stay the same";
    } else if (main.overwrites() && other.overwrites()) {
        race.message += "; the result depends on which core writes last";
        race.hint =
            "give each core its own bytes: DataCopyPad stores an exact length, whereas DataCopy stores whole blocks";
    }
    return race;
}

Diagnostic describe_in_one_block(const CheckContext& context, const FlagUse& flags, const GmConflict& conflict) {
    const bool in_order = conflict.first.stamp <= conflict.second.stamp;
    const GmMark& earlier = in_order ? conflict.first : conflict.second;
    const GmMark& later = in_order ? conflict.second : conflict.first;
    const std::string missing = earlier.pipe == later.pipe ? fmt::format("PipeBarrier<{}>", barrier_name(later.pipe))
                                                           : event_name(earlier.pipe, later.pipe);
    Diagnostic race{
        Code::Race,
        fmt::format("{} on {} {} {} while {} on {} at {} may still be {} them: {} is missing",
                    context.call_at(later.site), name_of(later.pipe), verb_of(later),
                    context.global_bytes(conflict.bytes), context.call_at(earlier.site), name_of(earlier.pipe),
                    context.line_of(earlier.site, later.site), earlier.reads() ? "reading" : "writing", missing),
        {},
        places_of(context, later, earlier)};
    flags.explain_gap(race, later.core, earlier.pipe, earlier.stamp, later.pipe, later.stamp);
    if (earlier.pipe == later.pipe) race.hint += ": copies on one pipe may complete out of order";
    return race;
}

Diagnostic describe_cache(const CheckContext& context, const GmConflict& conflict) {
    const auto caches = [&](const GmMark& mark) {
        return mark.use == (conflict.hazard == Hazard::Clobbered ? GmUse::Carried : GmUse::LateWrite);
    };
    const bool second_caches = conflict.hazard == Hazard::Stale || caches(conflict.second);
    const GmMark& scalar = second_caches ? conflict.second : conflict.first;
    const GmMark& other = second_caches ? conflict.first : conflict.second;
    const std::string bytes = context.global_bytes(conflict.bytes);
    Diagnostic result{Code::CacheLineShared, {}, {}, places_of(context, scalar, other)};
    if (conflict.hazard == Hazard::Stale) {
        result.message = fmt::format("{} reads {} from a cache line that was fetched before {} had written them",
                                     actor_of(context, scalar), bytes, actor_of(context, other));
        result.hint = fmt::format("call {} on the cache line, after the wait and before the read", kFlushHint);
    } else if (conflict.hazard == Hazard::Unflushed) {
        result.message =
            fmt::format("{} stores {} in its data cache, and has not written them back to GM when {} {} them",
                        actor_of(context, scalar), bytes, actor_of(context, other), verb_of(other));
        result.hint =
            fmt::format("call {} on the cache line, after the store and before the signal or the copy", kFlushHint);
    } else {
        constexpr std::int64_t kLine = 64;
        const Address line{conflict.bytes.begin.value / kLine * kLine};
        result.message = fmt::format(
            "{} writes back a whole 64-byte cache line, {}, which overwrites what {} writes in that line, so stores "
            "can be lost",
            actor_of(context, scalar), context.global_bytes({line, line + Bytes(kLine)}), actor_of(context, other));
        result.hint = scalar.core == other.core
                          ? fmt::format(
                                "call {} on the cache line before the copy, and wait for the copy before the next "
                                "scalar access to that line",
                                kFlushHint)
                          : "give each core whole 64-byte lines, or store from UB with DataCopyPad";
    }
    return result;
}

}  // namespace

Diagnostic describe_conflict(const CheckContext& context, const FlagUse& flags, const GmConflict& conflict) {
    const bool of_cache = conflict.hazard != Hazard::Unordered && conflict.hazard != Hazard::Identical;
    Diagnostic diagnostic = of_cache             ? describe_cache(context, conflict)
                            : conflict.one_block ? describe_in_one_block(context, flags, conflict)
                                                 : describe_between_cores(context, conflict);
    diagnostic.count = conflict.count;
    return diagnostic;
}

}  // namespace ascsim
