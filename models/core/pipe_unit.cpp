#include "models/core/pipe_unit.h"

#include <algorithm>

#include "models/isa/fault.h"
#include "models/isa/operation.h"
#include "models/parallel/backlog.h"

namespace ascsim {
namespace {

/// Earlier products may not have reached L0C yet. An Mmad that computes its values keeps its own place among them.
[[gnu::noinline]] void await_products(const Instruction& instruction, const CoreState& state) {
    if (instruction.operation->opcode == Opcode::Mmad && !instruction.has_fault(Effect::Undefined)) return;
    if (std::ranges::count(instruction.footprint, Space::L0C, &Access::space) != 0)
        Backlog::finish(&state.memory(Space::L0C));
}

}  // namespace

[[gnu::always_inline]] inline bool PipeUnit::dispatch(CommandQueue& queue) {
    const Command& command = queue.head();
    const Cycles ready = std::max(queue.last_left(), command.issued);
    if (command.kind == CommandKind::Instruction) return dispatch_instruction(queue, ready);
    if (command.kind == CommandKind::WaitFlag) {
        Flags& bits = *flags.operator->();
        if (!bits.is_set(command.flag)) return false;
        const Cycles passed = bits.consume(command.flag, ready);
        if (command.cause == Cause::Queue) after_queue_wait_ = true;
        machine_.announce(&Listener::dispatched, Step{core_, command, ready, passed});
        queue.pop(passed);
        return true;
    }
    if (command.kind == CommandKind::CrossCoreWait) return dispatch_cross_core_wait(queue, ready);
    const Cycles drained = std::max(ready, queue.drained());
    machine_.announce(&Listener::dispatched, Step{core_, command, ready, drained});
    if (command.kind == CommandKind::SetFlag) {
        if (set_drains_) next_start_ = std::max(next_start_, queue.drained());
        flags->set(command.flag, drained);
    } else if (command.kind == CommandKind::CrossCoreSet) {
        cross_core->set(core_, command, drained);
    }
    queue.pop(command.kind == CommandKind::Barrier ? drained : ready);
    return true;
}

void PipeUnit::reset() {
    Unit::reset();
    for (int each = 0; each < buffers.size(); ++each)
        traffic_[index_of(buffers[each]->space())] = &buffers[each]->traffic();
}

void PipeUnit::advance() {
    CommandQueue& queue = *commands.operator->();
    while (!queue.empty() && dispatch(queue)) {
    }
    // Other cores see what a copy does to global memory, so it must land at its very cycle. The rest can wait until the
    // core next does something.
    if (reach_ != Reach::OwnCore && machine_.values) wake_at(next_end_);
}

bool PipeUnit::dispatch_instruction(CommandQueue& queue, Cycles ready) {
    const Command& command = queue.head();
    Cycles begin = earliest_start(*command.instruction, std::max(ready, next_start_));
    if (begin == kNever) return false;
    if (reach_ != Reach::OwnCore && begin > machine_.now) {
        wake_at(begin);
        return false;
    }
    Cycles leaves = begin;
    if (reach_ == Reach::Bus) [[unlikely]] {
        const std::optional<Cycles> sent = transact(command);
        awaits_memory_ = !sent;
        if (!sent) return false;
        begin = *sent;
        leaves = machine_.now;
    }
    const Timing timing = start(command, queue.head_instruction(), begin);
    const Cycles end = std::max({queue.drained(), timing.end, leaves + Cycles(1)});
    after_queue_wait_ = false;
    next_start_ = timing.next_start;
    running_.push({command, &queue.head_instruction(), begin, end});
    next_end_ = std::min(next_end_, end);
    scheduler->will_retire_at(end);
    machine_.announce(&Listener::dispatched, Step{core_, command, begin, end, timing.transfer});
    queue.drains_at(end);
    queue.pop(leaves);
    return true;
}

/// It passes at its very cycle, since several pipes may wait on one counter, and what follows may use another core's
/// results.
bool PipeUnit::dispatch_cross_core_wait(CommandQueue& queue, Cycles ready) {
    const Command& command = queue.head();
    const std::uint8_t id = command.cross_core.id;
    awaits_memory_ = !cross_core_waits->is_set(core_, id);
    if (awaits_memory_) return false;
    if (const Cycles due = std::max(ready, cross_core_waits->next_rise(core_, id)); due > machine_.now) {
        wake_at(due);
        return false;
    }
    cross_core_waits->catch_up_group(core_);
    const Cycles passed = cross_core_waits->consume(core_, id, ready);
    machine_.announce(&Listener::dispatched, Step{core_, command, ready, passed});
    queue.pop(passed);
    return true;
}

void PipeUnit::retire_next() {
    Running& done = running_.front();
    const Step step{core_, done.command, done.start, done.end};
    if (machine_.values) {
        if (const Bytes shift = std::exchange(done.command.gm_shift, Bytes(0)); shift != Bytes(0))
            done.command.instruction = &done.prepared->shifted_by(shift);
        apply_values(step);
    }
    machine_.announce(&Listener::retired, step);
    done.prepared->release();
    running_.pop();
    next_end_ = running_.empty() ? kNever : running_.front().end;
}

void PipeUnit::apply_values(const Step& step) {
    if (is_borrowed(step.command.instruction->dst().space)) [[unlikely]]
        reach_borrowed_memories();
    try {
        for (Listener* listener : machine_.listeners) listener->executing(step, state_);
        complete(*step.command.instruction);
        if (state_.chosen.empty()) return;
        machine_.announce(&Listener::bytes_chosen, step, state_.chosen);
        state_.chosen.clear();
    } catch (Fault& fault) {
        fault.site = step.command.site;
        throw;
    }
}

void PipeUnit::execute(const Instruction& instruction, CoreState& state) {
    if (Backlog::in_use()) await_products(instruction, state);
    if (!instruction.has_fault(Effect::Undefined)) return instruction.operation->execute(instruction, state);
    for (const Access& access : instruction.footprint) {
        if (access.writes()) access.for_each_run([&](Range run) { state.memory(access.space).scramble(run); });
    }
}

void PipeUnit::execute_with_side_bits(const Instruction& instruction) {
    const auto swap_side_bits = [this] {
        for (int each = 0; each < buffers.size(); ++each) {
            if (buffers[each]->space() == Space::L0B) return state_.sparse_indices.swap(buffers[each]->side_bits());
        }
    };
    swap_side_bits();
    execute(instruction, state_);
    swap_side_bits();
}

}  // namespace ascsim
