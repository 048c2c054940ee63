#include "sim/report/compare/launch_pairs.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "sim/report/compare/kernel_names.h"

namespace ascsim {
namespace {

constexpr std::size_t kLongestSequence = 8;
constexpr std::size_t kMostPartners = 8;

/// The median is robust against a first launch on cold caches.
std::vector<ChosenLaunch> median_of_like_launches(const Profile& profile) {
    using Likeness = std::tuple<std::string, std::optional<double>, std::string, bool, bool>;
    std::map<Likeness, std::vector<const LaunchProfile*>> groups;
    for (const LaunchProfile& launch : profile.launches)
        groups[{launch.kernel, launch.block_dim, launch.inputs, !launch.completed, !launch.duration}].push_back(
            &launch);
    std::vector<ChosenLaunch> chosen;
    for (auto& [likeness, launches] : groups) {
        std::ranges::stable_sort(launches, {},
                                 [](const LaunchProfile* launch) { return launch->duration.value_or(0); });
        chosen.push_back({launches[(launches.size() - 1) / 2], launches.size()});
    }
    return chosen;
}

bool same_short_sequence(const Profile& a, const Profile& b) {
    const auto same_kernel = [](const LaunchProfile& x, const LaunchProfile& y) {
        return x.kernel == y.kernel && x.inputs == y.inputs;
    };
    // A profile's rows may have been sorted, and its first launch is cold.
    return (!(a.measured || b.measured) || a.launches.size() == 1) && a.launches.size() <= kLongestSequence &&
           std::ranges::equal(a.launches, b.launches, same_kernel);
}

/// Finds partners for the launches of one side, which is the simulated one if the other is measured.
class Pairing {
public:
    Pairing(const Profile& own, const Profile& other)
        : own_(median_of_like_launches(own)),
          other_(median_of_like_launches(other)),
          by_profiler_(other.measured && !own.measured),
          closest_(other_.size()) {
        for (std::size_t i = 0; i < other_.size(); ++i) {
            for (const ChosenLaunch& each : own_) closest_[i] = std::max(closest_[i], agreement(each, other_[i]));
        }
    }

    LaunchPairs pairs() const {
        LaunchPairs result;
        for (const ChosenLaunch& own : own_) {
            const std::vector<ChosenLaunch> partners = partners_of(own);
            for (std::size_t i = 0; i < std::min(partners.size(), kMostPartners); ++i)
                result.pairs.push_back({own, partners[i], doubt(own, partners, i)});
        }
        result.only_in_a = unpaired(own_, result.pairs, &LaunchPair::a);
        result.only_in_b = unpaired(other_, result.pairs, &LaunchPair::b);
        return result;
    }

private:
    /// Zero for not at all. The measured add_2_0 agrees better with add_2 than with add.
    std::size_t agreement(const ChosenLaunch& own, const ChosenLaunch& other) const {
        const std::string& kernel = own.launch->kernel;
        if (kernel == other.launch->kernel) return std::string::npos;
        if (!by_profiler_) return 0;
        if (profiler_calls_it(kernel, other.launch->kernel)) return 1 + kernel.size();
        return profiler_calls_it(kernel, other.launch->type) ? 1 : 0;
    }

    static bool one_kernel(const std::vector<ChosenLaunch>& side) {
        return side.front().launch->kernel == side.back().launch->kernel;
    }

    std::vector<ChosenLaunch> partners_of(const ChosenLaunch& own) const {
        std::vector<ChosenLaunch> partners;
        for (std::size_t i = 0; i < other_.size(); ++i) {
            if (closest_[i] > 0 && agreement(own, other_[i]) == closest_[i]) partners.push_back(other_[i]);
        }
        if (one_kernel(own_) && one_kernel(other_)) partners = other_;
        const auto keep_if_any = [&](const auto& wanted) {
            if (std::ranges::any_of(partners, wanted)) std::erase_if(partners, std::not_fn(wanted));
        };
        keep_if_any(
            [&](const ChosenLaunch& each) { return each.launch->inputs == own.launch->inputs && !by_profiler_; });
        keep_if_any([&](const ChosenLaunch& each) { return each.launch->block_dim == own.launch->block_dim; });
        keep_if_any([&](const ChosenLaunch& each) { return each.launch->completed == own.launch->completed; });
        keep_if_any([](const ChosenLaunch& each) { return each.launch->duration.has_value(); });
        return partners;
    }

    std::string doubt(const ChosenLaunch& own, const std::vector<ChosenLaunch>& partners, std::size_t index) const {
        if (partners[index].launch->kernel.empty()) return "The profile does not name its kernel.";
        if (agreement(own, partners[index]) == 0) return "The names differ, so these may be different kernels.";
        if (partners.size() == 1) return {};
        return fmt::format("This is {} of {} kinds of launch that match; ascsim cannot tell which one you mean.",
                           index + 1, partners.size());
    }

    static std::vector<std::string> unpaired(const std::vector<ChosenLaunch>& side,
                                             const std::vector<LaunchPair>& pairs, ChosenLaunch LaunchPair::*member) {
        std::set<const LaunchProfile*> paired;
        std::set<std::string> paired_kernels;
        for (const LaunchPair& pair : pairs) {
            paired.insert((pair.*member).launch);
            paired_kernels.insert((pair.*member).launch->kernel);
        }
        std::set<std::string> kernels;
        for (const ChosenLaunch& each : side) {
            const std::string& kernel = each.launch->kernel;
            if (!paired.contains(each.launch))
                kernels.insert(paired_kernels.contains(kernel) ? "other launches of " + kernel : kernel);
        }
        return {kernels.begin(), kernels.end()};
    }

    /// Sorted by kernel.
    std::vector<ChosenLaunch> own_;
    std::vector<ChosenLaunch> other_;
    bool by_profiler_;
    /// For each of the others, its best agreement with any of our own.
    std::vector<std::size_t> closest_;
};

}  // namespace

LaunchPairs pair_launches(const Profile& a, const Profile& b) {
    LaunchPairs result;
    if (same_short_sequence(a, b)) {
        for (std::size_t i = 0; i < a.launches.size(); ++i)
            result.pairs.push_back({{&a.launches[i]}, {&b.launches[i]}});
        return result;
    }
    if (!a.measured || b.measured) return Pairing(a, b).pairs();
    result = Pairing(b, a).pairs();
    for (LaunchPair& pair : result.pairs) std::swap(pair.a, pair.b);
    std::swap(result.only_in_a, result.only_in_b);
    return result;
}

}  // namespace ascsim
