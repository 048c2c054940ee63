// One core's pipes as rows of characters. A digit is the buffer of its queue that an instruction works on:
//
//   MTE2    |1111111122222222111111112222|
//   VECTOR  |        1111    2222    1111|
//   MTE3    |            111     222     |
//   overlap          ^^^^    ^^^^    ^^^^
#pragma once

#include <string>
#include <vector>

#include "sim/report/launch_report.h"
#include "sim/report/style.h"

namespace ascsim {

/// The first core of each kind, over one stretch of time: the whole launch if it is short, else a few rounds of its
/// main loop. Empty if the launch has no timelines.
std::string launch_timeline(const LaunchReport& launch, const Style& style);

struct TitledTimeline {
    std::string title;
    /// Its times are in nanoseconds.
    Timeline timeline;
};

/// One above the other, on one time scale from zero. Of long ones it shows the first few rounds.
std::string stacked_timelines(const std::vector<TitledTimeline>& timelines, const Style& style);

Colour colour_of(Pipe pipe);

}  // namespace ascsim
