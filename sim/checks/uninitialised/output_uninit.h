// Says why an output holds uninitialised data: a kernel stored it there, or nothing was stored.
#pragma once

#include "sim/checks/output.h"
#include "sim/checks/uninitialised/uninit_trail.h"

namespace ascsim {

void check_output_uninit(CheckContext& context, const UninitTrail& trail, Bounds& bounds, const Output& output);
/// For uninitialised data that the scalar unit loads, and without whose present value the launch would not complete.
void report_decisive_uninit(CheckContext& context, Bounds& bounds, const UninitMark& mark, bool in_program);

/// A call with a bad argument may leave anything unwritten or undefined, so neither is reported after one.
bool follows_bad_call(const CheckContext& context);

}  // namespace ascsim
