#include "sim/report/caveats.h"

#include <fmt/core.h>

namespace ascsim {

std::vector<std::string> caveats_of(const ChipSpec& chip) {
    std::vector<std::string> caveats;
    if (!chip.calibrated) {
        caveats.push_back(
            fmt::format("The chip {} is uncalibrated, so its times are only rough estimates.", chip.name));
    }
    if (!chip.timing_changes.empty()) {
        caveats.push_back(fmt::format("The chip {} is uncalibrated with these changes to its timing: {}.", chip.name,
                                      chip.timing_changes));
    }
    return caveats;
}

std::string caveat_lines(const std::vector<std::string>& caveats, const Style& style) {
    std::string text;
    for (const std::string& caveat : caveats) text += wrapped("caveat: " + printable(caveat), "", style.width);
    return text;
}

}  // namespace ascsim
