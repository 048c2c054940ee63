#include "models/core/cube_unit.h"

#include <algorithm>

#include "models/core/core.h"
#include "models/timing/cube_timing.h"

namespace ascsim {

CubeUnit::CubeUnit(const sc_core::sc_module_name& name, Core& core)
    : PipeUnit(name, core, Pipe::Cube), costs_(machine_.spec.cube) {}

Cycles CubeUnit::earliest_start(const Instruction& instruction, Cycles ready) const {
    if (instruction.unit_flag == UnitFlag::Off) return ready;
    const UnitFlags::Handover emptied = core_.unit_flags().handover_to(instruction).value();
    // It must not overtake the Fixpipe. The time by which it would is spent waiting, not working.
    const Cycles own = mmad_time(instruction, costs_) + costs_.mmad_latency;
    return std::max({ready, emptied.first, emptied.last + Cycles(1) - own});
}

PipeUnit::Timing CubeUnit::start(SharedInstruction& instruction, Cycles time) {
    const Cycles streamed = time + mmad_time(instruction, costs_);
    const Cycles end = std::max(streamed + costs_.mmad_latency, idle_at());
    if (instruction.unit_flag == UnitFlag::Flip) {
        core_.unit_flags().flip(instruction, {time + costs_.mmad_latency, end});
        core_.poke(Pipe::Fixpipe);
    }
    return {streamed, end};
}

}  // namespace ascsim
