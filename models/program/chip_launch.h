// Runs a program that is written by hand on each core of a chip, inside a simulation that someone else drives.
#pragma once

#include <systemc>

#include <functional>
#include <memory>
#include <vector>

#include "models/chip.h"
#include "models/program/core_program.h"

namespace ascsim {

/// A chip runs one launch at a time, which must live until it has finished or the simulation is over.
class ChipLaunch {
public:
    /// It has a stack of its own, and is no SystemC thread, so it must not call wait().
    using Body = std::function<void(CoreProgram&)>;

    /// Starts `body` at the next cycle on every core that the chip has. A process can do so, or sc_main.
    ChipLaunch(Chip& chip, Body body);
    ~ChipLaunch();
    ChipLaunch(const ChipLaunch&) = delete;
    ChipLaunch& operator=(const ChipLaunch&) = delete;

    /// Whether every core has returned from `body`, emptied its pipes and written its data cache back.
    bool finished() const { return running_ == 0; }
    const sc_core::sc_event& finished_event() const { return finished_event_; }

    /// The time from its start to its end. Throws what stopped the chip, such as a Fault, or else std::runtime_error if
    /// it has not finished.
    Cycles cycles();

private:
    class CoreThread;

    void run(CoreId core);

    Chip& chip_;
    Body body_;
    InstructionPool pool_;
    std::vector<std::unique_ptr<CoreThread>> threads_;
    std::size_t running_;
    Cycles start_;
    Cycles end_;
    sc_core::sc_event finished_event_;
};

}  // namespace ascsim
