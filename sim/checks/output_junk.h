// Says why an output holds junk: a kernel stored it there, or nothing was stored.
#pragma once

#include "sim/checks/junk_trail.h"
#include "sim/checks/output.h"

namespace ascsim {

void check_output_junk(CheckContext& context, const JunkTrail& trail, Bounds& bounds, const Output& output);
/// For junk that the scalar unit loads, and without whose present value the launch would not complete.
void report_decisive_junk(CheckContext& context, Bounds& bounds, const JunkMark& mark, bool in_program);

}  // namespace ascsim
