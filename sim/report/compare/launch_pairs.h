// Decides which launch of one run to compare with which launch of another.
#pragma once

#include <string>
#include <vector>

#include "sim/report/compare/profile.h"

namespace ascsim {

/// A launch, and how many like launches it stands for as their median.
struct ChosenLaunch {
    const LaunchProfile* launch = nullptr;
    std::size_t of = 1;
};

struct LaunchPair {
    ChosenLaunch a;
    ChosenLaunch b;
    /// A sentence on why the two may not belong together. Empty if nothing says so.
    std::string doubt;
};

struct LaunchPairs {
    std::vector<LaunchPair> pairs;
    /// Kernels without a partner.
    std::vector<std::string> only_in_a;
    std::vector<std::string> only_in_b;
};

/// Two short, equal sequences of launches pair one by one. Otherwise the launches of a kernel with the same blocks and
/// inputs count as one, and pair by name, then by block count. Two lone kernels pair whatever their names.
LaunchPairs pair_launches(const Profile& a, const Profile& b);

}  // namespace ascsim
