#include "sim/checks/races/back_pressure.h"

#include <fmt/core.h>

#include "models/isa/mail_lines.h"

namespace ascsim {
namespace {

constexpr std::int64_t kHighestCount = 15;

}  // namespace

void BackPressure::launch_started() {
    counters_.assign(static_cast<std::size_t>(context_.chip.core_count()), {});
    suspects_.clear();
}

void BackPressure::rose(CoreId target, const Command& set) {
    if (mail::is_line(set.cross_core.id)) return;
    Counter& counter = counters_[index_of(target)][set.cross_core.id];
    const Stamp known = ordering_.known_to_setters(target);
    for (; !counter.waits.empty() && counter.waits.front() <= known; counter.waits.pop()) --counter.height;
    if (++counter.height <= kHighestCount) return;
    Suspect& suspect = suspects_.try_emplace(set.site, Suspect{target, set.cross_core.id, 0}).first->second;
    suspect.height = std::max(suspect.height, counter.height);
}

void BackPressure::waited(CoreId core, const Command& wait) {
    if (mail::is_line(wait.cross_core.id)) return;
    Counter& counter = counters_[index_of(core)][wait.cross_core.id];
    counter.waits.push(stamp_of(wait));
    counter.wait_site = wait.site;
}

void BackPressure::launch_completed() {
    for (const auto& [site, suspect] : suspects_) {
        context_.findings.add({Code::FlagCounterOverflow,
                               fmt::format("{} is set {} times without waiting for {}, whose counter stops at {}; it "
                                           "did not overflow only because the waits were fast enough in this run",
                                           counter_name(suspect.id, context_.chip.kind_of(suspect.target)),
                                           suspect.height, context_.chip.core_name(suspect.target), kHighestCount),
                               "at least once every 15 sets, make the setting core wait for an acknowledgement flag "
                               "from the waiting core",
                               {context_.sites.locate(site),
                                context_.sites.locate(counters_[index_of(suspect.target)][suspect.id].wait_site,
                                                      "it is waited for here")},
                               Severity::Warning});
    }
}

}  // namespace ascsim
