#include "sim/advice/rules/rules.h"

#include <algorithm>
#include <utility>

namespace ascsim {
namespace {

struct Rule {
    const char* name;
    std::optional<Proposal> (*advise)(Evidence&);
};

#define ASCSIM_LIST_RULE(name, function) Rule{name, function},
constexpr std::array kRules{ASCSIM_ADVICE_RULES(ASCSIM_LIST_RULE)};
constexpr std::array kThreadRules{ASCSIM_THREAD_ADVICE_RULES(ASCSIM_LIST_RULE)};
#undef ASCSIM_LIST_RULE

std::vector<Location> lines_of(const std::vector<SiteId>& proposed, SiteTable& sites) {
    std::vector<Location> lines;
    for (const SiteId site : proposed) {
        Location line = sites.locate(site);
        if (!line.file.empty() && std::ranges::find(lines, line) == lines.end()) lines.push_back(std::move(line));
    }
    return lines;
}

}  // namespace

std::vector<Advice> gather_advice(Evidence& launch) {
    std::vector<Advice> advice;
    std::vector<Rule> rules(kThreadRules.begin(), kThreadRules.end());
    if (!launch.record.threads_meet_copies) rules.insert(rules.begin(), kRules.begin(), kRules.end());
    for (const Rule& rule : rules) {
        std::optional<Proposal> proposal = rule.advise(launch);
        if (!proposal || proposal->gain < kLeastGain) continue;
        advice.push_back({rule.name, std::move(proposal->message), proposal->gain, proposal->estimated,
                          lines_of(proposal->sites, launch.sites)});
    }
    std::stable_sort(advice.begin(), advice.end(), [](const Advice& a, const Advice& b) { return a.gain > b.gain; });
    return advice;
}

}  // namespace ascsim
