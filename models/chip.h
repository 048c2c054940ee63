// The chip as a SystemC module: its cores, the counters between them, and a socket for global memory.
// docs/embedding.md shows how to use it in a simulation of one's own.
#pragma once

#include <tlm>

#include <memory>
#include <vector>

#include "models/core/alarm_clock.h"
#include "models/core/cross_core.h"
#include "models/core/scalar_port.h"
#include "models/isa/machine.h"
#include "models/memory/bus_interface.h"

namespace ascsim {

class Core;

class Chip final : public sc_core::sc_module {
public:
    /// Global memory, by TLM-2.0's base protocol.
    tlm::tlm_initiator_socket<> memory{"memory"};

    /// Assembles only these cores. Without `values`, instructions take their time and compute nothing. Throws
    /// std::invalid_argument for a core that the chip lacks, or if a cycle has fewer steps of the time resolution than
    /// the cores have units.
    Chip(const sc_core::sc_module_name& name, ChipSpec spec, std::vector<CoreId> cores, bool values = true);
    ~Chip() override;

    static std::vector<CoreId> every_core(const ChipSpec& spec);

    const ChipSpec& spec() const { return spec_; }
    /// The cores that it has, in rising order.
    const std::vector<CoreId>& cores() const { return ids_; }
    sc_core::sc_time period() const { return sc_core::sc_time::from_value(machine_.period); }
    /// Its listeners, and whether it has stopped.
    Machine& machine() { return machine_; }
    /// Where a core's program goes in. Throws std::invalid_argument for a core that was not assembled.
    ScalarPort& scalar(CoreId core);

    /// Lets the chip run ahead of SystemC's time, which is quicker. Only for a chip that has the simulation to itself,
    /// and a memory that gives it direct access.
    void run_ahead() { clock_.run_ahead(); }

    /// Comes before the threads of a launch run. Its cores are in rising order.
    void begin_launch(const std::vector<CoreId>& cores, bool more_blocks_than_cores = false);
    /// Comes once none can go on, or Machine::stopped is set. Throws what a unit threw, such as a Fault.
    void end_launch();

private:
    const ChipSpec spec_;
    const std::vector<CoreId> ids_;
    Machine machine_;
    AlarmClock clock_;
    BusInterface bus_;
    CrossCore cross_core_;
    /// By CoreId. Null for one that was not assembled.
    std::vector<std::unique_ptr<Core>> cores_;
};

}  // namespace ascsim
