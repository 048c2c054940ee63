#include "models/core/scalar.h"

#include <algorithm>

namespace ascsim {
namespace {

Stall reason_to_hold(const Command& command) {
    if (command.pipe != Pipe::Scalar) return Stall::QueueFull;
    if (command.kind == CommandKind::WaitFlag) return Stall::Flag;
    return command.kind == CommandKind::Barrier ? Stall::Barrier : Stall::CrossCore;
}

}  // namespace

Scalar::Scalar(const sc_core::sc_module_name& name, const UnitPlace& place, const ScalarCosts& costs, Bytes data_cache)
    : Unit(name, place), costs_(costs), cache_(machine_, core_, data_cache, *this) {}

void Scalar::end_of_elaboration() {
    for (int each = 0; each < queues.size(); ++each) queue_by_pipe_[index_of(queues[each]->pipe())] = queues[each];
}

void Scalar::start(Thread& thread, Cycles time) {
    thread_ = &thread;
    time_ = time;
    wait_ = Wait::Clock;
    wake_at(time);
}

void Scalar::advance() {
    if (wait_ == Wait::Nothing || (wait_ == Wait::Command && !can_proceed())) return;
    if (wait_ == Wait::Memory && !bus_->answer()) return;
    if (wait_ == Wait::Clock && time_ > machine_.now) return wake_at(time_);
    if (waits_for_more_room()) return wake_at(time_ - Cycles(1));
    wait_ = Wait::Nothing;
    thread_->resume();
}

bool Scalar::waits_for_more_room() const {
    // A thread that is ahead of the clock loses nothing by it, and then runs for longer at a stretch.
    const bool ahead = time_ - Cycles(1) > machine_.now;
    return ahead && wait_ == Wait::Command && held_.pipe != Pipe::Scalar && !queue_of(held_.pipe).running_low();
}

bool Scalar::can_proceed() {
    switch (reason_to_hold(held_)) {
        case Stall::QueueFull: return queue_of(held_.pipe).has_room();
        case Stall::Flag: return flags->is_set(held_.flag);
        case Stall::CrossCore: return cross_core->is_set(core_, held_.cross_core.id);
        case Stall::Barrier: break;
    }
    return !flags->any_lingering() && std::ranges::all_of(queue_by_pipe_, [](const CommandQueueIn* queue) {
        return queue == nullptr || queue->empty();
    });
}

void Scalar::hold(const Command& command) {
    held_ = command;
    if (can_proceed()) return;
    wait_ = Wait::Command;
    thread_->suspend();
}

void Scalar::stall_until(Cycles time, Stall reason, Pipe pipe, SiteId site) {
    if (time <= time_) return;
    machine_.announce(&Listener::scalar_stalled, ScalarStall{core_, reason, pipe, site, time_, time});
    time_ = time;
}

void Scalar::wait_for_clock() {
    if (time_ > machine_.now) {
        wait_ = Wait::Clock;
        scheduler->activate(Pipe::Scalar);
        thread_->suspend();
    }
    scheduler->retire_until(time_);
}

void Scalar::catch_up() {
    if (!scheduler->quiet_until(time_)) return wait_for_clock();
    scheduler->retire_until(time_);
}

std::optional<Hang> Scalar::hang() const {
    if (wait_ != Wait::Command) return std::nullopt;
    Hang result{held_, reason_to_hold(held_), {}, flags->first_lingering(), {}};
    for (const CommandQueueIn* queue : queue_by_pipe_) {
        if (queue != nullptr && !queue->empty()) result.pipes.push_back(queue->head());
    }
    // A pipe that waits for another core is what holds this one up.
    const auto waiting = std::ranges::find(result.pipes, CommandKind::CrossCoreWait, &Command::kind);
    if (waiting != result.pipes.end()) result = Hang{*waiting, Stall::CrossCore, {}, {}, {}};
    if (result.reason == Stall::CrossCore) {
        result.missing_setters = cross_core->missing_setters(core_, result.scalar.cross_core.id);
    }
    return result;
}

void Scalar::begin_block(std::int64_t block) {
    block_ = block;
    flags->clear();
    for (int each = 0; each < buffers.size(); ++each) buffers[each]->begin_block();
    scheduler->reset_units();
    if (DirectMemory* direct = memory->direct()) state_.memories[index_of(Space::Gm)] = &direct->storage();
    machine_.announce(&Listener::block_started, BlockEvent{core_, block, time_});
    spend(costs_.start_up);
}

void Scalar::end_block() {
    issue({.kind = CommandKind::Barrier, .cause = Cause::Library, .pipe = Pipe::Scalar});
    wait_for_clock();
    cache_.flush_all(time_);
    // A memory on the bus takes time for that.
    wait_for_clock();
    machine_.announce(&Listener::block_finished, BlockEvent{core_, block_, time_});
}

ResultValue Scalar::result(ResultRegister which) const {
    return results.size() == 0 ? ResultValue{} : results->read(which);
}

[[gnu::noinline]] void Scalar::wait_for_room(Command command) {
    hold(command);
    stall_until(queue_of(command.pipe).room_at(), Stall::QueueFull, command.pipe, command.site);
}

template <class Make>
[[gnu::always_inline]] inline void Scalar::send(Pipe pipe, PreparedInstruction* prepared, const Make& make) {
    spend(prepared != nullptr ? costs_.instruction : costs_.flag);
    ++order_;
    if (pipe == Pipe::Scalar) return execute(make());

    CommandQueueIn& queue = queue_of(pipe);
    if (!queue.has_room() || queue.room_at() > time_) wait_for_room(make());
    machine_.announce(&Listener::issued, core_, queue.push(make, prepared));
}

void Scalar::issue_instruction(PlacedInstruction instruction) {
    const Instruction& shared = instruction.prepared->get();
    send(shared.pipe, instruction.prepared, [&] {
        return Command{.pipe = shared.pipe,
                       .site = shared.site,
                       .order = order_,
                       .issued = time_,
                       .instruction = &shared,
                       .gm_shift = instruction.gm_shift};
    });
}

[[gnu::always_inline]] inline void Scalar::send_flag(CommandKind kind, Pipe pipe, Flag flag, Cause cause, SiteId site) {
    send(pipe, nullptr, [&] {
        return Command{
            .kind = kind, .cause = cause, .pipe = pipe, .flag = flag, .site = site, .order = order_, .issued = time_};
    });
}

void Scalar::set_flag(Flag flag, Cause cause, SiteId site) {
    send_flag(CommandKind::SetFlag, flag.from, flag, cause, site);
}

void Scalar::wait_flag(Flag flag, Cause cause, SiteId site) {
    if (flag.is_mutex()) [[unlikely]]
        flags->line_up(flag);
    send_flag(CommandKind::WaitFlag, flag.to, flag, cause, site);
}

void Scalar::issue(Command command) {
    send(command.pipe, nullptr, [&] {
        command.order = order_;
        command.issued = time_;
        return command;
    });
}

[[gnu::noinline]] void Scalar::execute(Command command) {
    machine_.announce(&Listener::issued, core_, command);
    if (command.kind == CommandKind::Barrier) {
        drain(command);
    } else if (command.kind == CommandKind::WaitFlag) {
        hold(command);
        const Cycles passed = flags->consume(command.flag, time_);
        stall_until(passed, Stall::Flag, command.flag.from, command.site);
    } else if (command.kind == CommandKind::CrossCoreWait) {
        wait_for_other_core(command);
    }
    machine_.announce(&Listener::dispatched, Step{core_, command, command.issued, time_});
    if (command.kind == CommandKind::SetFlag) flags->set(command.flag, time_);
    if (command.kind == CommandKind::CrossCoreSet) cross_core_sets->set(core_, command, time_);
}

void Scalar::wait_for_other_core(const Command& command) {
    wait_for_clock();
    hold(command);
    last_signaller_ = cross_core->next_setter(core_, command.cross_core.id);
    const Cycles passed = cross_core->consume(core_, command.cross_core.id, time_);
    stall_until(passed, Stall::CrossCore, Pipe::Scalar, command.site);
    if (!machine_.spec.shares_memories()) return;
    wait_for_clock();
    cross_core->catch_up_group(core_);
}

void Scalar::drain(const Command& barrier) {
    hold(barrier);
    Cycles idle;
    Pipe last = Pipe::Scalar;
    for (const CommandQueueIn* queue : queue_by_pipe_) {
        if (queue == nullptr || queue->idle_at() <= idle) continue;
        idle = queue->idle_at();
        last = queue->pipe();
    }
    stall_until(idle, Stall::Barrier, last, barrier.site);
}

}  // namespace ascsim
