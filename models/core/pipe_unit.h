// A pipe behind its queue. It starts commands in order, handles flags and barriers, and completes instructions.
// A derived unit says only how long an instruction takes.
#pragma once

#include <algorithm>
#include <vector>

#include "models/core/ring.h"
#include "models/core/unit.h"

namespace ascsim {

class PipeUnit : public Unit {
public:
    bool has_room() const { return queue_.size() < left_at_.size(); }
    /// When the queue slot that the next command takes was vacated. The queue has room.
    Cycles room_at() const { return left_at_[next_slot_]; }
    void accept(const Command& command);

    /// Whether every command has been dispatched, and if so when the pipe falls idle.
    bool queue_empty() const { return queue_.empty(); }
    Cycles idle_at() const { return std::max(clock_, drained_); }
    /// The command that holds up the queue, for explaining a hang. The queue is not empty.
    const Command& head() const { return queue_.front(); }

    virtual void begin_block() {}
    void advance() final;
    /// When the oldest running instruction ends, or kNever; and the call that applies its values.
    Cycles next_end() const { return next_end_; }
    void retire_next();
    /// Whether the queue is down to a quarter.
    bool running_low() const { return queue_.size() * 4 <= left_at_.size(); }

protected:
    struct Timing {
        /// When the pipe can start its next instruction.
        Cycles next_start;
        Cycles end;
    };

    struct Running {
        Command command;
        Cycles start;
        Cycles end;
    };

    /// A pipe that reaches global memory starts each instruction at its very cycle. The others plan ahead of the clock.
    enum class Reach : std::uint8_t { OwnCore, GlobalMemory };

    PipeUnit(const sc_core::sc_module_name& name, Core& core, Pipe pipe, Reach reach = Reach::OwnCore);

    /// Called once for each instruction, in order.
    virtual Timing start(const Instruction& instruction, Cycles time) = 0;

    /// Whether the instruction waits for one that another pipe has yet to dispatch. That pipe then pokes this one.
    virtual bool held_back(const Instruction& /*instruction*/) const { return false; }
    /// For a pipe that makes some instructions wait for earlier ones.
    virtual Cycles earliest_start(const Instruction& /*instruction*/, Cycles ready) const { return ready; }
    /// A flag or barrier has left the queue.
    virtual void passed(const Command& /*command*/) {}

    /// The instructions that have been dispatched and have not retired, oldest first.
    const Ring<Running>& running() const { return running_; }
    /// Makes the next instruction wait until all earlier ones are complete.
    void drain() { next_start_ = std::max(next_start_, drained_); }

private:
    /// False if the command has to wait.
    bool dispatch(const Command& command);
    bool dispatch_instruction(const Command& command, Cycles ready);

    const bool shared_;
    Cycles next_end_ = kNever;
    Ring<Command> queue_;
    /// For each slot of the queue, when its last command left it.
    std::vector<Cycles> left_at_;
    std::size_t next_slot_ = 0;
    std::size_t head_slot_ = 0;
    Ring<Running> running_;

    /// When the last command left the queue.
    Cycles clock_;
    Cycles next_start_;
    /// When every instruction dispatched so far is complete.
    Cycles drained_;
};

}  // namespace ascsim
