#include "models/core/pipe_unit.h"

#include "models/core/core.h"
#include "models/isa/fault.h"
#include "models/isa/operation.h"

namespace ascsim {
namespace {

/// The record of a queued instruction, at that command's place in GM.
SharedInstruction& record_at(const Command& command, Address gm) {
    // Scalar::issue_instruction had it as such. Only listeners are kept from changing it.
    auto& record = static_cast<SharedInstruction&>(const_cast<Instruction&>(*command.instruction));
    record.move_to(gm);
    return record;
}

void compute(const Instruction& instruction, CoreState& state) {
    if (!instruction.has_fault(Effect::Undefined)) return instruction.operation->execute(instruction, state);
    for (const Access& access : instruction.footprint) {
        if (access.writes()) access.for_each_run([&](Range run) { state.memory(access.space).scramble(run); });
    }
}

}  // namespace

PipeUnit::PipeUnit(const sc_core::sc_module_name& name, Core& core, Pipe pipe, Reach reach)
    : Unit(name, core, pipe),
      shared_(reach == Reach::GlobalMemory),
      depth_(core.spec().queue_depth[index_of(pipe)]),
      slots_(static_cast<std::size_t>(depth_)),
      head_(slots_.data()),
      tail_(slots_.data()) {}

[[gnu::always_inline]] inline bool PipeUnit::dispatch(const Slot& slot) {
    const Command& command = slot.command;
    const Cycles ready = std::max(clock_, command.issued);
    if (command.kind == CommandKind::Instruction) return dispatch_instruction(slot, ready);
    if (command.kind == CommandKind::WaitFlag) {
        if (!core_.flags().is_set(command.flag)) return false;
        clock_ = core_.flags().consume(command.flag, ready, machine_.spec.flag_latency);
        if (command.cause == Cause::Queue) after_queue_wait_ = true;
        machine_.announce(&Listener::dispatched, Step{core_.id(), command, ready, clock_});
        return true;
    }
    const Cycles drained = std::max(ready, drained_);
    clock_ = command.kind == CommandKind::Barrier ? drained : ready;
    machine_.announce(&Listener::dispatched, Step{core_.id(), command, ready, drained});
    if (command.kind == CommandKind::SetFlag) {
        if (set_drains_) next_start_ = std::max(next_start_, drained_);
        core_.set_flag(command.flag, drained);
    } else if (command.kind == CommandKind::CrossCoreSet) {
        core_.cross_core().set(core_.id(), command, drained);
    }
    return true;
}

void PipeUnit::advance() {
    while (queued_ > 0 && dispatch(*head_)) {
        head_->left = clock_;
        head_ = after(head_);
        --queued_;
        core_.poke(Pipe::Scalar);
    }
    // Other cores see what a copy does to global memory, so it must land at its very cycle. The rest can wait until the
    // core next does something.
    if (shared_ && machine_.values) wake_at(next_end_);
}

bool PipeUnit::dispatch_instruction(const Slot& slot, Cycles ready) {
    const Command& command = slot.command;
    // The other end of a unit flag pokes this pipe when it dispatches what this instruction waits for.
    const bool flagged = command.instruction->unit_flag != UnitFlag::Off;
    if (flagged && !core_.unit_flags().handover_to(*command.instruction)) return false;
    const Cycles begin = earliest_start(*command.instruction, std::max(ready, next_start_));
    if (shared_ && begin > machine_.now) {
        wake_at(begin);
        return false;
    }
    const Timing timing = start(record_at(command, slot.gm), begin);
    after_queue_wait_ = false;
    clock_ = begin;
    next_start_ = timing.next_start;
    drained_ = std::max({drained_, timing.end, begin + Cycles(1)});
    running_.push({command, slot.gm, begin, drained_});
    next_end_ = std::min(next_end_, drained_);
    core_.will_retire_at(drained_);
    machine_.announce(&Listener::dispatched, Step{core_.id(), command, begin, drained_, timing.transfer});
    return true;
}

void PipeUnit::retire_next() {
    const Running& done = running_.front();
    SharedInstruction& instruction = record_at(done.command, done.gm);
    const Step step{core_.id(), done.command, done.start, done.end};
    try {
        if (machine_.values) {
            for (Listener* listener : machine_.listeners) listener->executing(step, core_.state());
            compute(instruction, core_.state());
            if (std::vector<Range>& chosen = core_.state().chosen; !chosen.empty()) {
                machine_.announce(&Listener::bytes_chosen, step, chosen);
                chosen.clear();
            }
        }
    } catch (Fault& fault) {
        fault.site = instruction.site;
        throw;
    }
    machine_.announce(&Listener::retired, step);
    core_.instructions().give_back(instruction);
    running_.pop();
    next_end_ = running_.empty() ? kNever : running_.front().end;
}

}  // namespace ascsim
