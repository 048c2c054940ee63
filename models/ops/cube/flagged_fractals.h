// The fractals of L0C whose unit flags an Mmad or a Fixpipe waits for.
#pragma once

#include "models/isa/instruction.h"
#include "models/ops/cube/fractal.h"

namespace ascsim {

/// Both pipes work on whole fractals, however few of the rows they are asked for.
template <class Visitor>
void for_each_flagged_fractal(const Instruction& instruction, Visitor&& visit) {
    if (instruction.unit_flag == UnitFlag::Off) return;
    for (const Access& access : instruction.footprint) {
        if (access.space != Space::L0C || access.writes() != (instruction.pipe == Pipe::Cube)) continue;
        access.for_each_run([&](Range run) {
            const std::int64_t end = divide_up(run.end.value, kResultFractalBytes);
            for (std::int64_t each = run.begin.value / kResultFractalBytes; each < end; ++each)
                visit(static_cast<std::size_t>(each));
        });
    }
}

}  // namespace ascsim
