#include "sim/checks/races/local_races.h"

#include <fmt/core.h>

#include <bit>
#include <utility>

#include "models/arch/lookup.h"
#include "models/isa/operation.h"
#include "models/ops/register/program.h"
#include "sim/checks/overlap.h"

namespace ascsim {
namespace {

constexpr unsigned kWriteHistories = 0xAAAA;
constexpr std::int64_t kOrderedFractals = 10;

constexpr std::size_t kChoicesKept = 64;

void keep_recent(std::deque<Stamp>& stamps, Stamp stamp) {
    constexpr std::size_t kStampsKept = 256;
    if (stamps.size() == kStampsKept) stamps.pop_front();
    stamps.push_back(stamp);
}

std::uint32_t origin_of(const Command& command) {
    const Instruction& copy = *command.instruction;
    const auto placed = [&](Space space, Address address) {
        return space == Space::Gm ? address + command.gm_shift : address;
    };
    const Address dst = placed(copy.dst().space, copy.dst().address);
    constexpr std::uint64_t kMultiplier = 0x9E3779B97F4A7C15ULL;
    std::uint64_t hash = 0;
    for (const Access& access : copy.footprint) {
        const Bytes shift = access.writes() ? Bytes(0) : placed(access.space, access.address) - dst;
        for (const Bytes part : {shift, access.inner.stride, access.outer.stride})
            hash = (hash + static_cast<std::uint64_t>(part.value)) * kMultiplier;
    }
    return static_cast<std::uint32_t>(hash >> 32) | 1U;
}

bool is_long_product(const Instruction& product) {
    Bytes written;
    for (const Access& access : product.footprint) written += access.writes() ? access.hull().size() : Bytes(0);
    return written >= Bytes(kOrderedFractals * 1024);
}

/// Adds of zero to integers in place, with which `Adds(rows[i * n], rows, i * step, n)` starts.
bool changes_nothing(const Instruction& instruction) {
    const Operand& dst = instruction.dst();
    const Operand& src = instruction.src();
    return instruction.operation->opcode == Opcode::Adds && instruction.scalar == 0 && !is_real(dst.dtype) &&
           dst.address == src.address && dst.block_stride == src.block_stride && dst.repeat_stride == src.repeat_stride;
}

bool same_bytes(const Access& a, const Access& b) {
    return a.address == b.address && a.length == b.length && a.inner.count == b.inner.count &&
           a.inner.stride == b.inner.stride && a.outer.count == b.outer.count && a.outer.stride == b.outer.stride;
}

}  // namespace

void LocalRaces::History::add(const Shape& shape) {
    latest = shape.touch.stamp;
    if (shape.access.runs() == 1) return dense.assign(shape.window, shape.touch);
    // A loop repeats its shapes, so the one to replace is near the end.
    constexpr std::size_t kSearched = 16;
    constexpr std::ptrdiff_t kKept = 512;
    const auto recent = strided.end() - static_cast<std::ptrdiff_t>(std::min(strided.size(), kSearched));
    const auto same = std::find_if(recent, strided.end(), [&](const Shape& old) {
        return old.window == shape.window && same_bytes(old.access, shape.access);
    });
    if (same != strided.end()) strided.erase(same);
    if (std::ssize(strided) == 2 * kKept) strided.erase(strided.begin(), strided.begin() + kKept);
    strided.push_back(shape);
}

LocalRaces::Memory& LocalRaces::CoreHistory::memory(Space space) {
    std::unique_ptr<Memory>& found = memories[index_of(space)];
    if (!found) found = std::make_unique<Memory>();
    return *found;
}

LocalRaces::LocalRaces(CheckContext& context, const Ordering& ordering, const FlagUse& flags, const Bounds& bounds)
    : context_(context),
      ordering_(ordering),
      flags_(flags),
      bounds_(bounds),
      cores_(static_cast<std::size_t>(context.chip.core_count())) {}

void LocalRaces::launch_started() {
    for (auto& history : cores_) history.reset();
}

void LocalRaces::block_started(CoreId core) {
    std::unique_ptr<CoreHistory>& history = cores_[index_of(core)];
    const std::int64_t round = history ? history->round + 1 : 0;
    history = std::make_unique<CoreHistory>();
    history->round = round;
}

void LocalRaces::instruction_dispatched(CoreId core, const Command& command) {
    CoreHistory& history = *cores_[index_of(core)];
    --history.queued;
    if (index_of(command.site) >= history.passes.size()) history.passes.resize(index_of(command.site) + 1);
    const Instruction& instruction = *command.instruction;
    const bool computes = command.pipe == Pipe::Vector || command.pipe == Pipe::Cube;
    Touch touch{.stamp = stamp_of(command),
                .site = command.site,
                .iteration = ++history.passes[index_of(command.site)],
                .origin = computes || instruction.src().space == Space::None ? 0 : origin_of(command),
                .pipe = command.pipe,
                .unit_flag = instruction.unit_flag,
                .long_product = command.pipe == Pipe::Cube && is_long_product(instruction),
                .deep_product = command.pipe == Pipe::Cube && instruction.repeats >= kOrderedFractals,
                .transposes = instruction.operation->opcode == Opcode::TransDataTo5HD};

    std::deque<Stamp>& work = history.work_after_stores;
    if (command.pipe == Pipe::Vector && history.latest_store > (work.empty() ? Stamp{} : work.back()))
        keep_recent(work, touch.stamp);
    if (command.pipe == Pipe::Mte2 && !context_.auto_sync) keep_recent(history.loads, touch.stamp);

    for (const Access& access : instruction.footprint) {
        if (access.space == Space::Gm || (access.writes() && changes_nothing(instruction))) continue;
        touch.writes = access.writes();
        if (instruction.program != nullptr) touch.site = instruction.program->accessor_of(access).site;
        const Shape shape{access, window_of(instruction, access), touch};
        if (shape.window.empty()) continue;
        Memory& memory = history.memory(access.space);
        if (access.approximate) history.choices.push_back({shape});
        if (history.choices.size() > kChoicesKept) history.choices.pop_front();
        check(core, memory, shape, ordering_.clock(core, command.pipe));
        if (context_.chip.shares_memories()) check_group(core, shape, ordering_.clock(core, command.pipe));
        if (!access.approximate) record(memory, shape);
    }
}

void LocalRaces::threads_touched(const ThreadFootprint& footprint) {
    Memory& memory = cores_[index_of(footprint.core)]->memory(Space::Ub);
    Touch touch{.stamp = stamp_of(footprint.command), .site = footprint.part.site, .pipe = Pipe::Vector};
    // A function starts when the pipe's earlier work is complete.
    Clock clock = ordering_.clock(footprint.core, Pipe::Vector);
    clock.complete[index_of(Pipe::Vector)] = touch.stamp;
    for (const Access& access : footprint.part.footprint) {
        if (access.space != Space::Ub) continue;
        touch.writes = access.writes();
        check(footprint.core, memory, {access, access.hull(), touch}, clock);
        if (context_.chip.shares_memories()) check_group(footprint.core, {access, access.hull(), touch}, clock);
        record(memory, {access, access.hull(), touch});
    }
}

/// The bytes of an access that can race. Those in another buffer are an overrun, and have a diagnostic of their own.
Range LocalRaces::window_of(const Instruction& instruction, const Access& access) const {
    const Range bounds = instruction.operand_of(access).bounds;
    const bool trespasses = !bounds.contains(access.hull()) && bounds_.trespasses({instruction.site, access.operand});
    return trespasses ? intersection(access.hull(), bounds) : access.hull();
}

void LocalRaces::bytes_chosen(CoreId core, const Command& command, const std::vector<Range>& bytes) {
    for (Choice& choice : cores_[index_of(core)]->choices) {
        if (choice.shape.touch.stamp != stamp_of(command)) continue;
        choice.bytes = bytes;
        for (const Shape& rival : std::exchange(choice.rivals, {})) meet_choice(core, choice, rival);
    }
}

void LocalRaces::meet_choice(CoreId core, Choice& choice, const Shape& rival) {
    if (!choice.bytes) return choice.rivals.push_back(rival);
    for (const Range chosen : *choice.bytes) {
        if (!chosen.overlaps(rival.window)) continue;
        if (const auto bytes = shared_bytes(rival.access, intersection(chosen, rival.window)))
            return report(core, Space::Ub, *bytes, choice.shape.touch, rival.touch);
    }
}

void LocalRaces::meet(CoreId core, const Shape& shape, Range bytes, const Shape& old) {
    if (shape.access.approximate) return meet_choice(core, cores_[index_of(core)]->choices.back(), old);
    report(core, shape.access.space, bytes, old.touch, shape.touch);
}

void LocalRaces::scalar_accessed(const ScalarAccess& access) {
    CoreHistory& history = *cores_[index_of(access.core)];
    const bool writes = access.mode != AccessMode::Read;
    const Shape shape{{.space = access.space, .address = access.range.begin, .length = access.range.size()},
                      access.range,
                      {.stamp = ordering_.scalar_stamp(access.core), .site = access.site, .writes = writes}};
    if (writes) history.latest_store = shape.touch.stamp;
    Memory& memory = history.memory(access.space);
    // Auto-sync waits only for the last pipe to overwrite a block. If that raced, the race is between the two pipes.
    const bool auto_synced = context_.auto_sync && !access.raw && access.space == Space::Ub;
    if (!auto_synced) check(access.core, memory, shape, ordering_.clock(access.core, Pipe::Scalar));
    const bool shared = context_.chip.shares_memories();
    if (shared) check_group(access.core, shape, ordering_.clock(access.core, Pipe::Scalar));
    // A load comes before whatever is issued later, so it can race only with what is still queued, or with another
    // core.
    if (writes || history.queued > 0 || shared) record(memory, shape);
}

void LocalRaces::record(Memory& memory, const Shape& shape) {
    const std::size_t which = index_of(shape.touch.pipe) * 2 + (shape.touch.writes ? 1 : 0);
    memory.used |= 1U << which;
    memory.histories[which].add(shape);
}

void LocalRaces::check(CoreId core, const Memory& memory, const Shape& shape, const Clock& clock) {
    const Pipe pipe = shape.touch.pipe;
    unsigned rivals = shape.touch.writes ? memory.used : memory.used & kWriteHistories;
    if (pipe == Pipe::Scalar || (pipe == Pipe::Vector && context_.orders_vector_calls))
        rivals &= ~(3U << (index_of(pipe) * 2));
    for (; rivals != 0; rivals &= rivals - 1) {
        const auto which = static_cast<std::size_t>(std::countr_zero(rivals));
        const Stamp known = clock.complete[which == 1 ? kStoreLane : which / 2];
        if (memory.histories[which].latest > known) check_against(core, memory.histories[which], known, shape);
    }
    if (shape.access.space != Space::Ub || shape.access.approximate ||
        (pipe == Pipe::Vector && context_.orders_vector_calls))
        return;
    std::deque<Choice>& choices = cores_[index_of(core)]->choices;
    const Stamp known = clock.complete[index_of(Pipe::Vector)];
    for (auto each = choices.rbegin(); each != choices.rend() && each->shape.touch.stamp > known; ++each) {
        const Touch& old = each->shape.touch;
        if (old.stamp != shape.touch.stamp && (old.writes || shape.touch.writes) &&
            each->shape.window.overlaps(shape.window))
            meet_choice(core, *each, shape);
    }
}

void LocalRaces::check_against(CoreId core, const History& history, Stamp known, const Shape& shape) {
    const Access& access = shape.access;
    history.dense.for_each_in(shape.window, [&](Range part, const Touch& old) {
        if (old.stamp <= known || hardware_orders(old, shape.touch, access.space)) return;
        if (const auto bytes = shared_bytes(access, part))
            meet(core, shape, *bytes, {{.address = part.begin, .length = part.size()}, part, old});
    });
    for (auto old = history.strided.rbegin(); old != history.strided.rend() && old->touch.stamp > known; ++old) {
        if (!old->window.overlaps(shape.window) || hardware_orders(old->touch, shape.touch, access.space)) continue;
        const auto bytes = shared_bytes(access, old->access, intersection(old->window, shape.window));
        if (bytes) meet(core, shape, *bytes, *old);
        if (bytes && !access.approximate) return;
    }
}

bool LocalRaces::hardware_orders(const Touch& old, const Touch& touch, Space space) const {
    if (old.pipe != touch.pipe) {
        return space == Space::L0C && old.unit_flag != UnitFlag::Off && touch.unit_flag != UnitFlag::Off;
    }
    // Fixpipe loads its own tables, and the vendor's examples use them with no barrier.
    if (old.stamp == touch.stamp || space == Space::FixpipeBuffer) return true;
    // The manual asks for no barrier between loads from L1, and CATLASS lets one overwrite the padding of another.
    if (touch.pipe == Pipe::Mte1 && (space == Space::L0A || space == Space::L0B)) return true;
    if (touch.pipe == Pipe::Cube) return old.long_product || touch.long_product || old.unit_flag == UnitFlag::Flip;
    // Whichever of two such copies lands last, the result is the same.
    return old.writes && touch.writes && touch.origin != 0 && old.origin == touch.origin;
}

void LocalRaces::scalar_synchronised(CoreId core, const Command& command) {
    keep_recent(cores_[index_of(core)]->scalar_flags, stamp_of(command));
}

void LocalRaces::vector_set_flag(CoreId core, const Command& command) {
    if (!context_.auto_sync) keep_recent(cores_[index_of(core)]->vector_sets, stamp_of(command));
}

/// The manual asks for a flag to the pipe that reads a scalar store. Shipped operators make do with any flag of the
/// scalar unit's in between, which holds it for longer than the store takes, or with a copy that waits for a vector
/// instruction that was issued after the store. Where each vector call starts a function, which takes longer than the
/// store, they use no flag to the vector pipe at all.
bool LocalRaces::store_has_landed(CoreId core, const Touch& store, const Touch& later) const {
    if (store.pipe != Pipe::Scalar || !store.writes) return false;
    if (later.pipe == Pipe::Vector && generation_of(context_.chip).units.vector_functions) return true;
    const CoreHistory& history = *cores_[index_of(core)];
    const auto flag = std::ranges::upper_bound(history.scalar_flags, store.stamp);
    if (flag != history.scalar_flags.end() && *flag < later.stamp) return true;
    const auto work = std::ranges::upper_bound(history.work_after_stores, store.stamp);
    return later.pipe != Pipe::Vector && work != history.work_after_stores.end() &&
           *work <= ordering_.clock(core, later.pipe).complete[index_of(Pipe::Vector)];
}

/// The vector unit starts its instructions in order, and shipped operators overwrite what the last one reads. They also
/// do without a barrier before and after TransDataTo5HD, where the vector pipe sets a flag in between, and where the
/// later instruction waits for a load that was issued after the earlier.
bool LocalRaces::vector_has_moved_on(CoreId core, const Touch& earlier, const Touch& later) const {
    if (earlier.pipe != Pipe::Vector || later.pipe != Pipe::Vector) return false;
    if (!earlier.writes || earlier.transposes || later.transposes) return true;
    const std::deque<Stamp>& sets = cores_[index_of(core)]->vector_sets;
    const auto set = std::ranges::upper_bound(sets, earlier.stamp);
    if (set != sets.end() && *set < later.stamp) return true;
    const std::deque<Stamp>& loads = cores_[index_of(core)]->loads;
    const auto load = std::ranges::upper_bound(loads, earlier.stamp);
    return load != loads.end() && *load <= ordering_.clock(core, Pipe::Vector).complete[index_of(Pipe::Mte2)];
}

void LocalRaces::report(CoreId core, Space space, Range bytes, const Touch& a, const Touch& b) {
    const Touch& earlier = a.stamp < b.stamp ? a : b;
    const Touch& later = a.stamp < b.stamp ? b : a;
    const bool suspect = vector_has_moved_on(core, earlier, later) ||
                         (earlier.deep_product && later.pipe == Pipe::Cube) || store_has_landed(core, earlier, later);
    context_.findings.add(Code::Race, suspect ? Severity::Warning : Severity::Error, later.site, earlier.site,
                          [&] { return describe(core, space, bytes, earlier, later); });
}

Diagnostic LocalRaces::describe(CoreId core, Space space, Range bytes, const Touch& earlier, const Touch& later) const {
    const auto actor = [&](const Touch& touch) {
        const bool in_loop = touch.iteration > 0 && std::max(earlier.iteration, later.iteration) > 1;
        return fmt::format("{} on {}{}", context_.call_at(touch.site), name_of(touch.pipe),
                           in_loop ? fmt::format(" (iteration {})", touch.iteration) : "");
    };
    const std::string missing = earlier.pipe == later.pipe ? fmt::format("PipeBarrier<{}>", barrier_name(later.pipe))
                                                           : event_name(earlier.pipe, later.pipe);
    Diagnostic race{
        .message =
            fmt::format("{} {} {} while {} at {} may still be {} them: {} is missing", actor(later),
                        later.writes ? "writes" : "reads", context_.local_bytes(core, space, bytes), actor(earlier),
                        context_.line_of(earlier.site, later.site), earlier.writes ? "writing" : "reading", missing),
        .locations = {context_.sites.locate(later.site),
                      context_.sites.locate(earlier.site, fmt::format("{} {} them here", actor(earlier),
                                                                      earlier.writes ? "writes" : "reads"))}};
    flags_.explain_gap(race, core, earlier.pipe, earlier.stamp, later.pipe, later.stamp);
    if (space != Space::Ub) return race;
    const Buffer* buffer = context_.buffer_at(core, space, bytes.begin);
    if (earlier.pipe == Pipe::Scalar || later.pipe == Pipe::Scalar) {
        if (context_.auto_sync) race.hint += "; the compiler's auto-sync does not cover raw pointers";
    } else if (earlier.pipe != later.pipe && buffer != nullptr && buffer->queue != QueueId::None) {
        race.hint +=
            "; a VECIN queue synchronises only MTE2 with V, a VECOUT queue only V with MTE3, and a VECCALC queue "
            "neither";
    }
    return race;
}

}  // namespace ascsim
