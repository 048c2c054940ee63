#include "sim/checks/gm_races.h"

#include <bit>

namespace ascsim {
namespace {

constexpr std::int64_t kCacheLineBytes = 64;

bool touches_gm(const Instruction& instruction) {
    return std::ranges::any_of(instruction.footprint, [](const Access& access) { return access.space == Space::Gm; });
}

/// A core writes its own flag block, or clears a few; a poll may fetch a line or more for every core.
bool may_be_flags(const Operand& operand, const Access& access) {
    constexpr DTypeSet kCounters{DType::Int32, DType::Uint32, DType::Int64, DType::Uint64};
    const Bytes most = access.writes() ? Bytes(512) : Bytes(32 << 10);
    return access.bytes() <= (kCounters.contains(operand.dtype) ? most : Bytes(kCacheLineBytes));
}

std::uint64_t bits_in_line(Range bytes) {
    return (~0ULL >> (kCacheLineBytes - bytes.size().value)) << (bytes.begin.value % kCacheLineBytes);
}

template <class Visitor>
void for_each_run_of_bits(Address line, std::uint64_t bits, Visitor&& visit) {
    while (bits != 0) {
        const int first = std::countr_zero(bits);
        const Range run{line + Bytes(first), line + Bytes(first + std::countr_one(bits >> first))};
        visit(run);
        bits &= ~bits_in_line(run);
    }
}

/// Whether the bytes that a read shares with a write may be no more than the rounding of its length.
bool is_rounding(const GmMark& old, const GmMark& mark, Range bytes, Range run) {
    if (bytes.size() >= Bytes(kBlockBytes) || run.size() < Bytes(kBlockBytes)) return false;
    if (mark.reads()) return mark.rounded_up && bytes.end == run.end;
    return old.reads() && old.rounded_up && bytes.begin == run.begin;
}

}  // namespace

GmRaces::GmRaces(CheckContext& context, Ordering& ordering, const FlagUse& flags)
    : context_(context), ordering_(ordering), polling_(ordering, context.sites), conflicts_(context, polling_, flags) {}

void GmRaces::launch_started(const std::vector<CoreId>& cores) {
    cores_.assign(index_of(cores.back()) + 1, {});
    polling_.begin_launch(cores_.size());
}

void GmRaces::launch_finished() {
    conflicts_.judge();
    histories_.clear();
}

GmHistory* GmRaces::history_at(Address address) {
    const auto after = histories_.upper_bound(address);
    if (after != histories_.end() && after->second.range().begin <= address) return &after->second;
    const Allocation* allocation = context_.memory.find(address);
    if (allocation == nullptr) return nullptr;
    return &histories_.try_emplace(allocation->range.end, allocation->range).first->second;
}

void GmRaces::instruction_dispatched(CoreId core, const Command& command) {
    if (!touches_gm(*command.instruction)) return;
    cores_[index_of(core)].in_flight[index_of(command.pipe)].push(ordering_.clock(core, command.pipe));
}

void GmRaces::instruction_executing(CoreId core, const Command& command) {
    const Instruction& instruction = *command.instruction;
    if (!touches_gm(instruction)) return;
    conflicts_.settle();
    Ring<Clock>& in_flight = cores_[index_of(core)].in_flight[index_of(command.pipe)];
    for (const Access& access : instruction.footprint) {
        if (access.space != Space::Gm) continue;
        GmMark mark{.stamp = stamp_of(command), .site = command.site, .core = core, .pipe = command.pipe};
        const bool short_enough = may_be_flags(instruction.operand_of(access), access);
        if (access.writes()) {
            mark.use = access.mode == AccessMode::Atomic ? GmUse::Atomic : GmUse::Write;
            if (short_enough) mark.release = polling_.release(core, in_flight.front());
        } else {
            mark.use = short_enough && instruction.dst().space == Space::Ub ? GmUse::Look : GmUse::Read;
            mark.rounded_up = access.length.value % kBlockBytes == 0;
        }
        if (mark.use == GmUse::Look) {
            polling_.looked(mark, access.hull());
        } else {
            polling_.moved_on(core);
        }
        visit(access, {mark, in_flight.front(), access.hull()});
    }
    in_flight.pop();
}

void GmRaces::visit(Range bytes, const Visitor& visitor) {
    visit({.space = Space::Gm, .address = bytes.begin, .length = bytes.size()}, visitor);
}

void GmRaces::visit(const Access& access, const Visitor& visitor) {
    GmHistory* history = history_at(access.address);
    if (history == nullptr) return;
    if (visitor.mark.reads() && !history->written()) return history->log(access, visitor.mark);
    history->prepare_for_writes();
    access.for_each_run([&](Range whole) {
        const Range run = intersection(whole, history->range());
        history->for_each_rival(run, visitor.mark,
                                [&](Range bytes, const GmMark& old) { meet(old, bytes, whole, visitor); });
        history->record(run, visitor.mark);
    });
}

void GmRaces::meet(const GmMark& old, Range bytes, Range run, const Visitor& visitor) {
    const GmMark& mark = visitor.mark;
    const bool same_pipe = old.core == mark.core && old.pipe == mark.pipe;
    if (same_pipe && (mark.pipe == Pipe::Scalar || old.stamp == mark.stamp)) return;
    if (visitor.clock.knows(mark.core, old.core, old.pipe, old.stamp)) return meet_ordered(old, bytes, visitor);

    GmConflict conflict{Hazard::Unordered, old, mark, bytes, visitor.reach};
    if (mark.use == GmUse::Look) polling_.saw(mark, old);
    if (old.use == GmUse::Look) polling_.note_early(old);
    if (old.use == GmUse::Carried || mark.use == GmUse::Carried) {
        conflict.hazard = Hazard::Clobbered;
    } else if (old.overwrites() && mark.overwrites()) {
        if (!visitor.landed) conflicts_.add_overwrite(conflict);
        return;
    } else if (visitor.stored != 0 && old.core == mark.core && old.stamp > visitor.stored) {
        conflict.hazard = Hazard::Unflushed;
        conflict.second.use = GmUse::LateWrite;
    } else if (old.use == GmUse::LateWrite || mark.use == GmUse::LateWrite) {
        conflict.hazard = Hazard::Unflushed;
    } else if (is_rounding(old, mark, bytes, run)) {
        conflict.hazard = Hazard::RoundedUp;
    }
    conflicts_.add(conflict);
}

void GmRaces::meet_ordered(const GmMark& old, Range bytes, const Visitor& visitor) {
    const GmMark& mark = visitor.mark;
    if (old.core != mark.core) {
        const ForeignKnowledge::OfCore& known = visitor.clock.foreign->cores[index_of(old.core)];
        if (known.polled_at != SiteId::None) {
            const bool is_the_flag = old.pipe == Pipe::Scalar && old.stamp == known.complete[index_of(Pipe::Scalar)];
            if (is_the_flag) return;
            if (known.polled_at != mark.site) polling_.note_useful(known.polled_at);
        }
    }
    if (visitor.fetched != nullptr && !visitor.fetched->knows(mark.core, old.core, old.pipe, old.stamp))
        conflicts_.add({Hazard::Stale, old, mark, bytes, visitor.reach});
}

void GmRaces::cross_core_set_issued(CoreId core) { cores_[index_of(core)].signalled = ordering_.scalar_stamp(core); }

GmMark GmRaces::scalar_mark(CoreId core, SiteId site, GmUse use) const {
    return {.stamp = ordering_.scalar_stamp(core), .site = site, .core = core, .use = use};
}

void GmRaces::scalar_accessed(const ScalarAccess& access) {
    conflicts_.settle();
    if (access.mode != AccessMode::Read) ordering_.tick(access.core);
    if (access.cached) return access_line(access);
    if (access.mode != AccessMode::Write) {
        polling_.note_poll(access.site, access.range);
        const Clock clock = ordering_.clock(access.core, Pipe::Scalar);
        visit(access.range, {scalar_mark(access.core, access.site, GmUse::Look), clock, access.range});
    }
    if (access.mode == AccessMode::Read) return;
    write_at_once(access);
    cross_core_set_issued(access.core);
}

void GmRaces::write_at_once(const ScalarAccess& access) {
    const Clock& clock = ordering_.clock(access.core, Pipe::Scalar);
    GmMark mark =
        scalar_mark(access.core, access.site, access.mode == AccessMode::Atomic ? GmUse::Atomic : GmUse::Write);
    mark.release = polling_.release(access.core, clock);
    visit(access.range, {mark, clock, access.range});
}

void GmRaces::access_line(const ScalarAccess& access) {
    const CoreId core = access.core;
    Line& line = cores_[index_of(core)].lines[access.range.begin.value / kCacheLineBytes];
    const std::uint64_t bits = bits_in_line(access.range);
    line.in_place = line.in_place || access.raw;
    if (access.mode != AccessMode::Read) {
        polling_.moved_on(core);
        line.stored |= bits;
        line.site = access.site;
        line.at_store = ordering_.clock(core, Pipe::Scalar);
        if (line.in_place) write_at_once(access);
        return;
    }
    if ((bits & ~line.stored) == 0) return;
    const GmMark look = scalar_mark(core, access.site, GmUse::Look);
    if (line.in_place || (line.loaded & bits) == 0) polling_.looked(look, access.range);
    line.loaded |= bits;
    // The look may learn something, and must be judged by what it knew before.
    const Clock clock = ordering_.clock(core, Pipe::Scalar);
    visit(access.range, {look, clock, access.range, &line.at_fill});
}

void GmRaces::cache_line_moved(const CacheLineEvent& event) {
    conflicts_.settle();
    std::unordered_map<std::int64_t, Line>& lines = cores_[index_of(event.core)].lines;
    const std::int64_t number = event.line.begin.value / kCacheLineBytes;
    if (event.kind == CacheLineEvent::Kind::Filled) {
        lines[number].at_fill = ordering_.clock(event.core, Pipe::Scalar);
        return;
    }
    if (event.kind == CacheLineEvent::Kind::WrittenBack) write_back(event.core, event.line, lines[number]);
    lines.erase(number);
}

void GmRaces::write_back(CoreId core, Range bytes, const Line& line) {
    const Stamp stored = line.at_store.complete[index_of(Pipe::Scalar)];
    const bool late = cores_[index_of(core)].signalled > stored;
    GmMark mark = scalar_mark(core, line.site, late ? GmUse::LateWrite : GmUse::Write);
    mark.release = polling_.release(core, ordering_.clock(core, Pipe::Scalar));
    for_each_run_of_bits(bytes.begin, line.stored, [&](Range run) {
        visit(run, {mark, line.at_store, bytes, nullptr, stored, line.in_place});
    });
    const GmMark carried = scalar_mark(core, line.site, GmUse::Carried);
    for_each_run_of_bits(bytes.begin, ~line.stored, [&](Range run) { visit(run, {carried, line.at_fill, bytes}); });
}

}  // namespace ascsim
