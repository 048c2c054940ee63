// How far to trust a simulated time: its range, and its caveats.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/report/launch_report.h"
#include "sim/report/style.h"

namespace ascsim {

/// Gives a finished launch its class, its range and its caveats.
void judge_time(LaunchReport& launch, const ChipSpec& chip, const std::vector<std::string>& library_calls);

/// In microseconds, widened to two significant digits: `8.9 to 12`. Empty if the launch has no range.
std::string range_text(const LaunchReport& launch);

/// The caveats of launches, profiles or cases, each once.
template <class Item>
std::vector<std::string> caveats_of(const std::vector<Item>& items) {
    std::vector<std::string> caveats;
    for (const Item& item : items) {
        for (const std::string& caveat : item.caveats) {
            if (std::ranges::count(caveats, caveat) == 0) caveats.push_back(caveat);
        }
    }
    return caveats;
}

std::string caveat_lines(const std::vector<std::string>& caveats, const Style& style);

}  // namespace ascsim
