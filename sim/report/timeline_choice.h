// Chooses the launches of a program that keep their timelines, so that memory and report.html stay small.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "sim/report/launch_report.h"

namespace ascsim {

/// It keeps the first few launches, each kernel's first and slowest, and those that stop or bring a new fault.
class TimelineChoice {
public:
    static constexpr std::size_t kFirstLaunches = 16;
    static constexpr std::size_t kFaultyLaunches = 16;

    /// Launches come in order. One that is not chosen, or only for now, loses its timelines.
    void review(LaunchReport& launch, bool has_new_fault);
    /// After the last launch: puts each kernel's slowest back, with all of its details.
    void restore_slowest(std::vector<LaunchReport>& launches);

private:
    struct Slowest {
        std::size_t index = 0;
        Cycles duration;
        /// Nothing if that launch is chosen anyway.
        std::optional<LaunchReport> copy;
    };

    std::size_t launches_ = 0;
    std::size_t faulty_ = 0;
    std::map<std::string, Slowest> slowest_;
};

}  // namespace ascsim
