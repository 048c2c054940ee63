#include "sim/checks/races/flag_use.h"

#include <fmt/core.h>

namespace ascsim {

FlagUse::FlagUse(CheckContext& context)
    : context_(context), cores_(static_cast<std::size_t>(context.chip.core_count())) {}

void FlagUse::block_started(CoreId core) { cores_[index_of(core)] = std::make_unique<CoreFlags>(); }

void FlagUse::issued(CoreId core, const Command& command) {
    CoreFlags& flags = *cores_[index_of(core)];
    if (command.flag.id > Flag::kInternalId) return;
    if (command.kind == CommandKind::SetFlag) {
        Bit& bit = flags.bits[command.flag];
        if (command.order != flags.latest_set + 1) flags.first_in_row = command.order;
        flags.latest_set = command.order;
        if (bit.raised > 0) report_set_twice(command, bit, bit.order >= flags.first_in_row);
        bit = {bit.raised + 1, command.site, command.cause, command.order};
        return;
    }
    if (command.kind == CommandKind::WaitFlag) --flags.bits[command.flag].raised;
    if (command.cause == Cause::Kernel &&
        (command.kind == CommandKind::WaitFlag || command.kind == CommandKind::Barrier)) {
        flags.recent[flags.next++ % CoreFlags::kRemembered] = {stamp_of(command), command.kind, command.pipe,
                                                               command.flag.from, command.site};
    }
}

void FlagUse::report_set_twice(const Command& set, const Bit& bit, bool in_a_row) {
    // The manual forbids sets in a row. With work between them, shipped kernels rely on the waits taking the sets in
    // turn. A wait that then passes too early shows as a race, and a set that nothing takes as a deadlock.
    const bool all_by_hand = set.cause == Cause::Kernel && bit.cause == Cause::Kernel;
    const Severity severity = all_by_hand && in_a_row ? Severity::Error : Severity::Warning;
    context_.findings.add(Code::FlagSetTwice, severity, set.site, bit.site, [&] {
        return Diagnostic{
            .message = fmt::format(
                "{} id {} is set again before anything has waited for it, which is undefined behaviour on the chip",
                event_name(set.flag.from, set.flag.to), set.flag.id),
            .hint = all_by_hand ? "wait for a flag before setting it again, or give each buffer its own id"
                                : "TPipe also gives this id to its queues; get ids from FetchEventID or AllocEventID",
            .locations = {context_.sites.locate(set.site), context_.sites.locate(bit.site, "it was set here before")}};
    });
}

void FlagUse::block_finished(CoreId core) {
    cores_[index_of(core)]->bits.for_each([&](Flag flag, const Bit& bit) {
        if (bit.raised <= 0 || flag.id == Flag::kInternalId) return;
        context_.findings.add(Code::FlagLeftSet, Severity::Warning, bit.site, SiteId::None, [&] {
            return Diagnostic{
                .message = fmt::format(
                    "{} id {} is still set when the kernel ends, so a wait in the next kernel could pass too early",
                    event_name(flag.from, flag.to), flag.id),
                .hint = bit.cause == Cause::Kernel ? "wait for the flag before the kernel ends, for example after the "
                                                     "last iteration of a ping-pong loop"
                                                   : "DeQue every tensor that was enqueued",
                .locations = {context_.sites.locate(bit.site)}};
        });
    });
}

void FlagUse::explain_gap(Diagnostic& race, CoreId core, Pipe from, Stamp earlier, Pipe to, Stamp later) const {
    race.hint = ordering_hint(from, to);
    const Remembered* barrier = nullptr;
    const Remembered* wait = nullptr;
    for (const Remembered& each : cores_[index_of(core)]->recent) {
        if (each.stamp <= earlier || each.stamp >= later) continue;
        if (each.kind == CommandKind::WaitFlag && each.pipe == to && each.from == from) wait = &each;
        if (each.kind == CommandKind::Barrier && (each.pipe == from || each.pipe == to)) barrier = &each;
    }
    if (wait != nullptr) {
        race.locations.push_back(context_.sites.locate(wait->site, "the SetFlag for this wait comes too early"));
        race.hint =
            fmt::format("move the SetFlag<HardEvent::{}> after the last use of these bytes", event_name(from, to));
    } else if (barrier != nullptr && from != to) {
        const std::string name = barrier_name(barrier->pipe);
        const std::string alone = name.substr(name.find('_') + 1) + " alone";
        race.message += fmt::format("; PipeBarrier<{}> orders {}", name, alone);
        race.locations.push_back(context_.sites.locate(barrier->site, "this barrier orders " + alone));
    }
}

}  // namespace ascsim
