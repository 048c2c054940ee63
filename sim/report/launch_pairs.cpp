#include "sim/report/launch_pairs.h"

#include <algorithm>
#include <map>
#include <utility>

#include "sim/base/text.h"

namespace ascsim {
namespace {

constexpr std::size_t kLongestSequence = 8;

/// The median is robust against a first launch on cold caches.
std::vector<ChosenLaunch> median_of_each_kernel(const Profile& profile) {
    std::map<std::string, std::vector<const LaunchProfile*>> by_kernel;
    for (const LaunchProfile& launch : profile.launches) by_kernel[launch.kernel].push_back(&launch);
    std::vector<ChosenLaunch> chosen;
    for (auto& [kernel, launches] : by_kernel) {
        std::stable_sort(launches.begin(), launches.end(), [](const LaunchProfile* x, const LaunchProfile* y) {
            return x->duration.value_or(0) < y->duration.value_or(0);
        });
        chosen.push_back({launches[(launches.size() - 1) / 2], launches.size()});
    }
    return chosen;
}

std::string name_key(const std::string& kernel) {
    std::string key = to_lower(kernel.substr(0, kernel.find('<')));
    std::erase(key, '_');
    return key;
}

/// How well two names agree; zero for not at all. The profiler only ever adds to a kernel's name.
std::size_t agreement(const std::string& simulated, const std::string& other, bool measured) {
    if (simulated == other) return std::string::npos;
    if (!measured) return 0;
    const std::string key = name_key(simulated);
    const std::string longer = name_key(other);
    if (key.empty() || longer.find(key) == std::string::npos) return 0;
    return 2 * key.size() + (longer.starts_with(key) ? 1 : 0);
}

/// The score and the two indices of each pair whose names agree, best first.
std::vector<std::array<std::size_t, 3>> candidates(const std::vector<ChosenLaunch>& left, bool left_measured,
                                                   const std::vector<ChosenLaunch>& right, bool right_measured) {
    std::vector<std::array<std::size_t, 3>> found;
    for (std::size_t x = 0; x < left.size(); ++x) {
        for (std::size_t y = 0; y < right.size(); ++y) {
            const std::string& first = left[x].launch->kernel;
            const std::string& second = right[y].launch->kernel;
            const std::size_t score =
                left_measured ? agreement(second, first, !right_measured) : agreement(first, second, right_measured);
            if (score > 0) found.push_back({score, x, y});
        }
    }
    std::stable_sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a[0] > b[0]; });
    return found;
}

std::vector<std::string> unpaired(const std::vector<ChosenLaunch>& launches) {
    std::vector<std::string> kernels;
    for (const ChosenLaunch& rest : launches) {
        if (rest.launch != nullptr) kernels.push_back(rest.launch->kernel);
    }
    return kernels;
}

bool same_short_sequence(const Profile& a, const Profile& b) {
    const auto same_kernel = [](const LaunchProfile& x, const LaunchProfile& y) { return x.kernel == y.kernel; };
    return a.launches.size() <= kLongestSequence &&
           std::equal(a.launches.begin(), a.launches.end(), b.launches.begin(), b.launches.end(), same_kernel);
}

}  // namespace

LaunchPairs pair_launches(const Profile& a, const Profile& b) {
    LaunchPairs result;
    if (same_short_sequence(a, b)) {
        for (std::size_t i = 0; i < a.launches.size(); ++i)
            result.pairs.push_back({{&a.launches[i]}, {&b.launches[i]}});
        return result;
    }
    std::vector<ChosenLaunch> left = median_of_each_kernel(a);
    std::vector<ChosenLaunch> right = median_of_each_kernel(b);
    if (left.size() == 1 && right.size() == 1) return {{{left[0], right[0]}}};

    for (const auto& [score, x, y] : candidates(left, a.measured, right, b.measured)) {
        if (left[x].launch == nullptr || right[y].launch == nullptr) continue;
        result.pairs.emplace_back(std::exchange(left[x], {}), std::exchange(right[y], {}));
    }
    result.only_in_a = unpaired(left);
    result.only_in_b = unpaired(right);
    return result;
}

}  // namespace ascsim
