// One row of the instruction set: what an operation accepts, touches and computes.
#pragma once

#include <string_view>

#include "models/isa/dtype.h"
#include "models/isa/instruction.h"

namespace ascsim {

struct ChipSpec;
struct CoreState;

struct Operation {
    /// What the kernel headers ask for.
    std::string_view name;
    Pipe pipe = Pipe::Vector;
    /// Element types of the destination. Empty if `prepare` judges the types itself.
    DTypeSet types;
    /// Its row in the chip file's table of vector costs. Empty for operations of the other pipes.
    std::string_view cost;
    /// Runs at issue. Fills in the footprint and the repeats, and corrects the pipe where that depends on the operands.
    /// It notes a broken rule in the instruction, or throws Fault if it cannot go on. It reads no memory. Its result is
    /// reused for calls that differ only by whole blocks in their GM address.
    void (*prepare)(Instruction&, const ChipSpec&) = nullptr;
    /// Runs when the pipe completes the instruction: computes the values, and which of them are junk. The footprint is
    /// known to lie inside the memories. It throws Fault for an address that data chose badly. It is not called for an
    /// instruction whose result is undefined.
    void (*execute)(const Instruction&, CoreState&) = nullptr;
};

}  // namespace ascsim
