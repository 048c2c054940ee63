#include "models/core/fixpipe_unit.h"

#include <algorithm>

#include "models/core/core.h"
#include "models/isa/operation.h"
#include "models/timing/cube_timing.h"

namespace ascsim {

FixpipeUnit::FixpipeUnit(const sc_core::sc_module_name& name, Core& core, const PortSpec& port)
    : Mte(name, core, Pipe::Fixpipe, port), costs_(machine_.spec.cube) {}

Cycles FixpipeUnit::earliest_start(const Instruction& instruction, Cycles ready) const {
    return std::max(ready, core_.unit_flags().handover_to(instruction).value().first);
}

PipeUnit::Timing FixpipeUnit::start(SharedInstruction& instruction, Cycles time) {
    UnitFlags& flags = core_.unit_flags();
    const Cycles converted =
        std::max(time + fixpipe_time(instruction, costs_), flags.handover_to(instruction).value().last + Cycles(1));
    Timing timing{converted, std::max(converted + costs_.fixpipe_latency, idle_at())};
    if (instruction.dst().space == Space::Gm) {
        const Timing sent = Mte::start(instruction, time);
        timing = {std::max(timing.next_start, sent.next_start), std::max(timing.end, sent.end), sent.transfer};
    }

    if (instruction.operation->opcode == Opcode::ClearUnitFlags) flags.empty_all(timing.end);
    if (instruction.unit_flag == UnitFlag::Flip) flags.flip(instruction, {time, timing.end});
    core_.poke(Pipe::Cube);
    return timing;
}

}  // namespace ascsim
