// How long a vector instruction takes.
#pragma once

#include <utility>
#include <vector>

#include "models/isa/chip_spec.h"
#include "models/isa/instruction.h"

namespace ascsim {

class VectorTiming {
public:
    explicit VectorTiming(const ChipSpec& chip) : chip_(chip) {}

    /// Throws Fault if the chip file has no cost for the operation.
    Cycles duration(const Instruction& instruction);

private:
    const VectorCost& cost_of(const Instruction& instruction);

    const ChipSpec& chip_;
    /// The operations met so far. A kernel uses few.
    std::vector<std::pair<const Operation*, const VectorCost*>> known_;
};

}  // namespace ascsim
