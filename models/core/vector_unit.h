// The vector pipe: one instruction at a time, on operands in the Unified Buffer.
#pragma once

#include "models/core/core.h"
#include "models/core/pipe_unit.h"
#include "models/timing/vector_timing.h"

namespace ascsim {

class VectorUnit final : public PipeUnit {
public:
    VectorUnit(const sc_core::sc_module_name& name, Core& core)
        : PipeUnit(name, core, Pipe::Vector), timing_(core.machine().spec) {}

private:
    Timing start(const Instruction& instruction, Cycles time) override {
        const Cycles end = time + timing_.duration(instruction);
        return {end, end};
    }

    VectorTiming timing_;
};

}  // namespace ascsim
