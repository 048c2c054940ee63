// Follows the advice on seeded random kernels: it must add no diagnostic, and gain what it promised.
#include "tests/advice/families.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>

#include "sim/advice/rules/rules.h"

namespace ascsim::test {
namespace {

/// By rule, how many points each promise was off.
using Misses = std::map<std::string, std::vector<double>>;

std::string text_of(const Settings& kernel) {
    std::string text;
    for (const auto& [name, value] : kernel) text += fmt::format("{}={} ", name, value);
    return text;
}

nlohmann::json summary_of(const std::string& entry, const Settings& kernel) {
    const Scratch scratch;
    return launch_advice_kernel(scratch, entry, text_of(kernel)).summary();
}

void follow_all_advice(const Family& family, const Settings& kernel, Misses& misses) {
    INFO(family.name << ": " << family.entry << " " << text_of(kernel));
    const nlohmann::json before = summary_of(family.entry, kernel);
    CHECK(before.at("diagnostics") == nlohmann::json::array());
    const nlohmann::json& launch = before.at("launches").at(0);
    for (const nlohmann::json& advice : launch.at("advice")) {
        const auto follower = family.followers.find(advice.at("rule"));
        if (follower == family.followers.end()) continue;
        Told told{advice.at("message")};
        for (const nlohmann::json& location : advice.at("locations")) told.markers.push_back(marker_at(location));
        INFO(follower->first << ": " << told.message);
        Settings changed = kernel;
        follower->second(changed, told);

        const nlohmann::json after = summary_of(family.entry, changed);
        CHECK(after.at("diagnostics") == nlohmann::json::array());
        const double promised = advice.at("gain");
        const double gained =
            1 - after.at("launches").at(0).at("duration_us").get<double>() / launch.at("duration_us").get<double>();
        CHECK(promised == Approx(gained).margin(advice.at("estimated") ? 0.1 : 0.05));
        misses[follower->first].push_back(100 * std::abs(promised - gained));
    }
}

Misses survey(unsigned seed, int kernels_each) {
    Misses misses;
    for (const Family& family : families()) {
        Dice dice(seed++);
        for (int each = 0; each < kernels_each; ++each) follow_all_advice(family, family.draw(dice), misses);
    }
    return misses;
}

TEST_CASE("following advice on random kernels adds no diagnostic, and gains what it promised", "[advice]") {
    Misses misses = survey(1, 4);
#define ASCSIM_RULE_NAME(name, function) name,
    for (const std::string rule : {ASCSIM_ADVICE_RULES(ASCSIM_RULE_NAME)}) {
        INFO(rule);
        CHECK_FALSE(misses[rule].empty());
    }
#undef ASCSIM_RULE_NAME
}

TEST_CASE("a large sample of random kernels gives the table in docs/advice.md", "[.advice-survey]") {
    const char* size = std::getenv("ASCSIM_SURVEY_SIZE");
    const int kernels_each = size != nullptr ? std::stoi(size) : 30;
    for (auto& [rule, points] : survey(Catch::rngSeed(), kernels_each)) {
        std::ranges::sort(points);
        fmt::print("| `{}` | {} | {:.1f} | {:.1f} |\n", rule, points.size(), points[points.size() / 2], points.back());
    }
}

}  // namespace
}  // namespace ascsim::test
