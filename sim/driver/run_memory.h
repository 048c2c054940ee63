// What a process that makes many runs keeps from one to the next. None of it changes a result.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/config/run_spec.h"
#include "sim/report/launch_report.h"

namespace ascsim {

class RunMemory {
public:
    /// From now on, this process also keeps the builds that it uses, and checks only the user's files for changes.
    RunMemory();

    /// As load_chip. A built-in chip is read once.
    ChipSpec chip_of(const RunSpec& run);

    /// Names the next run by all its settings.
    void begin(std::string settings) { settings_ = std::move(settings); }
    /// Advice takes replays of the launch. A launch whose report is that of an earlier one, cycle for cycle and line
    /// for line, gets the same advice without them. False if there was none.
    bool recall_advice(LaunchReport& launch) const;
    void keep_advice(const LaunchReport& launch);

private:
    std::string key_of(LaunchReport launch) const;

    std::map<std::string, ChipSpec> chips_;
    std::string settings_;
    std::map<std::string, std::vector<Advice>> advice_;
};

}  // namespace ascsim
