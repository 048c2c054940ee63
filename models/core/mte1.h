// The engine that moves operands from L1 to L0A, L0B and the bias table. The next load streams while the last one
// lands.
#pragma once

#include "models/core/pipe_unit.h"
#include "models/timing/cube_timing.h"

namespace ascsim {

class Mte1 final : public PipeUnit {
public:
    Mte1(const sc_core::sc_module_name& name, const UnitPlace& place, const CubeCosts& costs)
        : PipeUnit(name, place), costs_(costs) {}

private:
    Timing start(const Command& command, PreparedInstruction& /*prepared*/, Cycles time) override {
        const Cycles streamed = time + load_time(*command.instruction, costs_);
        const Cycles reading = time + costs_.load_overhead;
        traffic_[index_of(Space::L1)]->add_stream(reading, streamed - reading);
        return {streamed, streamed + costs_.load_latency};
    }
    void complete(const Instruction& instruction) override { execute_with_side_bits(instruction); }

    const CubeCosts& costs_;
};

}  // namespace ascsim
