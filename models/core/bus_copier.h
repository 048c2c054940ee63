// How an engine copies over the bus, when its memory gives no direct access: one transaction for each burst.
//
// The engine sends its bursts at its own rate, without waiting for the delays that the target annotates. A target that
// calls wait() holds it up. An instruction computes on a private window of GM, which holds just its own bytes.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "models/core/bus_thread.h"
#include "models/memory/bus_interface.h"

namespace ascsim {

class BusCopier {
public:
    using Execute = void (*)(const Instruction&, CoreState&);

    /// `state` is the engine's.
    BusCopier(Unit& engine, Machine& machine, MemoryIf& memory, const PortSpec& port, CoreState& state,
              Execute execute);

    /// The first call starts a copy's transactions. It is called again until they are over, and then gives their start.
    std::optional<Cycles> send(const Command& command);
    /// Of the copy that has been sent: its engine's time, and when its last byte arrives.
    const TransferTime& time() const { return time_; }
    Cycles answered() const { return answered_; }

    /// Completes the oldest copy. A load's bytes reach the core now, while a store's have left at its start.
    void land(const Instruction& instruction);

private:
    /// Runs on the thread.
    sc_core::sc_time transfer();
    /// One transaction for each run, with the run's bytes at `place(run)`. Gives the time of the last answer.
    template <class Place>
    sc_core::sc_time send_bursts(tlm::tlm_command command, const sc_core::sc_time& from, const Place& place);
    /// Moves the window to an instruction's bytes in GM.
    void open_window(const Instruction& instruction);
    std::byte* in_window(Range run) const { return window_->at(run.begin + window_shift_); }
    void execute_in_window(const Instruction& instruction);

    Machine& machine_;
    MemoryIf& memory_;
    const PortSpec& port_;
    CoreState& state_;
    Execute execute_;
    BusThread thread_;

    /// The copy that is being sent, at its place in GM.
    Instruction sending_;
    std::optional<Cycles> started_;
    TransferTime time_;
    Cycles answered_;
    /// The bytes of each load that has not landed, burst after burst.
    std::deque<std::vector<std::byte>> loaded_;

    std::optional<Storage> window_;
    Bytes window_shift_;
    Instruction windowed_;
};

}  // namespace ascsim
