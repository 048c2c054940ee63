#include "sim/report/launch_pairs.h"

#include <algorithm>
#include <map>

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
    const std::string key = name_key(simulated);
    const std::string longer = name_key(other);
    if (!measured || key.empty() || longer.find(key) == std::string::npos) return 0;
    return 2 * key.size() + (longer.starts_with(key) ? 1 : 0);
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

    while (true) {
        std::size_t best = 0;
        auto best_pair = std::pair(left.end(), right.end());
        for (auto x = left.begin(); x != left.end(); ++x) {
            for (auto y = right.begin(); y != right.end(); ++y) {
                const std::size_t score = a.measured ? agreement(y->launch->kernel, x->launch->kernel, !b.measured)
                                                     : agreement(x->launch->kernel, y->launch->kernel, b.measured);
                if (score > best) best_pair = {x, y};
                best = std::max(best, score);
            }
        }
        if (best == 0) break;
        result.pairs.emplace_back(*best_pair.first, *best_pair.second);
        left.erase(best_pair.first);
        right.erase(best_pair.second);
    }
    for (const ChosenLaunch& rest : left) result.only_in_a.push_back(rest.launch->kernel);
    for (const ChosenLaunch& rest : right) result.only_in_b.push_back(rest.launch->kernel);
    return result;
}

}  // namespace ascsim
