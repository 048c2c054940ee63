// The engine that moves operands from L1 to L0A, L0B and the bias table. The next load streams while the last one
// lands.
#pragma once

#include "models/core/pipe_unit.h"
#include "models/timing/cube_timing.h"

namespace ascsim {

class Mte1 final : public PipeUnit {
public:
    Mte1(const sc_core::sc_module_name& name, Core& core) : PipeUnit(name, core, Pipe::Mte1) {}

private:
    Timing start(SharedInstruction& instruction, Cycles time) override {
        const CubeCosts& costs = machine_.spec.cube;
        const Cycles streamed = time + load_time(instruction, costs);
        return {streamed, streamed + costs.load_latency};
    }
};

}  // namespace ascsim
