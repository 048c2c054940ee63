#include "models/core/cube_unit.h"

#include <algorithm>

#include "models/timing/cube_timing.h"

namespace ascsim {

void CubeUnit::reset() {
    PipeUnit::reset();
    unit_flags->reset();
}

Cycles CubeUnit::earliest_start(const Instruction& instruction, Cycles ready) {
    if (instruction.unit_flag == UnitFlag::Off) return ready;
    const std::optional<UnitFlags::Handover> emptied = unit_flags->handover_to(instruction);
    if (!emptied) return kNever;
    // It must not overtake the Fixpipe. The time by which it would is spent waiting, not working.
    const Cycles own = mmad_time(instruction, costs_) + costs_.mmad_latency;
    return std::max({ready, emptied->first, emptied->last + Cycles(1) - own});
}

PipeUnit::Timing CubeUnit::start(const Command& command, PreparedInstruction& /*prepared*/, Cycles time) {
    const Instruction& instruction = *command.instruction;
    const Cycles streamed = time + mmad_time(instruction, costs_);
    const Cycles end = std::max(streamed + costs_.mmad_latency, commands->idle_at());
    if (instruction.unit_flag == UnitFlag::Flip) unit_flags->flip(instruction, {time + costs_.mmad_latency, end});
    return {streamed, end};
}

}  // namespace ascsim
