// How long an instruction of the cube side holds its pipe.
#pragma once

#include "models/isa/chip_spec.h"
#include "models/isa/instruction.h"

namespace ascsim {

Cycles load_time(const Instruction& load, const CubeCosts& costs);
Cycles mmad_time(const Instruction& product, const CubeCosts& costs);
/// For reading and converting. What goes to GM also takes its time there.
Cycles fixpipe_time(const Instruction& instruction, const CubeCosts& costs);

}  // namespace ascsim
