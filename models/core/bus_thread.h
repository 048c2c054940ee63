// Makes a unit's blocking transactions for it. A target's b_transport may call wait(), which a method process cannot.
#pragma once

#include <systemc>

#include <functional>
#include <optional>

#include "models/core/unit.h"

namespace ascsim {

class BusThread {
public:
    /// Gives the timing annotation with which its last answer came.
    using Job = std::function<sc_core::sc_time()>;

    /// Called by one of the unit's processes, so a chip with direct access to its memory has no thread at all.
    BusThread(Unit& unit, Machine& machine);

    /// Starts a job at the current cycle. The unit is woken once it has returned. If it throws, the chip stops.
    void start(Job job);
    /// The cycle of the job's last answer, which may lie ahead. Nothing until the cycle after the job has returned.
    std::optional<Cycles> answer();

private:
    void serve();

    Unit& unit_;
    Machine& machine_;
    sc_core::sc_event job_given_;
    Job job_;
    Cycles started_;
    /// When the unit may see the answer.
    Cycles returned_ = kNever;
    Cycles answered_;
};

}  // namespace ascsim
