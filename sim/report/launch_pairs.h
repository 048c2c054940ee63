// Decides which launch of one run to compare with which launch of another.
#pragma once

#include <string>
#include <vector>

#include "sim/report/profile.h"

namespace ascsim {

/// A launch, and how many launches of its kernel it stands for as their median.
struct ChosenLaunch {
    const LaunchProfile* launch = nullptr;
    std::size_t of = 1;
};

struct LaunchPairs {
    std::vector<std::pair<ChosenLaunch, ChosenLaunch>> pairs;
    /// Kernels without a partner.
    std::vector<std::string> only_in_a;
    std::vector<std::string> only_in_b;
};

/// Two short, equal sequences of launches pair one by one, and two lone kernels pair whatever their names. Otherwise
/// kernels pair by name, allowing for the profiler's spellings: AddCustom_<hash>_1, add_custom_0, _Z10add_customPh.
LaunchPairs pair_launches(const Profile& a, const Profile& b);

}  // namespace ascsim
