// One core's pipes as rows of characters. A digit is the buffer of its queue that an instruction works on:
//
//   MTE2    |1111111122222222111111112222|
//   VECTOR  |        1111    2222    1111|
//   MTE3    |            111     222     |
//   overlap          ^^^^    ^^^^    ^^^^
#pragma once

#include <string>

#include "sim/report/launch_report.h"
#include "sim/report/style.h"

namespace ascsim {

/// The whole run if it is short, else a few rounds of its main loop. Empty if the core has no timeline.
std::string text_timeline(const LaunchReport& launch, const CoreReport& core, const Style& style);

Colour colour_of(Pipe pipe);

}  // namespace ascsim
