#include "models/core/pipe_unit.h"

#include "models/core/core.h"
#include "models/isa/fault.h"
#include "models/isa/operation.h"

namespace ascsim {

PipeUnit::PipeUnit(const sc_core::sc_module_name& name, Core& core, Pipe pipe, Reach reach)
    : Unit(name, core, pipe),
      shared_(reach == Reach::GlobalMemory),
      left_at_(static_cast<std::size_t>(core.spec().queue_depth[index_of(pipe)])) {}

void PipeUnit::accept(const Command& command) {
    // Behind another command it changes nothing yet.
    if (queue_.empty()) core_.poke(pipe_);
    queue_.push(command);
    if (++next_slot_ == left_at_.size()) next_slot_ = 0;
}

void PipeUnit::advance() {
    while (!queue_.empty() && dispatch(queue_.front())) {
        queue_.pop();
        left_at_[head_slot_] = clock_;
        if (++head_slot_ == left_at_.size()) head_slot_ = 0;
        core_.poke(Pipe::Scalar);
    }
    // Other cores see what a copy does to global memory, so it must land at its very cycle. The rest can wait until the
    // core next does something.
    if (machine_.values && shared_ && !running_.empty()) wake_at(next_end());
}

void PipeUnit::retire_next() {
    const Running& done = running_.front();
    Instruction& instruction = *done.command.instruction;
    const Step step{core_.id(), done.command, done.start, done.end};
    try {
        if (machine_.values) {
            for (Listener* listener : machine_.listeners) listener->executing(step, core_.state());
            instruction.operation->execute(instruction, core_.state());
        }
    } catch (Fault& fault) {
        fault.site = instruction.site;
        throw;
    }
    machine_.announce(&Listener::retired, step);
    core_.recycle(instruction);
    running_.pop();
    next_end_ = running_.empty() ? kNever : running_.front().end;
}

bool PipeUnit::dispatch(const Command& command) {
    const Cycles ready = std::max(clock_, command.issued);
    const Cycles drained = std::max(ready, drained_);
    Cycles end = drained;
    switch (command.kind) {
        case CommandKind::Instruction: return dispatch_instruction(command, ready);
        case CommandKind::WaitFlag:
            if (!core_.flags().is_set(command.flag)) return false;
            clock_ = end = core_.flags().consume(command.flag, ready, machine_.spec.flag_latency);
            break;
        case CommandKind::Barrier: clock_ = drained; break;
        default: clock_ = ready; break;
    }
    machine_.announce(&Listener::dispatched, Step{core_.id(), command, ready, end});
    passed(command);
    if (command.kind == CommandKind::SetFlag) core_.set_flag(command.flag, drained);
    if (command.kind == CommandKind::CrossCoreSet) core_.cross_core().set(core_.id(), command, drained);
    return true;
}

bool PipeUnit::dispatch_instruction(const Command& command, Cycles ready) {
    if (held_back(*command.instruction)) return false;
    const Cycles begin = earliest_start(*command.instruction, std::max(ready, next_start_));
    if (begin > machine_.now && shared_) {
        wake_at(begin);
        return false;
    }
    const Timing timing = start(*command.instruction, begin);
    clock_ = begin;
    next_start_ = timing.next_start;
    drained_ = std::max({drained_, timing.end, begin + Cycles(1)});
    running_.push({command, begin, drained_});
    next_end_ = std::min(next_end_, drained_);
    core_.will_retire_at(drained_);
    machine_.announce(&Listener::dispatched, Step{core_.id(), command, begin, drained_});
    return true;
}

}  // namespace ascsim
