#include "models/timing/vector_timing.h"

#include <algorithm>
#include <string>

#include "models/isa/fault.h"
#include "models/isa/operation.h"

namespace ascsim {

const VectorCost& VectorTiming::cost_of(const Instruction& instruction) {
    for (const auto& [operation, cost] : known_) {
        if (operation == instruction.operation) return *cost;
    }
    const auto row = chip_.vector_costs.find(instruction.operation->cost);
    if (row == chip_.vector_costs.end()) {
        Fault fault(FaultKind::Unsupported, "the chip file has no cost vector." +
                                                std::string(instruction.operation->cost) + " for " + instruction.name);
        fault.site = instruction.site;
        throw Fault(fault);
    }
    known_.emplace_back(instruction.operation, &row->second);
    return row->second;
}

Cycles VectorTiming::duration(const Instruction& instruction) {
    const VectorCost& cost = cost_of(instruction);
    const bool wide = std::max(bits_of(instruction.dst().dtype), bits_of(instruction.src().dtype)) > 16;
    return cost.fixed + (wide ? cost.per_repeat_32bit : cost.per_repeat_16bit) * instruction.repeats;
}

}  // namespace ascsim
