// The vector pipe. An instruction streams its repeats and then drains; the next one follows its last repeat if it
// touches other buffers, and otherwise waits for it to drain, as the barrier that the device compiler puts there makes
// it.
#pragma once

#include "models/core/pipe_unit.h"
#include "models/timing/vector_timing.h"

namespace ascsim {

class VectorUnit final : public PipeUnit {
public:
    VectorUnit(const sc_core::sc_module_name& name, Core& core);

    void begin_block() override { lead_in_ = costs_.start_up; }

private:
    Cycles earliest_start(const Instruction& instruction, Cycles ready) const override;
    Timing start(SharedInstruction& instruction, Cycles time) override;

    const VectorPipeCosts& costs_;
    VectorTiming timing_;
    /// What the next instruction takes on top of its own cost.
    Cycles lead_in_;
};

}  // namespace ascsim
