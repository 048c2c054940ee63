// A pipe behind its queue. It starts commands in order, handles flags and barriers, and completes instructions.
// A derived unit says only how long an instruction takes.
#pragma once

#include <optional>

#include "models/core/command_queue.h"
#include "models/core/cross_core.h"
#include "models/core/ring.h"
#include "models/core/unit.h"

namespace ascsim {

class PipeUnit : public Unit {
public:
    sc_core::sc_port<CommandQueue> commands{"commands"};
    sc_core::sc_port<CrossCoreSetIf> cross_core{"cross_core"};
    sc_core::sc_port<CrossCoreWaitIf> cross_core_waits{"cross_core_waits"};

    bool awaits_other_core() { return !commands->empty() && commands->head().kind == CommandKind::CrossCoreWait; }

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
        PreparedInstruction* prepared = nullptr;
        Cycles start;
        Cycles end;
    };

    enum class Reach : std::uint8_t {
        /// The pipe plans ahead of the clock.
        OwnCore,
        /// It starts each instruction at its very cycle, and learns its time at once.
        DirectMemory,
        /// It starts each at its very cycle, and learns its time from transact().
        Bus,
    };

    using Unit::Unit;

    void reset() override;

    /// For a pipe that makes some instructions wait for others. kNever until a channel activates the pipe again.
    virtual Cycles earliest_start(const Instruction& /*instruction*/, Cycles ready) { return ready; }
    /// For Reach::Bus. It is called from the instruction's start until it gives that start, once memory has answered.
    virtual std::optional<Cycles> transact(const Command& /*command*/) { return machine_.now; }
    /// Called once for each instruction, in order.
    virtual Timing start(const Command& command, PreparedInstruction& prepared, Cycles time) = 0;
    /// Computes the values of an instruction that is complete.
    virtual void complete(const Instruction& instruction) { execute(instruction, state_); }

    static void execute(const Instruction& instruction, CoreState& state);
    /// The same for an instruction that may use what L0B keeps beside its bytes.
    void execute_with_side_bits(const Instruction& instruction);

    /// The instructions that have been dispatched and have not retired, oldest first.
    const Ring<Running>& running() const { return running_; }

    /// Of each buffer that the core has, once a block has begun.
    std::array<BufferTraffic*, kSpaceCount> traffic_{};
    Reach reach_ = Reach::OwnCore;
    /// Whether the instruction after a set waits until all earlier ones are complete.
    bool set_drains_ = false;
    /// Whether the pipe has passed the wait of a TQue since its last instruction started.
    bool after_queue_wait_ = false;

private:
    void advance() final;
    void retire_next() final;
    /// These take the head of the queue, and are false if it has to wait.
    bool dispatch(CommandQueue& queue);
    bool dispatch_instruction(CommandQueue& queue, Cycles ready);
    bool dispatch_cross_core_wait(CommandQueue& queue, Cycles ready);
    void apply_values(const Step& step);

    Cycles next_start_;
    Ring<Running> running_;
};

}  // namespace ascsim
