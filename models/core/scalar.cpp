#include "models/core/scalar.h"

#include <algorithm>
#include <cstring>

#include "models/core/core.h"
#include "models/core/pipe_unit.h"

namespace ascsim {
namespace {

Stall reason_to_hold(const Command& command) {
    if (command.pipe != Pipe::Scalar) return Stall::QueueFull;
    if (command.kind == CommandKind::WaitFlag) return Stall::Flag;
    return command.kind == CommandKind::Barrier ? Stall::Barrier : Stall::CrossCore;
}

}  // namespace

Scalar::Scalar(const sc_core::sc_module_name& name, Core& core, Storage& global)
    : Unit(name, core, Pipe::Scalar),
      costs_(machine_.spec.scalar),
      cache_(machine_, core.id(), core.spec().data_cache, global) {}

void Scalar::start(Thread& thread, Cycles time) {
    thread_ = &thread;
    time_ = time;
    wait_ = Wait::Clock;
    wake_at(time);
}

void Scalar::advance() {
    if (wait_ == Wait::Nothing || (wait_ == Wait::Command && !can_proceed())) return;
    if (wait_ == Wait::Clock && time_ > machine_.now) return wake_at(time_);
    if (waits_for_more_room()) return wake_at(time_ - Cycles(1));
    wait_ = Wait::Nothing;
    thread_->resume();
}

bool Scalar::waits_for_more_room() const {
    // A thread that is ahead of the clock loses nothing by it, and then runs for longer at a stretch.
    const bool ahead = time_ - Cycles(1) > machine_.now;
    return ahead && wait_ == Wait::Command && held_.pipe != Pipe::Scalar && !core_.pipe(held_.pipe).running_low();
}

bool Scalar::can_proceed() const {
    switch (reason_to_hold(held_)) {
        case Stall::QueueFull: return core_.pipe(held_.pipe).has_room();
        case Stall::Flag: return core_.flags().is_set(held_.flag);
        case Stall::CrossCore: return core_.cross_core().is_set(core_.id(), held_.cross_core.id);
        case Stall::Barrier: break;
    }
    return !core_.flags().any_lingering() && std::ranges::all_of(core_.pipes(), &PipeUnit::queue_empty);
}

void Scalar::hold(const Command& command) {
    held_ = command;
    if (can_proceed()) return;
    wait_ = Wait::Command;
    thread_->suspend();
}

void Scalar::stall_until(Cycles time, Stall reason, Pipe pipe, SiteId site) {
    if (time <= time_) return;
    machine_.announce(&Listener::scalar_stalled, ScalarStall{core_.id(), reason, pipe, site, time_, time});
    time_ = time;
}

void Scalar::wait_for_clock() {
    if (time_ > machine_.now) {
        wait_ = Wait::Clock;
        core_.poke(Pipe::Scalar);
        thread_->suspend();
    }
    core_.retire_until(time_);
}

void Scalar::catch_up() {
    if (!core_.quiet_until(time_)) return wait_for_clock();
    core_.retire_until(time_);
}

std::optional<Hang> Scalar::hang() const {
    if (wait_ != Wait::Command) return std::nullopt;
    Hang result{held_, reason_to_hold(held_), {}, core_.flags().first_lingering(), {}};
    for (const PipeUnit* pipe : core_.pipes()) {
        if (!pipe->queue_empty()) result.pipes.push_back(pipe->head());
    }
    if (result.reason == Stall::CrossCore) {
        result.missing_setters = core_.cross_core().missing_setters(core_.id(), held_.cross_core.id);
    }
    return result;
}

void Scalar::begin_block(std::int64_t block) {
    block_ = block;
    core_.reset();
    machine_.announce(&Listener::block_started, BlockEvent{core_.id(), block, time_});
    spend(costs_.start_up);
}

void Scalar::end_block() {
    issue({.kind = CommandKind::Barrier, .cause = Cause::Library, .pipe = Pipe::Scalar});
    wait_for_clock();
    cache_.flush_all(time_);
    machine_.announce(&Listener::block_finished, BlockEvent{core_.id(), block_, time_});
}

CoreState& Scalar::state() { return core_.state(); }

[[gnu::noinline]] void Scalar::wait_for_room(Command command) {
    hold(command);
    stall_until(core_.pipe(command.pipe).room_at(), Stall::QueueFull, command.pipe, command.site);
}

// Inlined, so that a command is put together in its queue and never copied.
[[gnu::always_inline]] inline void Scalar::send(Command command, SharedInstruction* record) {
    spend(record != nullptr ? costs_.instruction : costs_.flag);
    command.order = ++order_;
    command.issued = time_;
    if (command.pipe == Pipe::Scalar) return execute(command);

    PipeUnit& pipe = core_.pipe(command.pipe);
    const Address gm = record != nullptr ? record->gm() : Address{};
    if (!pipe.has_room() || pipe.room_at() > time_) {
        wait_for_room(command);
        command.issued = time_;
        if (record != nullptr) record->move_to(gm);
    }
    if (pipe.queue_empty()) core_.poke(command.pipe);
    machine_.announce(&Listener::issued, core_.id(), pipe.accept(command, gm));
}

void Scalar::issue_instruction(SharedInstruction& instruction) {
    send({.pipe = instruction.pipe, .site = instruction.site, .instruction = &instruction}, &instruction);
}

void Scalar::set_flag(Flag flag, Cause cause, SiteId site) {
    send({.kind = CommandKind::SetFlag, .cause = cause, .pipe = flag.from, .flag = flag, .site = site}, nullptr);
}

void Scalar::wait_flag(Flag flag, Cause cause, SiteId site) {
    send({.kind = CommandKind::WaitFlag, .cause = cause, .pipe = flag.to, .flag = flag, .site = site}, nullptr);
}

void Scalar::issue(Command command) { send(command, nullptr); }

[[gnu::noinline]] void Scalar::execute(Command command) {
    machine_.announce(&Listener::issued, core_.id(), command);
    if (command.kind == CommandKind::Barrier) {
        drain(command);
    } else if (command.kind == CommandKind::WaitFlag) {
        hold(command);
        const Cycles passed = core_.flags().consume(command.flag, time_, machine_.spec.flag_latency);
        stall_until(passed, Stall::Flag, command.flag.from, command.site);
    } else if (command.kind == CommandKind::CrossCoreWait) {
        wait_for_clock();
        hold(command);
        last_signaller_ = core_.cross_core().next_setter(core_.id(), command.cross_core.id);
        const Cycles passed = core_.cross_core().consume(core_.id(), command.cross_core.id, time_);
        stall_until(passed, Stall::CrossCore, Pipe::Scalar, command.site);
    }
    machine_.announce(&Listener::dispatched, Step{core_.id(), command, command.issued, time_});
    if (command.kind == CommandKind::SetFlag) core_.set_flag(command.flag, time_);
}

void Scalar::drain(const Command& barrier) {
    hold(barrier);
    Cycles idle;
    Pipe last = Pipe::Scalar;
    for (const PipeUnit* pipe : core_.pipes()) {
        if (pipe->idle_at() <= idle) continue;
        idle = pipe->idle_at();
        last = pipe->pipe();
    }
    stall_until(idle, Stall::Barrier, last, barrier.site);
}

void Scalar::move_bytes(const ScalarAccess& access, std::byte* bytes) {
    machine_.announce(&Listener::scalar_accessed, access);
    std::byte* held = access.held_in.at(access.held_at);
    const auto length = static_cast<std::size_t>(access.range.size().value);
    const bool reads = access.mode == AccessMode::Read;
    if (!reads && !machine_.values) return;
    if (bytes != nullptr) std::memcpy(reads ? bytes : held, reads ? held : bytes, length);
    if (!reads) access.held_in.set_junk({access.held_at, access.held_at + access.range.size()}, false);
}

void Scalar::access(Space space, AccessMode mode, Range range, void* bytes, SiteId site) {
    const bool raw = bytes == nullptr;
    auto* data = static_cast<std::byte*>(bytes);
    if (space != Space::Gm) {
        spend(costs_.local_access);
        catch_up();
        return move_bytes({core_.id(), space, mode, range, raw, false, site, time_, state().memory(space), range.begin},
                          data);
    }
    for (Address begin = range.begin; begin < range.end;) {
        const Range part{begin, std::min(range.end, Address{round_up(begin.value + 1, DataCache::kLineBytes)})};
        const bool hit = cache_.holds(begin);
        spend(hit ? costs_.cache_hit : costs_.cache_miss);
        if (!hit || raw) wait_for_clock();
        const DataCache::Place place = cache_.access(begin, mode, raw, time_);
        move_bytes({core_.id(), space, mode, part, raw, true, site, time_, place.storage, place.address},
                   raw ? nullptr : data + (begin - range.begin).value);
        begin = part.end;
    }
}

void Scalar::access_uncached(AccessMode mode, Range range, SiteId site) {
    spend(costs_.cache_miss);
    wait_for_clock();
    move_bytes({core_.id(), Space::Gm, mode, range, false, false, site, time_, state().memory(Space::Gm), range.begin},
               nullptr);
}

void Scalar::flush_cache(std::optional<Address> line) {
    spend(costs_.cache_hit);
    wait_for_clock();
    if (line) return cache_.flush(*line, time_);
    cache_.flush_all(time_);
}

void Scalar::preload_cache(Address address) {
    spend(costs_.cache_hit);
    wait_for_clock();
    cache_.access(address, AccessMode::Read, false, time_);
}

}  // namespace ascsim
