#include "models/core/fixpipe_unit.h"

#include <algorithm>

#include "models/isa/operation.h"
#include "models/timing/cube_timing.h"

namespace ascsim {

Cycles FixpipeUnit::earliest_start(const Instruction& instruction, Cycles ready) {
    const std::optional<UnitFlags::Handover> filled = unit_flags->handover_to(instruction);
    if (!filled) return kNever;
    // A transaction carries its bytes when it starts, so the whole product must exist by then.
    const bool needs_all = reach_ == Reach::Bus && instruction.dst().space == Space::Gm;
    return std::max(ready, needs_all ? filled->last : filled->first);
}

PipeUnit::Timing FixpipeUnit::start(const Command& command, PreparedInstruction& prepared, Cycles time) {
    const Instruction& instruction = *command.instruction;
    const Cycles converted = std::max(time + fixpipe_time(instruction, costs_),
                                      unit_flags->handover_to(instruction).value().last + Cycles(1));
    Timing timing{converted, std::max(converted + costs_.fixpipe_latency, commands->idle_at())};
    if (instruction.dst().space == Space::Gm) {
        const Timing sent = Mte::start(command, prepared, time);
        timing = {std::max(timing.next_start, sent.next_start), std::max(timing.end, sent.end), sent.transfer};
    }

    if (instruction.operation->opcode == Opcode::ClearUnitFlags) unit_flags->empty_all(timing.end);
    if (instruction.unit_flag == UnitFlag::Flip)
        unit_flags->flip(instruction, {reach_ == Reach::Bus ? machine_.now : time, timing.end});
    return timing;
}

}  // namespace ascsim
