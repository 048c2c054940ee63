// How long a vector function takes.
//
// Its instructions enter a queue in order, and leave it when their sources are ready and a port is free. There are two
// ports for arithmetic and two for UB. An instruction holds its port for its interval, except that
// Exp, Ln, Sqrt and Div hold only a unit behind the port.
#pragma once

#include "models/isa/chip_spec.h"
#include "models/ops/register/program.h"

namespace ascsim::reg {

ProgramTime time_of(const Program& program, const ChipSpec& chip);

}  // namespace ascsim::reg
