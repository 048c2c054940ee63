// The whole chip: cores, global memory, and the counters between the cores. SystemC stays behind this header.
#pragma once

#include <memory>
#include <vector>

#include "models/core/scalar_port.h"
#include "models/isa/machine.h"
#include "models/memory/address_space.h"
#include "models/memory/l2_cache.h"

namespace ascsim {

/// SystemC elaborates once, so a process can have one Chip in its life.
class Chip {
public:
    Chip(const ChipSpec& spec, bool values);
    ~Chip();
    Chip(const Chip&) = delete;
    Chip& operator=(const Chip&) = delete;

    Machine& machine() { return machine_; }
    AddressSpace& memory();
    L2Cache& l2();
    InstructionPool& instructions();
    /// A core is assembled when it is first asked for, which SystemC allows only before the first run().
    ScalarPort& scalar(CoreId core);
    /// For a chip whose later launches may use other cores than its first.
    void assemble_every_core();

    /// Runs the threads that have been started on `cores`, until none can go on or Machine::stopped is set. Throws what
    /// a unit threw, such as a Fault.
    void run(const std::vector<CoreId>& cores, bool more_blocks_than_cores = false);

private:
    struct Modules;

    Machine machine_;
    std::unique_ptr<Modules> modules_;
};

}  // namespace ascsim
