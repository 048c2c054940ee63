// Why to trust a simulated time less.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/report/style.h"

namespace ascsim {

/// Those that hold for every launch on a chip.
std::vector<std::string> caveats_of(const ChipSpec& chip);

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
