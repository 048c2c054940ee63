#include "sim/checks/races/gm_races.h"

#include <bit>

namespace ascsim {
namespace {

constexpr std::int64_t kCacheLineBytes = 64;

bool touches_gm(const Instruction& instruction) {
    return std::ranges::any_of(instruction.footprint, [](const Access& access) { return access.space == Space::Gm; });
}

/// Only threads reach GM from the vector pipe, and ThreadRaces holds them against each other.
bool both_by_threads(const GmMark& a, const GmMark& b) { return a.pipe == Pipe::Vector && b.pipe == Pipe::Vector; }

/// A core writes its own flag block, or clears a few.
bool may_be_flags(const Operand& operand, const Access& write) {
    constexpr DTypeSet kCounters{DType::Int32, DType::Uint32, DType::Int64, DType::Uint64};
    return write.hull().size() <= Bytes(kCounters.contains(operand.dtype) ? 512 : kCacheLineBytes);
}

/// A poll may fetch a line or more for every core.
bool may_poll(const Instruction& copy, const Access& read) {
    constexpr Bytes kLongestPoll{64 << 10};
    return copy.dst().space == Space::Ub && read.hull().size() <= kLongestPoll;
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

}  // namespace

GmRaces::GmRaces(CheckContext& context, Ordering& ordering, const FlagUse& flags, Trials& trials, LostStores& lost)
    : context_(context),
      ordering_(ordering),
      lost_(lost),
      polling_(ordering, trials, context.memory.storage()),
      conflicts_(context, polling_, flags, trials, lost) {}

void GmRaces::launch_started(const LaunchStart& event) {
    histories_.clear();
    cores_.assign(index_of(event.cores.back()) + 1, {});
    several_blocks_ = event.cores.size() > 1 || event.launch.block_dim > 1;
    polling_.begin_launch(cores_.size());
}

void GmRaces::block_started(CoreId core) {
    ordering_.tick(core);
    cores_[index_of(core)].block_began = ordering_.scalar_stamp(core);
}

void GmRaces::launch_finished() { conflicts_.judge(); }

std::optional<GmMark> GmRaces::last_store(Address address) {
    const GmHistory* history = history_at(address);
    std::optional<GmMark> last;
    if (history == nullptr || !history->written()) return last;
    history->for_each_rival({address, address + Bytes(1)}, {.use = GmUse::Write}, [&](Range, const GmMark& mark) {
        if (mark.overwrites() || mark.use == GmUse::Atomic) last = mark;
    });
    return last;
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
        const bool polls = !access.writes() && may_poll(instruction, access);
        if (access.writes()) {
            mark.use = access.mode == AccessMode::Atomic ? GmUse::Atomic : GmUse::Write;
            mark.atomic = instruction.modes.atomic;
            release(mark, in_flight.front(), access.hull(), may_be_flags(instruction.operand_of(access), access));
        }
        visit(access, {mark, in_flight.front(), access.hull(), polls});
        if (polls) polling_.looked(mark, in_flight.front(), access.hull());
    }
    in_flight.pop();
}

void GmRaces::threads_touched(const ThreadFootprint& footprint) {
    conflicts_.settle();
    const Clock& clock = ordering_.clock(footprint.core, Pipe::Vector);
    GmMark mark{.stamp = stamp_of(footprint.command),
                .site = footprint.part.site,
                .core = footprint.core,
                .pipe = Pipe::Vector};
    for (const Access& access : footprint.part.footprint) {
        if (access.space != Space::Gm) continue;
        if (access.writes() && mark.reads()) {
            mark.use = access.mode == AccessMode::Atomic ? GmUse::Atomic : GmUse::Write;
            mark.atomic = access.mode == AccessMode::Atomic ? AtomicMode::Add : AtomicMode::None;
            release(mark, clock, access.hull(), false);
        }
        visit(access, {mark, clock, access.hull()});
    }
}

void GmRaces::release(GmMark& write, const Clock& clock, Range bytes, bool may_be_flag) {
    if (!several_blocks_) return;
    write.release = polling_.release(write, clock);
    if (may_be_flag) polling_.remember_replaced(write, bytes);
}

void GmRaces::visit(Range bytes, const Visitor& visitor) {
    visit({.space = Space::Gm, .address = bytes.begin, .length = bytes.size()}, visitor);
}

void GmRaces::visit(const Access& access, const Visitor& visitor) {
    GmHistory* history = history_at(access.address);
    if (history == nullptr) return;
    if (visitor.mark.reads()) lost_.note_read(access.hull());
    if (visitor.mark.reads() && !history->written()) return history->log(access, visitor.mark);
    history->prepare_for_writes();
    access.for_each_run([&](Range whole) {
        const Range run = intersection(whole, history->range());
        history->for_each_rival(run, visitor.mark, [&](Range bytes, const GmMark& old) { meet(old, bytes, visitor); });
        history->record(run, visitor.mark);
    });
}

void GmRaces::meet(const GmMark& old, Range bytes, const Visitor& visitor) {
    const GmMark& mark = visitor.mark;
    if (both_by_threads(old, mark)) return;
    const bool one_block = old.core == mark.core && old.stamp >= cores_[index_of(mark.core)].block_began;
    if (one_block && old.pipe == mark.pipe && (mark.pipe == Pipe::Scalar || old.stamp == mark.stamp)) return;
    const auto follows = [&](const Clock& clock) {
        return one_block ? clock.knows(mark.core, old.core, old.pipe, old.stamp)
                         : clock.was_told(old.core, old.pipe, old.stamp);
    };
    GmConflict conflict{Hazard::Unordered, old, mark, bytes, visitor.reach, one_block};
    if (follows(visitor.clock)) {
        conflict.hazard = Hazard::Stale;
        if (visitor.fetched != nullptr && !follows(*visitor.fetched)) conflicts_.add(conflict);
        return;
    }
    if (old.is_atomic() && mark.is_atomic() && (old.pipe == Pipe::Scalar || mark.pipe == Pipe::Scalar)) {
        if (mark.reads() && old.release != 0) polling_.found(mark, old);
        return;
    }
    // A release covers what was complete before the flag's own copy, so that copy is only known to have been issued.
    const bool flag_has_landed = visitor.clock.was_told(old.core, Pipe::Scalar, old.stamp) && !one_block &&
                                 !mark.reads() && polling_.holds_flag_words(bytes);
    if (flag_has_landed && mark.use != GmUse::Carried) return;
    if (visitor.may_poll && !one_block && old.release != 0) polling_.saw(old, bytes);
    add_conflict(conflict, visitor);
}

void GmRaces::add_conflict(GmConflict conflict, const Visitor& visitor) {
    const GmMark& old = conflict.first;
    const GmMark& mark = visitor.mark;
    const bool one_block = conflict.one_block;
    if (old.use == GmUse::Carried || mark.use == GmUse::Carried) {
        conflict.hazard = Hazard::Clobbered;
    } else if (old.overwrites() && mark.overwrites() && mark.pipe != Pipe::Vector) {
        if (!visitor.landed) conflicts_.add_overwrite(conflict);
        return;
    } else if (visitor.stored != 0 && one_block && old.stamp > visitor.stored) {
        conflict.hazard = Hazard::Unflushed;
        conflict.second.use = GmUse::LateWrite;
    } else if (old.use == GmUse::LateWrite || mark.use == GmUse::LateWrite) {
        conflict.hazard = Hazard::Unflushed;
    } else if (!one_block && mark.reads()) {
        return conflicts_.add_read_after_write(conflict, visitor.clock);
    } else if (!one_block && old.reads()) {
        return conflicts_.add_write_after_read(conflict);
    }
    conflicts_.add(conflict);
}

void GmRaces::cross_core_set_issued(CoreId core) { cores_[index_of(core)].signalled = ordering_.scalar_stamp(core); }

GmMark GmRaces::scalar_mark(CoreId core, SiteId site, GmUse use) const {
    return {.stamp = ordering_.scalar_stamp(core), .site = site, .core = core, .use = use};
}

void GmRaces::scalar_accessed(const ScalarAccess& access) {
    conflicts_.settle();
    if (access.mode != AccessMode::Read) ordering_.tick(access.core);
    if (access.cached) return access_line(access);
    if (access.mode == AccessMode::Atomic) pass_line(access);
    if (access.mode != AccessMode::Write) read_by_scalar(access, nullptr, true);
    if (access.mode == AccessMode::Read) return;
    write_at_once(access);
    cross_core_set_issued(access.core);
}

bool GmRaces::allows_run(const ScalarAccess& window) {
    if (polling_.is_waiting(window.core)) return false;
    if (window.space != Space::Gm || window.mode != AccessMode::Read) return true;
    const GmHistory* history = history_at(window.range.begin);
    return history != nullptr && !history->written();
}

void GmRaces::read_by_scalar(const ScalarAccess& access, const Clock* fetched, bool is_fetch) {
    GmMark read = scalar_mark(access.core, access.site, GmUse::Read);
    if (access.mode == AccessMode::Atomic) read.atomic = AtomicMode::Add;
    const Clock& clock = ordering_.clock(access.core, Pipe::Scalar);
    visit(access.range, {read, clock, access.range, is_fetch, fetched});
    polling_.looked(read, clock, access.range);
}

void GmRaces::write_at_once(const ScalarAccess& access) {
    const Clock& clock = ordering_.clock(access.core, Pipe::Scalar);
    GmMark mark =
        scalar_mark(access.core, access.site, access.mode == AccessMode::Atomic ? GmUse::Atomic : GmUse::Write);
    // A store to such a word is part of the protocol, as when it opens a lock.
    if (!mark.is_atomic() && cores_[index_of(access.core)].atomic_words.contains(access.range.begin))
        mark.atomic = AtomicMode::Add;
    release(mark, clock, access.range, true);
    visit(access.range, {mark, clock, access.range});
}

// An atomic goes past the core's own data cache.
void GmRaces::pass_line(const ScalarAccess& atomic) {
    CoreTraffic& core = cores_[index_of(atomic.core)];
    core.atomic_words.insert(atomic.range.begin);
    Line* cached = core.lines.find(atomic.range.begin.value / kCacheLineBytes);
    if (cached == nullptr) return;
    Line& line = *cached;
    line.updated |= bits_in_line(atomic.range);
    line.update = scalar_mark(atomic.core, atomic.site, GmUse::Atomic);
    if ((line.stored & bits_in_line(atomic.range)) == 0) return;
    conflicts_.add({Hazard::Unflushed, scalar_mark(atomic.core, line.site, GmUse::LateWrite), line.update, atomic.range,
                    atomic.range, true});
}

void GmRaces::access_line(const ScalarAccess& access) {
    const CoreId core = access.core;
    Line& line = cores_[index_of(core)].lines[access.range.begin.value / kCacheLineBytes];
    const std::uint64_t bits = bits_in_line(access.range);
    line.in_place = line.in_place || access.raw;
    if (access.mode != AccessMode::Read) {
        line.stored |= bits;
        line.site = access.site;
        line.at_store = ordering_.clock(core, Pipe::Scalar);
        if (line.in_place) write_at_once(access);
        return;
    }
    if ((bits & ~line.stored) == 0) return;
    if ((bits & line.updated) != 0) {
        conflicts_.add({Hazard::Stale, line.update, scalar_mark(core, access.site, GmUse::Read), access.range,
                        access.range, true});
    }
    const bool is_fetch = line.in_place || (line.loaded & bits) == 0;
    line.loaded |= bits;
    read_by_scalar(access, &line.at_fill, is_fetch);
}

void GmRaces::cache_line_moved(const CacheLineEvent& event) {
    conflicts_.settle();
    LineTable<Line>& lines = cores_[index_of(event.core)].lines;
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
    release(mark, ordering_.clock(core, Pipe::Scalar), bytes, true);
    for_each_run_of_bits(bytes.begin, line.stored, [&](Range run) {
        visit(run, {mark, line.at_store, bytes, false, nullptr, stored, line.in_place});
    });
    const GmMark carried = scalar_mark(core, line.site, GmUse::Carried);
    for_each_run_of_bits(bytes.begin, ~line.stored, [&](Range run) { visit(run, {carried, line.at_fill, bytes}); });
}

}  // namespace ascsim
