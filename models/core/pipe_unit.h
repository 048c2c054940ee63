// A pipe behind its queue. It starts commands in order, handles flags and barriers, and completes instructions.
// A derived unit says only how long an instruction takes.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "models/core/ring.h"
#include "models/core/shared_instruction.h"
#include "models/core/unit.h"

namespace ascsim {

class PipeUnit : public Unit {
public:
    bool has_room() const { return queued_ < depth_; }
    /// When the queue slot that the next command takes was vacated. The queue has room.
    Cycles room_at() const { return tail_->left; }
    /// Gives the command in its slot. `gm` is where an instruction's record stood when it was issued.
    const Command& accept(const Command& command, Address gm) {
        Slot& slot = *std::exchange(tail_, after(tail_));
        ++queued_;
        slot.gm = gm;
        return slot.command = command;
    }

    /// Whether every command has been dispatched, and if so when the pipe falls idle.
    bool queue_empty() const { return queued_ == 0; }
    Cycles idle_at() const { return std::max(clock_, drained_); }
    /// The command that holds up the queue, for explaining a hang. The queue is not empty.
    const Command& head() const { return head_->command; }

    virtual void begin_block() {}
    void advance() final;
    /// When the oldest running instruction ends, or kNever; and the call that applies its values.
    Cycles next_end() const { return next_end_; }
    void retire_next();
    /// Whether the queue is down to a quarter.
    bool running_low() const { return queued_ * 4 <= depth_; }

protected:
    struct Timing {
        /// When the pipe can start its next instruction.
        Cycles next_start;
        Cycles end;
        /// For a copy engine. It holds until the next start().
        const TransferTime* transfer = nullptr;
    };

    struct Running {
        Command command;
        Address gm;
        Cycles start;
        Cycles end;
    };

    /// A pipe that reaches global memory starts each instruction at its very cycle. The others plan ahead of the clock.
    enum class Reach : std::uint8_t { OwnCore, GlobalMemory };

    PipeUnit(const sc_core::sc_module_name& name, Core& core, Pipe pipe, Reach reach = Reach::OwnCore);

    /// Called once for each instruction, in order.
    virtual Timing start(SharedInstruction& instruction, Cycles time) = 0;

    /// For a pipe that makes some instructions wait for earlier ones.
    virtual Cycles earliest_start(const Instruction& /*instruction*/, Cycles ready) const { return ready; }

    /// The instructions that have been dispatched and have not retired, oldest first.
    const Ring<Running>& running() const { return running_; }

    /// Whether the instruction after a set waits until all earlier ones are complete.
    bool set_drains_ = false;
    /// Whether the pipe has passed the wait of a TQue since its last instruction started.
    bool after_queue_wait_ = false;

private:
    struct Slot {
        Command command;
        Address gm;
        /// When its last command left it.
        Cycles left;
    };

    Slot* after(Slot* slot) { return slot == &slots_.back() ? slots_.data() : slot + 1; }
    /// These are false if the command has to wait.
    bool dispatch(const Slot& slot);
    bool dispatch_instruction(const Slot& slot, Cycles ready);

    const bool shared_;
    const int depth_;
    int queued_ = 0;
    std::vector<Slot> slots_;
    Slot* head_;
    Slot* tail_;

    /// When the last command left the queue.
    Cycles clock_;
    Cycles next_start_;
    /// When every instruction dispatched so far is complete.
    Cycles drained_;
    Cycles next_end_ = kNever;
    Ring<Running> running_;
};

}  // namespace ascsim
