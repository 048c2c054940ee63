#include "models/core/cross_core.h"

#include <algorithm>
#include <string>
#include <utility>

#include "models/isa/fault.h"

namespace ascsim {

CrossCore::CrossCore(const char* name, Machine& machine, std::function<void(CoreId, Cycles)> wake,
                     std::function<void(CoreId)> catch_up)
    : sc_prim_channel(name), machine_(machine), wake_(std::move(wake)), catch_up_(std::move(catch_up)) {}

void CrossCore::begin_launch(std::vector<CoreId> cores, bool more_blocks_than_cores) {
    cores_ = std::move(cores);
    more_blocks_than_cores_ = more_blocks_than_cores;
    pending_.clear();
    counters_.assign(cores_.empty() ? 0 : index_of(cores_.back()) + 1, {});
}

CrossCore::Parties CrossCore::mail_parties(CoreId setter, std::uint8_t line) const {
    const ChipSpec& spec = machine_.spec;
    const int group = spec.group_of(setter);
    if (line == mail::kRequests) return {{setter}, {spec.core_id(CoreKind::Cube, group)}};
    return {{setter}, {spec.core_id(CoreKind::Vector, group * spec.vectors_per_group() + mail::client_of(line))}};
}

CrossCore::Parties CrossCore::pair_parties(CoreId setter, std::uint8_t id) const {
    const ChipSpec& spec = machine_.spec;
    const Space vector = id < 2 * CrossCoreFlag::kIds ? Space::FirstUb : Space::SecondUb;
    const CoreId target = spec.owner_of(setter, spec.kind_of(setter) == CoreKind::Cube ? vector : Space::CubeL1);
    if (spec.group_of(target) != spec.group_of(setter) || std::ranges::count(cores_, target) == 0)
        return {{setter}, {}};
    return {{setter}, {target}};
}

void CrossCore::catch_up_group(CoreId core) {
    for (const CoreId other : cores_) {
        if (other != core && machine_.spec.group_of(other) == machine_.spec.group_of(core)) catch_up_(other);
    }
}

CrossCore::Parties CrossCore::parties(CoreId setter, CrossCoreFlag flag) const {
    if (mail::is_line(flag.id)) return mail_parties(setter, flag.id);
    if (CrossCoreFlag::joins_pair(flag.id)) return pair_parties(setter, flag.id);
    const CrossCoreMode mode = flag.mode;
    const ChipSpec& spec = machine_.spec;
    Parties result;
    for (const CoreId core : cores_) {
        if (mode != CrossCoreMode::AllOfKind && spec.group_of(core) != spec.group_of(setter)) continue;
        const bool same_kind = spec.kind_of(core) == spec.kind_of(setter);
        if (same_kind) result.setters.push_back(core);
        if (same_kind != (mode == CrossCoreMode::CubeAndVectors)) result.targets.push_back(core);
    }
    return result;
}

bool CrossCore::has_pending(CoreId setter, CrossCoreFlag flag) const {
    const auto found = pending_.find({setter, flag.mode, flag.id});
    return found != pending_.end() && !found->second.empty();
}

void CrossCore::set(CoreId setter, const Command& command, Cycles fires) {
    const CrossCoreFlag flag = command.cross_core;
    pending_[{setter, flag.mode, flag.id}].push({command, fires, setter});
    if (flag.mode == CrossCoreMode::AllOfKind && more_blocks_than_cores_) return;
    const Parties group = parties(setter, flag);
    if (!std::ranges::all_of(group.setters, [&](CoreId core) { return has_pending(core, flag); })) return;

    Set rise{command, fires, setter};
    for (const CoreId core : group.setters) {
        Ring<Set>& sets = pending_[{core, flag.mode, flag.id}];
        rise.time = std::max(rise.time, sets.front().time);
        for (const CoreId target : group.targets) {
            machine_.announce(&Listener::cross_core_signalled, target, core, sets.front().command,
                              core == group.setters.back());
        }
        sets.pop();
    }
    rise.time += std::max(machine_.spec.cross_core_latency, Cycles(1));
    if (flag.mode == CrossCoreMode::AllOfKind && !mail::is_line(flag.id))
        rise.time += machine_.spec.cross_core_turn * std::ssize(group.setters);
    for (const CoreId target : group.targets) {
        counters_[index_of(target)][flag.id].push(rise);
        wake_(target, rise.time);
    }
}

Cycles CrossCore::consume(CoreId core, std::uint8_t id, Cycles from) {
    check_overflow(core, id, from);
    Ring<Set>& counter = counters_[index_of(core)][id];
    const Cycles risen = counter.front().time;
    counter.pop();
    return std::max(from, risen);
}

void CrossCore::check_leftovers() const {
    for (const CoreId core : cores_) {
        for (std::uint8_t id = 0; id < CrossCoreFlag::kAllIds; ++id)
            check_overflow(core, id, machine_.now + machine_.spec.cross_core_latency);
    }
}

void CrossCore::check_overflow(CoreId core, std::uint8_t id, Cycles time) const {
    const Ring<Set>& counter = counters_[index_of(core)][id];
    if (mail::is_line(id) || counter.size() <= kLimit || counter[kLimit].time > time) return;
    Fault fault(
        FaultKind::CounterOverflow,
        counter_name(id, machine_.spec.kind_of(core)) + " of " + machine_.spec.core_name(core) + " is set more than " +
            std::to_string(kLimit) + " times before it is waited for, and its counter stops at " +
            std::to_string(kLimit),
        "at least once every 15 sets, make the setting core wait for an acknowledgement flag from the waiting core");
    fault.site = counter[kLimit].command.site;
    throw Fault(fault);
}

std::vector<CoreId> CrossCore::missing_setters(CoreId waiter, std::uint8_t id) const {
    std::vector<CoreId> missing;
    for (const auto& [key, sets] : pending_) {
        const auto [setter, mode, set_id] = key;
        if (sets.empty() || set_id != id) continue;
        const Parties group = parties(setter, {mode, id});
        if (std::ranges::find(group.targets, waiter) == group.targets.end()) continue;
        for (const CoreId core : group.setters) {
            if (!has_pending(core, {mode, id})) missing.push_back(core);
        }
        break;
    }
    return missing;
}

}  // namespace ascsim
