// One chip wired to its global memory, and the SystemC kernel that runs them. SystemC stays behind this header.
#pragma once

#include <memory>
#include <vector>

#include "models/core/scalar_port.h"
#include "models/isa/machine.h"
#include "models/memory/address_space.h"
#include "models/memory/l2_cache.h"

namespace ascsim {

/// SystemC elaborates once, so a process can have one Board in its life.
class Board {
public:
    Board(const ChipSpec& spec, bool values);
    ~Board();
    Board(const Board&) = delete;
    Board& operator=(const Board&) = delete;

    AddressSpace& memory() { return *memory_; }
    L2Cache& l2();
    InstructionPool& instructions() { return instructions_; }

    /// The first of these calls builds the chip, with only the cores that it asks for. Later ones change nothing.
    void assemble(const std::vector<CoreId>& cores);
    void assemble_every_core();

    /// These need the chip.
    Machine& machine();
    ScalarPort& scalar(CoreId core);
    /// Runs the threads that have been started on `cores`, until none can go on or Machine::stopped is set. Throws what
    /// a unit threw, such as a Fault.
    void run(const std::vector<CoreId>& cores, bool more_blocks_than_cores = false);

private:
    struct Modules;

    const ChipSpec& spec_;
    const bool values_;
    InstructionPool instructions_;
    std::unique_ptr<Modules> modules_;
    AddressSpace* memory_ = nullptr;
};

}  // namespace ascsim
